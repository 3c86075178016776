import type { CheckKind } from '../claims/claim.ts';

/** How a receipt speaks of each check, and of the command that runs it. */
export const NAMES: Record<CheckKind, { claim: string; command: string }> = {
  tests: { claim: 'the tests', command: 'test command' },
  build: { claim: 'the build', command: 'build' },
  lint: { claim: 'lint', command: 'linter' },
  types: { claim: 'the type check', command: 'type check' },
};

/** How the names of each check's rules start, as in `typecheck-failed`. */
export const RULE_PREFIX: Record<CheckKind, string> = {
  tests: 'tests',
  build: 'build',
  lint: 'lint',
  types: 'typecheck',
};
