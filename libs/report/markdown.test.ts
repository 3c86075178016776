import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { printable } from './finding-text.ts';
import { markdownText, tableRow } from './markdown-text.ts';
import { markdownReport } from './markdown.ts';
import { SEEDED, awkwardText, finding, result, run, runWith } from './test-support/runs.ts';

const parser = new MarkdownIt({ html: true, linkify: true });
const tagsOf = (markdown) => parser.render(markdown).match(/<(?!\/?code)[^>]*>/g);

test("users' text adds no element to the page, and ends none", () => {
  const expected = tagsOf(markdownReport(runWith('word')));
  fc.assert(
    fc.property(awkwardText, (text) => {
      expect(tagsOf(markdownReport(runWith(`${text}.`)))).toEqual(expected);
    }),
    SEEDED,
  );
});

test('a table cell reads as it was written', () => {
  fc.assert(
    fc.property(awkwardText, (text) => {
      const tokens = parser.parse(`${tableRow([markdownText(text), 'next'])}\n|-|-|\n`, {});
      const cells = tokens.flatMap(({ children }) => children?.map(({ content }) => content).join('') ?? []);
      expect(cells).toEqual([printable(text.replace(/\s+/g, ' ')).trim(), 'next']);
    }),
    { ...SEEDED, numRuns: 2000 },
  );
});

test('a comment mentions nobody and links nothing', () => {
  expect(markdownText('ask @team about #12 at https://example.com')).toBe(
    'ask `@team` about `#12` at `https://example.com`',
  );
});

test('an error comes with its place, its diff and its remedy', () => {
  const mismatch = finding({ expected: 'same\nold', actual: 'same\nnew', advice: 'Run `mend *`.', ratchet: 'new' });
  expect(markdownReport(run([result('docex:a.md', [mismatch])]))).toContain(
    [
      '- `a.md:3` It broke. (`rule`, **new**)',
      '  ```diff',
      '  - expected, + actual',
      '  │same',
      '  -old',
      '  +new',
      '  ```',
      '  → Run `mend *`.',
    ].join('\n'),
  );
});

test('a huge run fits in a comment, keeps its failing rows and counts what it leaves out', () => {
  const many = (make) => Array.from({ length: 3000 }, (_, index) => make(index));
  const long = '*'.repeat(2000);
  const rows = many((index) => ({ level: index === 2999 ? 'error' : 'ok', cells: [`AC-${index}`, long] }));
  const findings = many((index) => finding({ level: index % 2 ? 'warn' : 'error', message: long, actual: long }));
  const tables = ['A', 'B', 'C'].map((title) => ({ title, columns: ['Id', 'Text'], rows }));
  const fixed = many(() => ({ rule: 'rule', file: 'a.md', content: long }));
  const notRun = many((index) => ({ check: `docex:${index}`, reason: 'why' }));
  const report = markdownReport(
    run([result('gate:all', findings, { tables, fixed })], { notRun, notes: many(String) }),
  );
  expect(report.length).toBeLessThan(65_536);
  expect(report).toContain('AC-2999');
  const errors = report.slice(0, report.indexOf('<details>'));
  expect(errors.match(/^- /gm).length + Number(/… and (\d+) more/.exec(errors)[1])).toBe(1500);
});
