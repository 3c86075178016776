import type { Inputs } from '../../core/check.ts';
import { ROLE_INPUTS } from '../../repo/tests/file-roles.ts';
import { GIT_ATTRIBUTES } from '../../repo/tests/linguist-marks.ts';
import { TEST_GLOBS } from '../../repo/tests/test-globs.ts';
import * as sets from './file-sets.ts';
import type { CheckId } from './rules.ts';
import type { DoctorSettings } from './settings.ts';

export interface StageOptions extends DoctorSettings {
  stage: number;
}

export interface Stage {
  number: number;
  title: string;
  checks: CheckId[];
  /** The code whose syntax its checks need. `any test` means only as much as shows that there is a test. */
  scans?: 'sources' | 'tests' | 'any test';
  /** A stage is shown only the listed files that these match, so it cannot read what it did not declare. */
  inputs: Required<Pick<Inputs, 'files' | 'globs' | 'exclude'>> & Pick<Inputs, 'date'>;
}

const COMMANDS = [...sets.COMMAND_FILES, ...sets.SHELL_SCRIPTS];
const TESTS = [...sets.TESTS, ...TEST_GLOBS, ...sets.MANIFESTS];
const TEST_RUNNERS = [...sets.TEST_CONFIGS, ...sets.TEST_SETUPS];
const CONSTRAINTS = [
  ...[sets.ESLINT_CONFIGS, sets.BIOME_CONFIGS, sets.OXLINT_CONFIGS, sets.PYTHON_LINT_CONFIGS, sets.GO_LINT_CONFIGS],
  ...[sets.TSCONFIGS, sets.DENO_CONFIGS, sets.PYTHON_TYPE_CONFIGS, sets.BETTERER_RESULTS, sets.PNPM_WORKSPACE],
  ...Object.values(sets.BOUNDARY_TOOLS),
].flat();

function reads(globs: string[], { files = [], exclude = [], date }: Inputs = {}): Stage['inputs'] {
  return {
    files: [GIT_ATTRIBUTES, ...files],
    globs: [...new Set([...globs, ...ROLE_INPUTS])],
    exclude: [...sets.NEVER_READ, ...exclude],
    ...(date && { date }),
  };
}

export const STAGES: readonly Stage[] = [
  {
    number: 0,
    title: 'One command to start, one to verify',
    checks: ['verify-command'],
    scans: 'any test',
    inputs: reads([
      ...sets.TASK_INPUTS,
      ...sets.CHECK_SCRIPTS,
      ...sets.JVM_BUILDS,
      ...sets.JVM_TESTS,
      'noxfile.py',
      ...TESTS,
    ]),
  },
  {
    number: 1,
    title: 'Deterministic verification',
    checks: ['determinism'],
    scans: 'tests',
    inputs: reads([...TESTS, ...TEST_RUNNERS, ...COMMANDS]),
  },
  {
    number: 2,
    title: 'Failures leave evidence',
    checks: ['failure-artifacts'],
    inputs: reads([...COMMANDS, ...sets.OTHER_PIPELINES, ...sets.JVM_BUILDS, ...sets.TEST_CONFIGS]),
  },
  {
    number: 3,
    title: 'Hard constraints',
    checks: ['module-boundary', 'type-strict', 'lint-hardness', 'escape-ratchet'],
    scans: 'sources',
    inputs: reads([...sets.CODE, ...sets.MANIFESTS, ...CONSTRAINTS, ...COMMANDS], {
      files: [sets.TOTALS_FILE],
      exclude: sets.TESTS,
    }),
  },
  {
    number: 4,
    title: 'Review by evidence',
    checks: ['evidence-template'],
    inputs: reads(sets.REVIEW_TEMPLATES),
  },
  {
    number: 5,
    title: 'Ready to merge automatically',
    checks: ['flaky-quarantine'],
    scans: 'tests',
    inputs: reads([...TESTS, ...TEST_RUNNERS, ...COMMANDS, ...sets.QUARANTINE_LISTS], {
      files: [sets.TOTALS_FILE],
      date: true,
    }),
  },
];

export function checkIdOf({ number }: Stage): string {
  return `doctor:stage-${number}`;
}
