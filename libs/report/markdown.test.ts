import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { printable } from './finding-text.ts';
import { markdownText, tableRow } from './markdown-text.ts';
import { commentReport, markdownReport } from './markdown.ts';
import { SEEDED, awkwardText, finding, result, run, runWith } from './test-support/runs.ts';

const parser = new MarkdownIt({ html: true, linkify: true });
const tagsOf = (markdown) => parser.render(markdown).match(/<(?!\/?code)[^>]*>/g);

test("users' text adds no element to the page, and ends none", () => {
  const expected = tagsOf(markdownReport(runWith('two\nlines')));
  fc.assert(
    fc.property(awkwardText, (text) => {
      expect(tagsOf(markdownReport(runWith(`${text}.\n${text}.`)))).toEqual(expected);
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

test('a comment leads with what needs action, by project and owner, and ends with what was not checked', () => {
  const of = (project, fields) => finding({ project, owners: [`@shop/${project}`], ...fields });
  const results = [
    result('doctor:3', [of('cart'), of('till', { line: 5 }), of('cart', { level: 'info', ratchet: 'known' })]),
    result('review:change', [
      finding({ message: 'A test was emptied.' }),
      finding({ level: 'info', message: 'It cannot load.', unexamined: true }),
    ]),
  ];
  const notRun = [{ check: 'gate:results', reason: 'it has no stored result' }];
  const comment = commentReport(run(results, { notRun, baselineSize: { before: 3, after: 1 } }));
  expect(comment.split('\n').filter(Boolean)).toEqual([
    '## ❌ verigraph: Failed: 3 checks (2 failed, 1 not run)',
    '### What was weakened (1)',
    '- `a.md:3` A test was emptied. (`rule`)',
    '### Errors (2)',
    '**`cart, @shop/cart`**',
    '- `a.md:3` It broke. (`rule`)',
    '**`till, @shop/till`**',
    '- `a.md:5` It broke. (`rule`)',
    'Baseline: 0 new, 1 known, 0 fixed. The change shrinks the baseline from 3 to 1 entry.',
    '### Not checked (2)',
    '- `gate:results` was not run: it has no stored result',
    '- `a.md:3` It cannot load. (`rule`)',
  ]);
  expect(markdownReport(run(results))).toContain('| ❌ | cart | 1 | 0 | 1 |');
});
