import { fileRoles } from '../../../repo/tests/file-roles.ts';
import type { Change, Side } from '../change.ts';
import { isParsable } from '../code/parse.ts';
import type { Symbols } from '../code/symbols.ts';
import { identifiersIn, similarity } from '../code/tokens.ts';
import type { Assertion } from './assertions.ts';
import { pairTests } from './pair-tests.ts';
import type { LooseValue } from './test-body.ts';
import { filesWithTests, testUnitsOf, type TestUnit } from './test-units.ts';

/** What the change did to one test of the base. */
export interface TestChange {
  before: TestUnit;
  /** Absent when the test was removed. */
  after?: TestUnit;
  /** Assertions that are nowhere to be found. */
  lost: Assertion[];
  /** Assertions that now expect something else. */
  changed: { before: Assertion; after: Assertion }[];
  /** Literals outside the assertions, such as a table's cells, that are nowhere to be found. */
  lostValues: LooseValue[];
  /** The test uses code that the change removed. */
  usesRemovedCode: boolean;
}

export interface TestChanges {
  touched: TestChange[];
  added: TestUnit[];
}

/** What the change wrote in test code, which is where a moved assertion can have gone. */
interface NewCode {
  assertions: Assertion[];
  looseValues: Set<string>;
  values: Set<string>;
}

const SAME_ASSERTION = 0.4;
const MOST_FILES_SEARCHED = 3000;

export function compareTests(change: Change, symbols: Symbols): TestChanges {
  const units = { base: [] as TestUnit[], head: [] as TestUnit[] };
  for (const file of filesWithTests(change)) {
    const read = (side: Side): TestUnit[] | undefined =>
      change.orUnreadable(file.path, () => testUnitsOf(change.text(side, file.path), file));
    const [base, head] = [read('base'), read('head')];
    // With one side unread, all its tests would seem removed or new.
    if (!base || !head || change.unreadable.has(file.path)) continue;
    units.base.push(...base);
    units.head.push(...head);
  }
  const { touched, added, untouched } = pairTests(units.base, units.head);
  const comparer = new AssertionComparer(symbols);
  const leftovers = touched.map(({ before, after }) => comparer.unmatched(before, after));
  const sharedCode = touched.flatMap(({ after }) => (after?.name === '' ? after : []));
  const newCode = newCodeOf(
    [...added, ...sharedCode],
    leftovers.flatMap(({ head }) => head),
  );
  // A case may have moved into a table in another test.
  for (const { before, after } of touched) {
    const old = new Set(before.body.values.map(({ value }) => value));
    for (const { value } of after?.body.values ?? []) if (!old.has(value)) newCode.looseValues.add(value);
  }

  const changes = touched.map(({ before, after }, index): TestChange => {
    const { base = [], head = [] } = leftovers[index] ?? {};
    const own = newCodeOf(after ? [after] : [], []);
    const hasValue = (value: string): boolean =>
      [own.values, newCode.values, newCode.looseValues].some((set) => set.has(value));
    const callsNewHelper = after !== undefined && callsSomethingNew(before, after);
    const hasMoved = ({ values }: Assertion): boolean =>
      values.length === 0
        ? callsNewHelper && head.length === 0
        : values.every(hasValue) && values.some((value) => newCode.looseValues.has(value));
    const gone = base.filter(
      (old) =>
        !head.some((fresh) => comparer.keeps(old, fresh)) &&
        !newCode.assertions.some(
          (fresh) => (old.values.length > 0 || comparer.isSame(old, fresh)) && comparer.keeps(old, fresh),
        ) &&
        !hasMoved(old),
    );
    const candidates = head.filter((fresh) => !base.some((old) => comparer.keeps(old, fresh)));
    const changed = gone.flatMap((old) => {
      const successor = takeClosest(old, candidates);
      return successor ? { before: old, after: successor } : [];
    });
    return {
      before,
      after,
      changed,
      lost: gone.filter((old) => !changed.some((pair) => pair.before === old)),
      lostValues: before.body.values.filter(({ value }) => !hasValue(value)),
      usesRemovedCode: [...identifiersIn(before.text)].some((name) => symbols.removed.has(name)),
    };
  });
  const remaining = [...untouched, ...touched.flatMap(({ after }) => (after?.name ? after : []))];
  const isRepeated = (test: TestChange): boolean =>
    !test.after && !test.usesRemovedCode && isWeakened(test) && hasDuplicate(test.before, remaining, change, comparer);
  return { touched: changes.map((test) => (isRepeated(test) ? { ...test, lost: [], lostValues: [] } : test)), added };
}

/** True when something that the test called or expected is gone. */
export function isWeakened({ before, after, lost, changed, lostValues }: TestChange): boolean {
  if (lost.length > 0 || changed.length > 0) return true;
  if (!after) return before.name !== '' && lostValues.length > 0;
  return (after.isSkipped && !before.isSkipped) || newlyDisabled(before, after).length > 0;
}

/** True when the test calls a function that it did not call before, which may be a helper that asserts. */
export function callsSomethingNew({ body }: TestUnit, after: TestUnit): boolean {
  const known = new Set([...body.calls, ...body.assertions.flatMap(({ calls }) => calls)]);
  return [...after.body.calls].some((name) => !known.has(name));
}

/** The assertions of `after` that cannot fail, unless `before` had them already. */
export function newlyDisabled(before: TestUnit | undefined, after: TestUnit): Assertion[] {
  const disabled = after.body.assertions.filter(({ defect }) => defect);
  const known = before?.body.assertions.filter(({ defect }) => defect) ?? [];
  return disabled.length > known.length ? disabled.filter(({ text }) => !known.some((old) => old.text === text)) : [];
}

class AssertionComparer {
  readonly #changedNames: Set<string>;

  constructor({ renamed, removed, added }: Symbols) {
    this.#changedNames = new Set([...renamed, ...removed, ...added]);
  }

  /** The assertions of each side that the other does not have word for word. */
  unmatched(before: TestUnit, after: TestUnit | undefined): Record<Side, Assertion[]> {
    const head = liveAssertions(after);
    const base = liveAssertions(before).filter((old) => {
      const index = head.findIndex((fresh) => this.isSame(old, fresh));
      if (index !== -1) head.splice(index, 1);
      return index === -1;
    });
    return { base, head };
  }

  isSame(old: Assertion, fresh: Assertion): boolean {
    return (
      old.tokens.length === fresh.tokens.length &&
      old.tokens.every((token, index) => this.#alias(token) === this.#alias(fresh.tokens[index] ?? ''))
    );
  }

  /** True when `fresh` demands all that `old` did, though with another library, other variables or more arguments. */
  keeps(old: Assertion, fresh: Assertion): boolean {
    if (this.isSame(old, fresh)) return true;
    const hasAll = (wanted: string[], given: string[]): boolean => {
      const rest = given.map((item) => this.#alias(item));
      return wanted.every(
        (item) => rest.includes(this.#alias(item)) && rest.splice(rest.indexOf(this.#alias(item)), 1),
      );
    };
    const isAsStrict =
      old.comparison === fresh.comparison ||
      (fresh.isExact && !fresh.comparesWithItself && !/\|\||\bor\b|\*/.test(fresh.comparison));
    return isAsStrict && hasAll(old.values, fresh.values) && hasAll(old.calls, fresh.calls);
  }

  /** A name that the change took away stands for any that it brought. */
  #alias(token: string): string {
    return this.#changedNames.has(token) ? '' : token;
  }
}

function liveAssertions(unit: TestUnit | undefined): Assertion[] {
  return unit?.body.assertions.filter(({ defect }) => !defect) ?? [];
}

function newCodeOf(units: readonly TestUnit[], moreAssertions: readonly Assertion[]): NewCode {
  const running = units.filter((unit) => !unit.isSkipped || units.length === 1);
  const assertions = [...running.flatMap(liveAssertions), ...moreAssertions];
  const looseValues = new Set(running.flatMap(({ body }) => body.values.map(({ value }) => value)));
  return {
    assertions,
    looseValues,
    values: new Set([...looseValues, ...assertions.flatMap(({ values }) => values)]),
  };
}

function takeClosest(old: Assertion, candidates: Assertion[]): Assertion | undefined {
  const scores = candidates.map(({ tokens }) => similarity(new Set(old.tokens), new Set(tokens)));
  const best = Math.max(...scores);
  return best >= SAME_ASSERTION ? candidates.splice(scores.indexOf(best), 1)[0] : undefined;
}

/** True when a test that the change left alone, in any file, checks all that the removed one did. */
function hasDuplicate(
  removed: TestUnit,
  remaining: readonly TestUnit[],
  change: Change,
  comparer: AssertionComparer,
): boolean {
  const { assertions, values } = removed.body;
  const wanted = [...values.map(({ value }) => value), ...assertions.flatMap((it) => [...it.values, ...it.calls])];
  const words = wanted.flatMap((value) => (/^(?:true|false|null)$/.test(value) ? [] : (value.match(/\w+/g) ?? [])));
  const mayHold = (text: string): boolean => words.every((word) => text.includes(word));
  const repeats = (other: TestUnit): boolean =>
    !other.isSkipped &&
    mayHold(other.text) &&
    values.every(({ value }) => other.body.values.some((it) => it.value === value)) &&
    liveAssertions(removed).every((old) => liveAssertions(other).some((fresh) => comparer.keeps(old, fresh)));
  if (remaining.some(repeats)) return true;

  const changed = new Set(change.files.map(({ path }) => path));
  const roleOf = fileRoles(change.base);
  const others = change.base.files.filter((path) => isParsable(path) && roleOf(path) === 'test' && !changed.has(path));
  if (words.length === 0 || others.length > MOST_FILES_SEARCHED) return false;
  change.preload('head', others);
  return others.some((path) => {
    const text = change.text('head', path);
    return mayHold(text) && change.orUnreadable(path, () => testUnitsOf(text, { path, role: 'test' }))?.some(repeats);
  });
}
