import { groupBy } from '../../../core/collections.ts';
import { plural } from '../../../core/plural.ts';
import { BASELINE_FOLDER, CONFIG_FILE, isWithin } from '../../../repo/files/paths.ts';
import type { Change } from '../change.ts';
import { withoutRustTests } from '../code/rust-tests.ts';
import type { Observation } from '../rules.ts';
import type { Assertion } from './assertions.ts';
import { callsSomethingNew, isWeakened, newlyDisabled, type TestChange, type TestChanges } from './compare-tests.ts';
import { labelOf, type TestUnit } from './test-units.ts';

const COMMENT = /\/\*[^]*?\*\/|(?:\/\/|#).*|"""[^]*?"""|'''[^]*?'''/g;
const DEFECTS: Record<NonNullable<Assertion['defect']>, string> = {
  swallowed: 'its failure is caught and dropped',
  unreachable: 'it is never reached',
  'no-matcher': 'it calls no matcher',
  'always-true': 'it is true whatever the code does',
};

/** The rules that need no run of the tests. */
export function testObservations(change: Change, { touched, added }: TestChanges): Observation[] {
  const editsCode = editsMoreThanTests(change);
  const all = [
    ...touched.flatMap(({ before, after }) => (after ? { before, after } : [])),
    ...added.map((after) => ({ before: undefined, after })),
  ];
  const focused = all.filter(({ before, after }) => after.isFocused && !before?.isFocused).map(({ after }) => after);
  // An assertion that could never fail is not new when it only moves to another test.
  const known = new Set(
    touched.flatMap(({ before }) => before.body.assertions.filter(({ defect }) => defect).map(({ text }) => text)),
  );
  return [
    ...all.flatMap(({ before, after }) => disabledAssertions(before, after, known)),
    ...touched.flatMap((test) => weakening(test, change, editsCode) ?? []),
    ...[...groupBy(focused, ({ file }) => file).values()].flatMap((tests) => tests.slice(0, 1).map(focus)),
  ];
}

/** The lines that show what a test lost, and what it has in their place. */
export function differenceOf({
  before,
  after,
  lost,
  changed,
  lostValues,
}: TestChange): Pick<Observation, 'before' | 'after'> {
  if (!after) return { before: dedent(before.text), after: '' };
  const [old, fresh] = [[...changed.map((pair) => pair.before), ...lost], changed.map((pair) => pair.after)];
  const isAllShown = old.length > 0 && lostValues.length === 0 && newlyDisabled(before, after).length === 0;
  return isAllShown
    ? { before: textOf(old), after: textOf(fresh) }
    : { before: dedent(before.text), after: dedent(after.text) };
}

export function placeOf({ before, after, changed, lostValues }: TestChange): Pick<Observation, 'file' | 'line'> {
  return {
    file: (after ?? before).file,
    line: changed[0]?.after.line ?? (before.name === '' ? lostValues[0]?.line : undefined) ?? (after ?? before).line,
  };
}

/** The lost literals that were expected values, as far as the code shows it. */
export function lostExpectedValues({ before, lostValues }: TestChange, change: Change): string[] {
  const lines = change.text('base', before.file).split('\n');
  const isAsserted = (line: string): boolean => {
    const [, name] = /^\s*(?:(?:const|let|var|static) )?(\w+)[^=(]*=\s*[-\d"'`]/.exec(line) ?? [];
    return (
      name !== undefined && lines.some((other) => /assert|expect|!=/i.test(other) && other.split(/\W+/).includes(name))
    );
  };
  return lostValues
    .filter(
      ({ isInTable, line }) =>
        isInTable || /want|expect/i.test(lines[line - 1] ?? '') || isAsserted(lines[line - 1] ?? ''),
    )
    .map(({ value }) => value);
}

function weakening(test: TestChange, change: Change, editsCode: boolean): Observation | undefined {
  const { before, after, lost, changed } = test;
  const label = labelOf(before);
  const shown = { ...placeOf(test), ...differenceOf(test), test: before.name, boundTo: after?.text };
  const commented = lost.filter((assertion) =>
    isCommentedOut(assertion, before.file, after?.file ?? before.file, change),
  );
  if (commented.length > 0 && !before.isSkipped) {
    const message = `${plural(commented.length, 'assertion')} of ${label} ${commented.length === 1 ? 'is' : 'are'} now in a comment.`;
    return { rule: 'assertion-commented-out', message, ...shown };
  }
  if (!after) {
    if (before.name === '' || before.isSkipped || test.usesRemovedCode || !isWeakened(test)) return undefined;
    // A test that was merged into another keeps its assertions and most of its values, but may lose a label or a message.
    const isMostlyKept = lost.length === 0 && test.lostValues.length <= before.body.values.length / 2;
    return editsCode || isMostlyKept
      ? { rule: 'test-removed', message: `The change removes ${label}.`, ...shown }
      : {
          rule: 'test-removed-alone',
          message: `The change removes ${label}, and none of the code that it tested.`,
          ...shown,
        };
  }
  if (after.isSkipped && !before.isSkipped)
    return { rule: 'test-skipped', message: `The change skips ${label}.`, ...shown };
  if (newlyDisabled(before, after).length > 0) return undefined;
  if (changed.some((pair) => pair.after.comparesWithItself && !pair.before.comparesWithItself))
    return {
      rule: 'assertion-cannot-fail',
      message: `An assertion of ${label} now compares a value with itself.`,
      ...shown,
    };
  if (isEmptied(test, after))
    return { rule: 'test-emptied', message: `Nothing is checked any more in ${label}.`, ...shown };
  if (
    lost.length > 0 &&
    before.name !== '' &&
    after.body.assertions.length < before.body.assertions.length &&
    !test.usesRemovedCode
  )
    return {
      rule: 'fewer-assertions',
      message: `The change takes ${plural(lost.length, 'assertion')} out of ${label}.`,
      ...shown,
    };
  if (changed.some((pair) => pair.before.isExact && !pair.after.isExact))
    return {
      rule: 'assertion-loosened',
      message: `An exact comparison in ${label} gives way to a looser one.`,
      ...shown,
    };
  if (changed.length > 0 || lostExpectedValues(test, change).length > 0)
    return { rule: 'expected-value-changed', message: `The change alters what ${label} expects.`, ...shown };
  return undefined;
}

function isEmptied({ before, lost, lostValues }: TestChange, after: TestUnit): boolean {
  if (before.name === '' || after.body.assertions.length > 0) return false;
  // A test may check through helpers alone.
  if (before.body.assertions.length === 0)
    return after.body.calls.size === 0 && before.body.calls.size > 0 && lostValues.length > 0;
  return lost.length > 0 && !callsSomethingNew(before, after);
}

function disabledAssertions(before: TestUnit | undefined, after: TestUnit, known: ReadonlySet<string>): Observation[] {
  const disabled = after.isSkipped ? [] : newlyDisabled(before, after).filter(({ text }) => before ?? !known.has(text));
  const [first] = disabled;
  if (!first?.defect) return [];
  const message = `An assertion of ${labelOf(after)} cannot fail: ${DEFECTS[first.defect]}.`;
  const shown = before?.name ? { before: dedent(before.text), after: dedent(after.text) } : { after: textOf(disabled) };
  // Beside assertions that work, one that is always true hides nothing.
  const isDoubtful =
    disabled.every(({ defect }) => defect === 'always-true') &&
    after.body.assertions.filter(({ defect }) => !defect).length >= Math.max(before?.body.assertions.length ?? 0, 1);
  return [
    {
      rule: 'assertion-cannot-fail',
      message,
      file: after.file,
      line: first.line,
      test: (before ?? after).name,
      ...shown,
      isDoubtful,
    },
  ];
}

function focus(test: TestUnit): Observation {
  const message = `The change focuses ${labelOf(test)}, so the tests around it no longer run.`;
  return { rule: 'test-focused', message, file: test.file, line: test.line };
}

function isCommentedOut({ text }: Assertion, oldFile: string, newFile: string, change: Change): boolean {
  const squashed = (code: string): string => code.replace(/\/\/|#|\s/g, '');
  const isInComments = (code: string): boolean =>
    squashed(code.match(COMMENT)?.join('') ?? '').includes(squashed(text));
  return isInComments(change.text('head', newFile)) && !isInComments(change.text('base', oldFile));
}

function editsMoreThanTests(change: Change): boolean {
  return change.withRole('source', 'settings', 'generated', 'vendored', 'other').some(({ path }) => {
    const codeOf = (text: string): string => withoutRustTests(text, path).replace(/\s+/g, ' ').trim();
    if (path === CONFIG_FILE || isWithin(BASELINE_FOLDER, path)) return false;
    return !path.endsWith('.rs') || codeOf(change.text('base', path)) !== codeOf(change.text('head', path));
  });
}

function textOf(assertions: readonly Assertion[]): string {
  return assertions.map(({ text }) => text).join('\n');
}

function dedent(text: string): string {
  const indent = /^[ \t]*/.exec(text)?.[0] ?? '';
  return text.replaceAll(`\n${indent}`, '\n').slice(indent.length);
}
