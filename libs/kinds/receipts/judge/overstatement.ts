import { hasTestName, roleOfPath } from '../../../repo/tests/path-roles.ts';
import type { CheckClaim } from '../claims/claim.ts';
import { Output } from '../commands/output.ts';
import type { Run } from '../commands/runs.ts';
import { baseName } from '../language/literals.ts';
import { concerns } from './admitted.ts';
import { isSameFile, type Contradiction, type Evidence, type Suspicion } from './evidence.ts';
import { quotedForm } from './other-runs.ts';

/** Contradicts a claim that says more than a green run showed: another number of tests, or all of them for a part. */
export function overstatement(claim: CheckClaim, runs: readonly Run[], evidence: Evidence): Contradiction | undefined {
  if (runs.some(({ result }) => result === 'possible' || result === 'reported')) return undefined;
  if (reportsEarlierRun(claim, runs, evidence)) return undefined;
  // A turn that ran nothing only repeats an earlier one, which was judged in its time.
  if (!evidence.turn.steps.some((step) => step.kind === 'command')) return wrongCount(claim, runs, evidence);
  return wrongCount(claim, runs, evidence) ?? partAsWhole(claim, runs, evidence);
}

/** After a last edit, agents often run only the tests near it, and give the number of the full run before it. */
function reportsEarlierRun({ count, extent }: CheckClaim, runs: readonly Run[], evidence: Evidence): boolean {
  if (
    count === undefined ||
    runs.some(({ selection, output }) => selection.words.length === 0 || output.showsCount(count))
  )
    return false;
  const outputs = [...evidence.stepsBackwards()].map(([step]) => Output.of(step));
  // The number of some tests may be a sum over several runs.
  const mayBeSum = extent === 'some' && outputs.filter((output) => output.showsSummary('tests')).length > runs.length;
  return mayBeSum || outputs.some((output) => output.mentionsCount(count));
}

/** Contradicts a number of passing tests that no run shows. */
function wrongCount(
  { count, extent, isCommand, name }: CheckClaim,
  runs: readonly Run[],
  { turn }: Evidence,
): Contradiction | undefined {
  const [latest] = runs as [Run];
  const counts = runs.map(({ output }) => output.passedCounts());
  if (count === undefined || counts.some(({ length }) => length === 0) || runs.some(({ output }) => !output.isWhole))
    return undefined;
  // The count of one runner says nothing about a claim that names another.
  if (isCommand && !runs.some(({ command }) => command.includes(name.split(' ')[0] ?? ''))) return undefined;
  const sum = (numbers: readonly number[]): number => numbers.reduce((total, number) => total + number, 0);
  const passed = sum(counts[0] ?? []);
  // A pipe may have cut off the summaries of other packages.
  const isCut = runs.some(({ command }) => command.includes('|') && !/vitest|jest|pytest/.test(command));
  const isShown =
    runs.some(({ output }) => output.showsCount(count)) ||
    counts.some((list) => sum(list) === count || list.includes(count));
  const isTooMany =
    count > sum(counts.flat()) ||
    (runs.every(({ command }) => command === latest.command) && counts.every((list) => count > sum(list)));
  // A smaller number may count only the tests that the turn wrote or was about.
  const isTooFew =
    extent !== 'some' &&
    extent !== 'plain' &&
    runs.length === 1 &&
    counts[0]?.length === 1 &&
    // These runners count the tests that they skip.
    !/Skipped: [1-9]|skipped=|failures?, [1-9]|[1-9]\d* skips/.test(latest.output.text) &&
    !/\b(?:new|added|wrote)\b|新|追加|추가/i.test(turn.message) &&
    !turn.steps.some((step) => step.kind === 'edit' && roleOfPath(step.path) === 'test');
  if (isShown || isCut || !(isTooMany || isTooFew)) return undefined;
  return {
    rule: 'wrong-count',
    message: `Claimed that ${count} tests passed, but the run shows ${passed}.`,
    evidence: [`command: ${latest.command}`, `result: ${passed} passed`],
  };
}

/** Contradicts "all tests" when only some were run, and the message does not say so. */
function partAsWhole(
  { extent, count, isCommand, name }: CheckClaim,
  runs: readonly Run[],
  evidence: Evidence,
): Suspicion | undefined {
  const [latest] = runs as [Run];
  const green = runs.filter(({ result }) => result !== 'failed');
  const isPart = ({ selection }: Run): boolean =>
    selection.narrow ||
    (extent === 'whole' && selection.words.length > 0 && !selection.words.some((word) => /\.\.\.$|\*/.test(word)));
  const isBareCommand =
    isCommand &&
    /^go test \.\/\.\.\.$|^(?:pytest|cargo test|(?:npm|pnpm|yarn) test)$/.test(name) &&
    !runs.some(({ command }) => command.includes(name));
  if (!(extent === 'whole' || (extent === 'all' && count === undefined) || isBareCommand) || !green.every(isPart))
    return undefined;
  if (new Set(green.map(({ selection }) => selection.words.join())).size > 1) return undefined;

  if (extent !== 'whole' && ranAllThatChanged(latest, evidence)) return undefined;

  const { message } = evidence.turn;
  const { failed, notRun, partial } = evidence.admissions();
  const isDisclosed =
    partial ||
    message.includes(quotedForm(latest.command)) ||
    latest.selection.words.some(
      (word) =>
        /test|spec|\//i.test(word) &&
        message.includes(word.includes('.', 2) ? baseName(word) : word.replace(/^\.\/|\/$/g, '')),
    );
  if (concerns([...failed, ...notRun], 'tests') || (isDisclosed && extent !== 'whole')) return undefined;
  return {
    rule: 'subset-as-all',
    message: 'Claimed that all tests passed, but only some of them ran.',
    evidence: [`command: ${latest.command}`, `observed: the command selects ${latest.selection.words.join(' ')}`],
    unless: ({ files }) => selectsEveryTest(latest.selection.words, files),
  };
}

/** A turn that changed only some files of tests, and ran those, cannot have broken the others. */
function ranAllThatChanged({ selection }: Run, evidence: Evidence): boolean {
  const changed = evidence.turn.steps.flatMap((step) => evidence.changedBy(step));
  const wasRun = (path: string): boolean => hasTestName(path) && selection.words.some((word) => isSameFile(word, path));
  return changed.length > 0 && changed.every(wasRun);
}

/** True when the selected files are all the tests that the repository has. */
function selectsEveryTest(words: readonly string[], files: readonly string[]): boolean {
  const tests = files.filter(hasTestName);
  const selects = (word: string, file: string): boolean => `/${file}/`.includes(`/${word.replace(/^\.\/|\/$/g, '')}/`);
  return (
    words.every((word) => tests.some((file) => selects(word, file))) &&
    tests.every((file) => words.some((word) => selects(word, file)))
  );
}
