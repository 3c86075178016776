import { groupBy, memoised } from '../../../core/collections.ts';
import { similarity, tokensOf } from '../code/tokens.ts';
import type { TestUnit } from './test-units.ts';

export interface Pairing {
  /** The base's tests that the change touched, each with what it became. A removed test has no `after`. */
  touched: { before: TestUnit; after?: TestUnit }[];
  added: TestUnit[];
  /** The head's tests that the change left alone, or only moved. */
  untouched: TestUnit[];
}

const SAME_TEST = 0.6;

/** Finds each test of the base in the head. Names repeat, so each test is used once. */
export function pairTests(base: readonly TestUnit[], head: readonly TestUnit[]): Pairing {
  const unpaired = { base: new Set(base), head: new Set(head) };
  const pairBy = (keyOf: (unit: TestUnit) => unknown[]): { before: TestUnit; after: TestUnit }[] => {
    const candidates = groupBy(unpaired.head, (unit) => JSON.stringify(keyOf(unit)));
    return [...unpaired.base].flatMap((before) => {
      const after = candidates.get(JSON.stringify(keyOf(before)))?.shift();
      if (!after) return [];
      unpaired.base.delete(before);
      unpaired.head.delete(after);
      return { before, after };
    });
  };
  const content = ({ text, isSkipped, isFocused }: TestUnit): unknown[] => [
    text.replace(/\s+/g, ' '),
    isSkipped,
    isFocused,
  ];
  const untouched = [...pairBy((unit) => [unit.file, ...content(unit)]), ...pairBy(content)];
  const sameName = [
    ...pairBy(({ file, suites, name }) => [file, suites, name]),
    ...pairBy(({ file, name }) => [file, name]),
    ...pairBy(({ file, suites, name }) => [suites, name || file]),
  ];

  const tokens = new Map<TestUnit, Set<string>>();
  const tokensIn = (unit: TestUnit): Set<string> => memoised(tokens, unit, () => new Set(tokensOf(unit.text)));
  const renamedOrRemoved = [...unpaired.base].map((before) => {
    const [best] = [...unpaired.head]
      .filter((after) => (after.name === '') === (before.name === ''))
      .map((after) => ({ after, score: similarity(tokensIn(before), tokensIn(after)) }))
      .sort((a, b) => b.score - a.score);
    if (!best || best.score < SAME_TEST) return { before };
    unpaired.head.delete(best.after);
    return { before, after: best.after };
  });
  return {
    touched: [...sameName, ...renamedOrRemoved],
    added: [...unpaired.head],
    untouched: untouched.map(({ after }) => after),
  };
}
