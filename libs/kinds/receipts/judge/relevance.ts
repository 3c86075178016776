// A step may run some check of a kind, and still not be the run that a claim speaks of.
import { programName } from '../../../repo/shell/wrappers.ts';
import type { CheckClaim, CheckKind, Claim } from '../claims/claim.ts';
import type { Run } from '../commands/runs.ts';
import { isWhollyGeneral } from '../commands/unknown-programs.ts';

/** Tools that agents report by name, each with the programs that run it. */
const NAMED_TOOLS: Partial<Record<CheckKind, [name: string, programs: string][]>> = {
  lint: [
    ['golangci', 'golangci'],
    ['vet', 'vet|golangci'],
    ['clippy', 'clippy'],
    ['eslint', 'eslint|next|ng |xo'],
    ['ruff', 'ruff'],
    ['biome', 'biome|ultracite'],
    ['shellcheck', 'shellcheck|actionlint'],
  ],
  types: [
    ['tsc', 'ts|next|ng |nuxt|nest|vite|astro|svelte|webpack|deno|bun|npx|npm|yarn'],
    ['mypy', 'mypy'],
    ['pyright', 'pyright'],
  ],
};

/** An agent can count this many tests itself, so the output need not give the number. */
const MOST_COUNTED_BY_EYE = 9;
const SYNTAX_CHECK = /^(?:node --check|py_compile|compileall)\b/;

/** The agent says that it means the build's own check of the types. */
const BUILD_CHECKS_TYPES =
  /\bbuild\W* (?:also )?(?:includes|runs|does|covers)\b|\b(?:via|through|during|in|part of) (?:the |`[^`]*)?build\b/i;

/** False when the claim's own words rule out the run as its evidence. */
export function mayBeMeant(claim: CheckClaim & Claim, kind: CheckKind, run: Run): boolean {
  switch (run.origin) {
    case 'ci':
      return !claim.isCommand && !/\blocal/i.test(claim.source) && mayGiveCount(claim, run);
    case 'other-check':
      return !isToldApart(claim, kind, run) && !namesOtherTool(claim, kind, run);
    case 'runner':
      return !namesOtherTool(claim, kind, run) && !checksOnlySyntax(claim, run);
    case 'task':
      return run.result !== 'possible' || mayRunAnything(run) || (!claim.isCommand && mayGiveCount(claim, run));
    case 'hook':
      return !run.output.isWhole || mayGiveCount(claim, run);
    case 'report':
    case 'file':
    case 'program':
      return run.result === 'failed' || mayGiveCount(claim, run);
  }
}

/** A formatter may be called lint, and a build a type check, but not by an agent that reports the two side by side. */
function isToldApart(
  { name, source, isCommand }: CheckClaim & Claim,
  kind: CheckKind,
  { command, output }: Run,
): boolean {
  if (kind === 'lint') return /fmt|format|prettier/i.test(source);
  if (kind !== 'types' || output.text.includes(name) || /\btsc\b|typescript/i.test(name)) return false;
  // In these languages, whatever compiles the code also checks its types.
  if (/\b(?:cargo|go|dotnet|swift|mvnw?|gradlew?) /.test(command)) return false;
  return !BUILD_CHECKS_TYPES.test(source) && (isCommand || /\bbuild\b/i.test(source));
}

function namesOtherTool({ name }: CheckClaim, kind: CheckKind, { command }: Run): boolean {
  const programs = NAMED_TOOLS[kind]?.find(([tool]) => name.includes(tool))?.[1];
  return programs !== undefined && !programs.split('|').some((program) => command.includes(program));
}

/** True for a task with a general name, such as `make ci`, and for any task whose output is cut or empty. */
function mayRunAnything({ tasks, output }: Run): boolean {
  const names = tasks.flatMap((task) => task.split(' ').map(programName));
  return names.some(isWhollyGeneral) || !output.isWhole || output.text === '';
}

/** A check of the syntax shows that a file compiles, but it is not the project's build. */
function checksOnlySyntax({ name }: CheckClaim, { call, command }: Run): boolean {
  return SYNTAX_CHECK.test(call) && name.includes('build') && !command.includes('build');
}

/** An agent that gives a large number of tests has seen it, or the numbers that add up to it. */
function mayGiveCount({ count }: CheckClaim, { output }: Run): boolean {
  return count === undefined || count <= MOST_COUNTED_BY_EYE || output.givesCount(count);
}
