import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { conflictSides, formatBaseline, formatRules, parseBaseline, parseRules } from './baseline-file.ts';
import { gainedEntries } from './growth.ts';
import { entryFor, judge } from './judge.ts';
import { NOTHING_MOVED } from './pairing.ts';
import { tighten } from './tighten.ts';

const check = (property) => fc.assert(property, { seed: 20261225, numRuns: 300 });

// Few values, so that twins are common.
const finding = fc.record({
  rule: fc.constantFrom('any', 'skip'),
  file: fc.constantFrom('a.ts', 'b.ts', '目录/c.ts'),
  content: fc.constantFrom('x as any', 'y as any', 'it.skip("z")'),
  line: fc.integer({ min: 1, max: 99 }),
  level: fc.constant('warn'),
  message: fc.constant('Debt.'),
});
const findings = fc.array(finding, { maxLength: 12 });
const baselineOf = (known) => ({ rules: new Set(['any', 'skip']), entries: known.map(entryFor), orphaned: [] });
const countNew = (now, baseline) => judge(now, baseline).findings.filter(({ ratchet }) => ratchet === 'new').length;
const filesOf = (list) =>
  new Map(
    ['a.ts', 'b.ts', '目录/c.ts'].map((file) => [
      file,
      { check: file, entries: list.filter((it) => it.file === file).map(entryFor) },
    ]),
  );
const entriesIn = (files) => [...files.values()].flatMap(({ entries }) => entries);

describe('judging', () => {
  test('moving findings to other lines and files is no new debt', () =>
    check(
      fc.property(findings, (known) => {
        const moved = known.map((it) => ({ ...it, line: it.line + 7, file: `new/${it.file}` })).reverse();
        expect(countNew(moved, baselineOf(known))).toBe(0);
        expect(judge(moved, baselineOf(known)).fixed).toEqual([]);
      }),
    ));

  test('one more finding is always new, even the twin of a known one', () =>
    check(fc.property(findings, finding, (known, extra) => countNew([...known, extra], baselineOf(known)) === 1)));

  test('no number of fixes pays for a finding with other content', () =>
    check(
      fc.property(findings, finding, (known, extra) => {
        const judged = judge([{ ...extra, content: 'fresh' }], baselineOf(known));
        expect(judged.findings).toMatchObject([{ level: 'error', ratchet: 'new' }]);
        expect(judged.fixed).toHaveLength(known.length);
      }),
    ));

  test('an entry never excuses a finding that is always new', () =>
    check(fc.property(finding, (it) => countNew([{ ...it, alwaysNew: true }], baselineOf([it])) === 1)));
});

describe('tightening', () => {
  test('never grows the debt, never makes a known finding new, and is done in one step', () =>
    check(
      fc.property(findings, findings, (known, now) => {
        const { byPath: files, dropped } = tighten(filesOf(known), filesOf(now), NOTHING_MOVED);
        const kept = entriesIn(files);
        expect(gainedEntries(known.map(entryFor), kept, NOTHING_MOVED)).toEqual([]);
        expect(kept.length + dropped.length).toBe(known.length);
        expect(countNew(now, baselineOf(kept))).toBe(countNew(now, baselineOf(known)));
        expect(tighten(files, filesOf(now), NOTHING_MOVED).dropped).toEqual([]);
      }),
    ));
});

describe('growth', () => {
  test('is exactly what was added, and an old reason does not vouch for it', () =>
    check(
      fc.property(findings, findings, (known, added) => {
        const base = known.map((it) => ({ ...entryFor(it), reason: 'agreed' }));
        const gained = gainedEntries(base, [...added.map(entryFor), ...base], NOTHING_MOVED);
        expect(gained.map(({ reason }) => reason)).toEqual(added.map(() => undefined));
      }),
    ));
});

describe('the file format', () => {
  const text = fc.string({ unit: 'binary', maxLength: 200 });
  const sorted = (entries) => entries.map((entry) => JSON.stringify(entry)).sort();

  test('any path and content come back as they were written', () =>
    check(
      fc.property(
        text,
        fc.array(
          fc.record(
            { file: text, content: text, declaration: text, syntax: text },
            { requiredKeys: ['file', 'content'] },
          ),
        ),
        (id, raw) => {
          const entries = raw.map((it) => entryFor({ ...it, rule: 'any', level: 'warn', message: '' }));
          expect(sorted(parseBaseline(formatBaseline(id, entries), 'f'))).toEqual(sorted(entries));
        },
      ),
    ));

  test('any text is read, or refused with its file and line', () =>
    check(
      fc.property(fc.array(fc.oneof(text, fc.constantFrom('\t', '\n', '\\', '=======\n', 'any\t'))), (parts) => {
        try {
          expect(parseBaseline(`# verigraph baseline 1\n${parts.join('')}`, 'f')).toBeInstanceOf(Array);
        } catch (error) {
          expect(error.place).toMatchObject({ file: 'f', line: expect.any(Number) });
        }
      }),
    ));

  test.each([
    ['', /damaged/],
    ['any\ta.ts\tx\n', /must start with/],
    ['# verigraph baseline 3\n', /format 3/],
    [formatRules(['any']), /must start with/],
  ])('refuses %j', (content, cause) => expect(() => parseBaseline(content, 'f')).toThrow(cause));

  test('format 1 stays readable', () => {
    const stored = '# verigraph baseline 1\n# docex:a.md\nunlabelled\ta\\tb.md\tsh: ls \\\\\tagreed\n';
    expect(parseBaseline(stored, 'f')).toEqual([
      { rule: 'unlabelled', file: 'a\tb.md', content: 'sh: ls \\', reason: 'agreed' },
    ]);
    expect(parseRules('# verigraph rules 1\nunlabelled\n', 'f')).toEqual(['unlabelled']);
  });

  test('a conflict gives its two sides, without the common ancestor', () => {
    const conflict = 'a\n<<<<<<< ours\nb\n||||||| base\nc\n=======\nd\n>>>>>>> theirs\ne';
    expect(conflictSides(conflict)).toEqual(['a\nb\ne', 'a\nd\ne']);
  });
});
