import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { entryFor, judge } from './judge.ts';
import { intersect, pair } from './pairing.ts';

/** `at('a.ts load')` is an `any` in the function `load`. */
function at(place, syntax = 'any', content = 'x: any') {
  const [file, declaration] = place.split(' ');
  return { rule: 'any', level: 'warn', message: '', file, declaration, syntax, content };
}
const fence = (file, content) => ({ rule: 'fence', level: 'warn', message: '', file, content });

/** `present` lists every file and declaration that exists now, besides those that hold a finding. */
function contextOf(now, present = []) {
  const places = [...now.map(({ file, declaration }) => `${file} ${declaration}`), ...present];
  const isFileGone = (file) => !places.some((place) => place.split(' ')[0] === file);
  return {
    isCounted: ({ rule }) => rule === 'fence',
    isFileGone,
    isDeclarationGone: ({ file, declaration }) =>
      declaration ? !places.includes(`${file} ${declaration}`) : isFileGone(file),
  };
}

function judged(known, now, present) {
  const baseline = { rules: new Set(['any', 'fence']), entries: known.map(entryFor), orphaned: [] };
  return judge(now, baseline, contextOf(now, present));
}
const newOnes = (known, now, present) =>
  judged(known, now, present).findings.flatMap(({ ratchet }, index) => (ratchet === 'new' ? [index] : []));

describe('a finding with a declaration and syntax', () => {
  test.each([
    ['is reformatted', [at('a.ts load', 'any', 'x :any')], []],
    ['is in a renamed function', [at('a.ts read')], []],
    ['is in a renamed file', [at('b.ts load')], []],
    ['moves with its function', [at('b.ts load')], ['a.ts other']],
    ['is renamed with its file', [at('b.ts read')], []],
    ['keeps its text while its syntax is read differently', [at('a.ts load', 'any!')], []],
  ])('is known when it %s', (_name, now, present) => expect(newOnes([at('a.ts load')], now, present)).toEqual([]));

  test.each([
    ['another function of the file', at('a.ts save')],
    ['another file', at('b.ts save')],
    ['a function of the same name in another file', at('b.ts load')],
  ])('does not pay, once fixed, for one in %s', (_name, finding) =>
    expect(newOnes([at('a.ts load')], [finding], ['a.ts load'])).toEqual([0]),
  );

  test('does not pay, once its function is deleted, for one in another file', () =>
    expect(newOnes([at('a.ts load')], [at('b.ts save')], ['a.ts other'])).toEqual([0]));

  test('the one between two known ones is the new one', () => {
    const [age, mail, zip] = ['Age', 'Mail', 'Zip'].map((name) => at(`a.ts ${name}`));
    expect(newOnes([age, zip], [age, mail, zip])).toEqual([1]);
  });

  test('a new one names the lines of its identical twins', () => {
    const twins = [3, 8].map((line) => ({ ...at('a.ts load'), line }));
    expect(judged([twins[0]], twins).findings[1].advice).toContain('line 3');
  });

  test('is not fixed while its file cannot be examined', () => {
    const unread = { rule: 'unreadable', level: 'warn', message: '', file: 'a.ts', unexamined: true };
    expect(judged([at('a.ts load'), at('b.ts save')], [unread]).fixed).toMatchObject([{ file: 'b.ts' }]);
  });
});

describe('a counted finding', () => {
  const known = ['one', 'two'].map((text) => fence('docs/a.md', text));

  test.each([
    ['edited', [fence('docs/a.md', 'uno'), fence('docs/a.md', 'two')], []],
    ['edited and moved to another folder', [fence('site/a.md', 'uno'), fence('site/a.md', 'dos')], []],
    ['edited and renamed', [fence('docs/b.md', 'uno'), fence('docs/b.md', 'two')], []],
    ['added', [fence('docs/a.md', 'zero'), ...known], [0]],
    ['swapped for one in another file', [known[0], fence('docs/b.md', 'three')], [1]],
    ['deleted with its file while another file gains one', [fence('docs/b.md', 'three')], [0]],
  ])('%s', (_name, now, expected) => expect(newOnes(known, now)).toEqual(expected));
});

describe('whatever changed', () => {
  const place = fc.tuple(fc.constantFrom('a.ts', 'b.ts', 'x/a.ts'), fc.constantFrom('f', 'g', 'h'));
  const finding = fc.oneof(
    fc.tuple(place, fc.constantFrom('any', 'cast')).map(([where, syntax]) => at(where.join(' '), syntax, syntax)),
    fc.tuple(fc.constantFrom('a.md', 'b.md', 'x/a.md'), fc.constantFrom('1', '2')).map((it) => fence(...it)),
  );
  const findings = fc.array(finding, { maxLength: 10 });
  const check = (predicate) => fc.assert(fc.property(findings, findings, predicate), { seed: 20261229, numRuns: 500 });

  test('no entry excuses two findings, or one of another rule', () =>
    check((known, now) => {
      const { excused, unused } = pair(now.map(entryFor), known.map(entryFor), contextOf(now));
      expect(new Set([...excused.values(), ...unused]).size).toBe(known.length);
      expect(excused.size + unused.length).toBe(known.length);
      expect([...excused].filter(([debt, entry]) => debt.rule !== entry.rule)).toEqual([]);
    }));

  test('exactly as many findings are new as were added', () =>
    check((known, added) => newOnes(known, [...added, ...known]).length === added.length));

  test('two sides of a merge agree on their entries, though only one was converted', () =>
    check((known) => {
      const converted = known.map(entryFor);
      const earlier = converted.map(({ rule, file, content }) => ({ rule, file, content }));
      expect([intersect(converted, earlier).length, intersect(earlier, converted).length]).toEqual([
        known.length,
        known.length,
      ]);
    }));
});
