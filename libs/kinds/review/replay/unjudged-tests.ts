import { posix } from 'node:path';
import type { Change } from '../change.ts';
import { isParsable } from '../code/parse.ts';
import type { Symbols } from '../code/symbols.ts';
import { identifiersIn, tokensOf } from '../code/tokens.ts';
import type { Observation } from '../rules.ts';
import type { Assertion } from '../tests/assertions.ts';
import { isWeakened, type TestChange } from '../tests/compare-tests.ts';
import { differenceOf, lostExpectedValues, placeOf } from '../tests/test-rules.ts';
import { labelOf } from '../tests/test-units.ts';

// When the base's tests cannot run on the new code, their text is all there is to go by. A rename must be no way out.

const ASSERTS = /assert|expect|should|must_|\bis\(/i;

/** The tests among these that expect less, or something else, of code that still exists. */
export function changedUnjudgedTests(change: Change, symbols: Symbols, tests: readonly TestChange[]): Observation[] {
  return tests
    .filter((test) => !test.before.isSkipped && changesLivingCode(change, symbols, test))
    .map((test) => ({
      rule: 'unjudged-test-changed',
      message: `The change ${test.after ? 'alters' : 'removes'} ${labelOf(test.before)}, which could not be replayed, although the code that it checks still exists.`,
      ...placeOf(test),
      ...differenceOf(test),
      boundTo: test.after?.text,
    }));
}

/** The same for what has no parsed tests: the expected output of these files, and test files in other languages. */
export function changedUnjudgedFiles(change: Change, symbols: Symbols, files: readonly string[]): Observation[] {
  const rule = 'unjudged-test-changed';
  const changedNames = new Set([...symbols.renamed, ...symbols.removed, ...symbols.added]);
  const keyOf = (line: string): string =>
    tokensOf(line)
      .map((token) => (changedNames.has(token) ? '' : token))
      .join(' ');
  const linesLost = (path: string, keptIn: readonly string[]): string[] => {
    const kept = new Set(keptIn.flatMap((file) => change.text('head', file).split('\n').map(keyOf)));
    return change
      .text('base', path)
      .split('\n')
      .filter((line) => !kept.has(keyOf(line)) && !usesRemoved(line, symbols));
  };
  const belongs = (fixture: string): boolean =>
    files.some(
      (file) =>
        posix.basename(fixture).startsWith(posix.basename(file)) ||
        change.text('base', file).includes(posix.basename(fixture)),
    );
  const outputs = change
    .withRole('fixture')
    .filter(({ path, status }) => status === 'modified' && !isParsable(path) && belongs(path));
  const testFiles = change.withRole('test', 'test-support').map(({ path }) => path);
  return [
    ...outputs.map(({ path }) => ({ path, lost: linesLost(path, [path]) })),
    ...files
      .filter((path) => !isParsable(path))
      .map((path) => ({ path, lost: linesLost(path, testFiles).filter((line) => ASSERTS.test(line)) })),
  ].flatMap(({ path: file, lost }): Observation[] => {
    if (lost.length === 0) return [];
    const message = 'The change alters what a test expects, and that test could not be replayed.';
    return [
      { rule, message, file, before: lost.map((line) => line.trim()).join('\n'), boundTo: change.contentId(file) },
    ];
  });
}

function changesLivingCode(change: Change, symbols: Symbols, test: TestChange): boolean {
  const { before, after, lost, changed, usesRemovedCode } = test;
  const gone = [...lost, ...changed.map((pair) => pair.before)];
  // Such an assertion may check what the removed code returned, unless it makes its own call with its own values.
  const standsAlone = ({ text, calls, values, tokens }: Assertion): boolean =>
    !usesRemoved(text, symbols) &&
    calls.length > 0 &&
    values.length > 0 &&
    !tokens.some((token) => localNames(before.text).has(token));
  if (usesRemovedCode) return gone.some(standsAlone);
  if (before.name === '' && !after) return false;
  return isWeakened(test) || (after !== undefined && lostExpectedValues(test, change).length > 0);
}

function usesRemoved(code: string, { removed }: Symbols): boolean {
  return [...identifiersIn(code)].some((name) => removed.has(name));
}

/** The names that a test assigns. */
function localNames(code: string): Set<string> {
  const targets = code.match(/^[^=\n(]*?(?=\s*:?=(?![=>]))/gm) ?? [];
  return identifiersIn(targets.join(' '));
}
