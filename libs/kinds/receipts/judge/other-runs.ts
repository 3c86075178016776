// A failed run contradicts a claim only if it ran what the claim is about.
import type { CheckClaim, CheckKind, Claim } from '../claims/claim.ts';
import type { Run } from '../commands/runs.ts';
import { isOneOf } from '../one-of.ts';

const VAGUE_SCOPE = 'new|the|these|those|this';
const LANGUAGE_RUNNERS: [language: string, runner: RegExp][] = [
  ['go', /^go/],
  ['rust', /cargo/],
  ['python', /pytest|unittest|ruff|mypy|python/],
  ['js|javascript|ts|typescript', /jest|vitest|mocha|eslint|tsc|^bun test/],
  ['frontend|front-end|next.js|vite', /^(?:next|vite) build/],
];
const SEPARATE_SUITE = /integration|e2e|acceptance|smoke|playwright|cypress|-tags|--ignored|--features/g;

/** True when the claim is of a command that runs everything, such as `go test ./...`, and the run is a part of that. */
export function covers({ isCommand, name }: CheckClaim, { call }: Run): boolean {
  const runner = name.replace(/ \.\/\.\.\.$/, '');
  return isCommand && /^(?:go \w+|cargo test|pytest)$/.test(runner) && call.startsWith(runner) && suitesOf(call) === '';
}

/** True when a claim may be true of an earlier run of the same code, or of the part of a failed run that passed. */
export function mayMeanOtherRun(
  claim: CheckClaim & Claim,
  kind: CheckKind,
  failed: Run,
  others: readonly Run[],
): boolean {
  const { count, extent, scope, name } = claim;
  const hasCount = (run: Run): boolean => count !== undefined && run.output.passedCounts().includes(count);
  if (extent !== 'all' && extent !== 'whole' && hasCount(failed)) return true;
  // With no failure in its output, the command itself may have been wrong, as when it ran in the wrong folder.
  if (others.length > 0 && !failed.output.failure(kind)) return true;

  const different = others.filter((run) => run.call !== failed.call);
  // A report does not show what was run, so it may well be of the very tests that failed later.
  if (different.some((run) => run.call !== '' && hasCount(run) && isSeparate(failed, run))) return true;
  if (claim.isCommand) {
    if (covers(claim, failed)) return false;
    const isNarrower = name.includes(' ./') && failed.selection.words.some((word) => !name.includes(word));
    if (isNarrower && failed.output.showsSuccess(kind)) return true;
    return different.length > 0 && (isNarrower || !failed.command.includes(name));
  }
  if (/unit/.test(name) && suitesOf(failed.call) !== '' && different.length > 0) return true;
  if (extent !== 'some' || (scope.length > 0 && scope.every((word) => describes(word, failed)))) return false;
  // A claim that quotes the failed command is about that run.
  if (claim.source.includes(`\`${quotedForm(failed.command)}\``)) return false;
  const isMentioned = (text: string): boolean =>
    scope
      .map((word) => word.replace(/-(?:related|specific)$/, ''))
      .some(
        (word) => word.length > 2 && !isOneOf(word, VAGUE_SCOPE) && text.toLowerCase().includes(word.toLowerCase()),
      );
  const failures = failed.output.text.split('\n').filter((line) => /FAIL|✗|×|✕|\(fail\)/.test(line));
  if (isMentioned(failures.join('\n')) || namesRun(scope, kind, failed)) return false;
  // If the only build shows no success at all, there is no part of it that the claim could mean.
  const isOtherMode = scope.some((word) => isOneOf(word.toLowerCase(), 'release|debug'));
  if (kind === 'build' && different.length === 0 && !isOtherMode && !failed.output.showsSuccess(kind)) return false;
  // The folder that a command moves to says which part it checks.
  const isOnlyInFailed = isMentioned(failed.command) && !different.some(({ command }) => isMentioned(command));
  const namesItsFolder = isOnlyInFailed && (kind !== 'tests' || failed.command.startsWith('cd '));
  if (namesItsFolder || isMentioned(failed.call)) return false;
  if (kind !== 'tests' || (different.length > 0 && !isMoreThanShown(count, different))) return true;
  // The only run was of tests that the agent picked, or it has fewer passing tests than the claim.
  return failed.selection.words.length === 0 && !isMoreThanShown(count, [failed]);
}

/** True when each run counts its passing tests, and all of them together have fewer than the claim. */
function isMoreThanShown(count: number | undefined, runs: readonly Run[]): boolean {
  const counts = runs.map(({ output }) => output.passedCounts());
  if (count === undefined || counts.some(({ length }) => length === 0)) return false;
  return count > counts.flat().reduce((sum, one) => sum + one);
}

/** True for a word that fits the run, although its command does not hold it, as in "the Rust tests". */
function describes(word: string, { call, selection }: Run): boolean {
  const lower = word.toLowerCase();
  if (isOneOf(lower, 'targeted|focused')) return selection.words.length > 0;
  const isWhole = /^(?:full-\w+|repo|repository|packages?|tasks|strict|module|\d+\+|\d+-test)$/.test(lower);
  return isWhole || LANGUAGE_RUNNERS.some(([language, runner]) => isOneOf(lower, language) && runner.test(call));
}

/** True when the claim's narrowing words only repeat the command that ran, or the mode that it builds in. */
function namesRun(scope: readonly string[], kind: CheckKind, { command }: Run): boolean {
  const quoted = quotedForm(command);
  const isMode = (word: string): boolean =>
    kind === 'build' &&
    isOneOf(word, 'release|debug|production') &&
    quoted
      .toLowerCase()
      .split(/[ =]-*/)
      .includes(word);
  return (
    scope.length > 0 &&
    !/&&|[;\n]/.test(command) &&
    scope.every((word) => word === quoted || isMode(word.toLowerCase()))
  );
}

/** The command as an agent quotes it, without the redirections and filters of its output. */
export function quotedForm(command: string): string {
  return command.split(/ 2>| \|/)[0] ?? '';
}

/** True when a run is of tests that another run does not hold, as those of another runner or of a separate suite. */
function isSeparate(run: Run, other: Run): boolean {
  const runnerOf = ({ call, selection }: Run): string =>
    call
      .split(' ')
      .filter((word) => !word.startsWith('-') && !selection.words.includes(word))
      .slice(0, 3)
      .join();
  const isOtherPart = other.selection.words.length > 0 && run.selection.words.join() !== other.selection.words.join();
  return runnerOf(run) !== runnerOf(other) || suitesOf(run.call) !== suitesOf(other.call) || isOtherPart;
}

function suitesOf(call: string): string {
  return (call.replace(/--(?:ignore|exclude)[= ]\S+/g, '').match(SEPARATE_SUITE) ?? []).join();
}
