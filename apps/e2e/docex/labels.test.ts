import { cpSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { docex } from '../../api/docex.ts';
import { folder } from '../../../libs/test-support/folder.ts';
import { PROJECT_ROOT } from '../support/cli.ts';
import { bash, check, checkParts, fence, output } from './documents.ts';

test.each([
  ['no label', [fence('yaml', 'a: 1'), fence('', 'text')], ['unlabelled', 'unlabelled']],
  [
    'no owner',
    [fence('js illustrative', '1'), fence('js illustrative owner=', '1')],
    ['missing-owner', 'missing-owner'],
  ],
  ['an owner that is only a sign', [fence('js illustrative owner=@', '1')], ['missing-owner']],
  ['a timeout in words', [fence('sh runnable timeout=long', 'true')], ['bad-option']],
  ['a timeout of zero', [fence('sh runnable timeout=0', 'true')], ['bad-option']],
  ['a misspelt timeout', [fence('sh runnable timout=9', 'true')], ['bad-option']],
  ['an exit code out of range', [fence('sh runnable exit=256', 'true')], ['bad-option']],
  ['two labels', [fence('sh runnable illustrative', 'true')], ['bad-option']],
  ['an unknown way to match', [bash('echo a'), fence('output match=regex', 'a')], ['pass', 'bad-option']],
  ['nothing to look for', [bash('echo a'), fence('output match=contains', ' ')], ['pass', 'bad-option']],
  ['only a wildcard', [bash('echo a'), fence('output match=wildcard', '...')], ['pass', 'bad-option']],
  ['a transcript of wildcards', [fence('console runnable match=wildcard', '$ echo a', '...')], ['bad-option']],
  ['a transcript with nothing to look for', [fence('console runnable match=contains', '$ echo a')], ['bad-option']],
  ['an exit code on the output', [bash('echo a'), fence('output exit=1', 'a')], ['pass', 'bad-option']],
  ['an output with no example', [output('a')], ['orphan-output']],
  ['a second output', [bash('echo a'), output('a'), output('b')], ['pass', 'orphan-output']],
  ['a transcript with no prompt', [fence('console runnable', 'echo a')], ['bad-option']],
  ['a bad option, without blaming its output', [fence('sh runnable exit=x', 'true'), output('a')], ['bad-option']],
  ['a violation beside a failure', [bash('false'), fence('sh', 'true')], ['nonzero-exit', 'unlabelled']],
])('exits 2 for %s', async (_, parts, statuses) => {
  expect(await checkParts(...parts)).toMatchObject({ statuses, exitCode: 2 });
});

test('a language with no runner is a failed example', async () => {
  const result = await checkParts(fence('fortran runnable', 'END'), output('a'), fence('runnable', 'true'));
  expect(result).toMatchObject({ statuses: ['unsupported-language', 'unsupported-language'], exitCode: 1 });
});

test('labels work in braces and in comments', async () => {
  const { statuses } = await checkParts(
    fence('{ .sh .runnable title="no output here" }', 'echo a'),
    fence('{ .text .output }', 'b'),
    '<!-- docex: runnable exit=3 -->',
    fence('sh', 'echo a; exit 3'),
    '{/* docex: output */}',
    fence('', 'a'),
  );
  expect(statuses).toEqual(['output-mismatch', 'pass']);
});

test('a near miss gets a suggestion, and neither it nor an illustration is run', async () => {
  const { rows, statuses } = await checkParts(
    fence('bash runable', 'touch ran'),
    fence('bash illustrative owner=@docs', 'touch ran'),
    bash('test ! -e ran'),
  );
  expect(statuses).toEqual(['unlabelled', 'illustrative', 'pass']);
  expect(rows[0].advice).toContain('"runnable"');
});

test('an output belongs to the nearest example above it, and the summary counts the others apart', async () => {
  const { statuses, run } = await checkParts(bash('echo a'), bash('echo b'), output('b'));
  expect(statuses).toEqual(['pass', 'pass']);
  expect(run.results[0].examined).toMatchObject({ 'results compared': 1, 'fences only run': 1 });
});

test('default owners go by path, and the last match wins', async () => {
  const page = fence('json illustrative', '{}');
  const project = folder({
    'verigraph.json': { docex: { owners: { docs: '@docs', 'docs/api/**': '@api' } } },
    'README.md': page,
    'docs/a.md': page,
    'docs/api/b.md': page,
  });
  const { rows } = await check(project);
  expect(rows.map((row) => /@\w+/.exec(row.message)?.[0] ?? row.status)).toEqual(['missing-owner', '@docs', '@api']);
});

test('a fence that swallows a runnable one is an error', async () => {
  const { warnings, statuses } = await checkParts('```text illustrative owner=@docs\nnever closed\n', bash('false'));
  expect(warnings).toMatchObject([{ id: 'unclosed-fence', line: 1 }]);
  expect(statuses).toEqual(['illustrative', 'unparsed-fence']);
});

test('diagrams and directives need no label, but code in braces does', async () => {
  const { statuses } = await checkParts(
    ...['mermaid', 'math', '{toctree}', '{eval-rst}', '{python}'].map((info) => fence(info, 'a')),
  );
  expect(statuses).toEqual([...Array(4).fill('markup'), 'unlabelled']);
});

test('the configuration labels fences by path, language and text, and a label on the fence wins', async () => {
  const labels = [
    { label: 'illustrative owner=@docs' },
    { files: ['guide'], language: 'shell', containing: 'exit', label: 'runnable exit=3' },
  ];
  const page = fence('bash', 'exit 3') + fence('bash', 'make') + fence('bash exit=4', 'exit 4') + bash('exit 3');
  const project = folder({
    'verigraph.json': { docex: { labels } },
    'README.md': fence('bash', 'exit 3'),
    'guide/a.md': page,
  });
  expect((await check(project)).statuses).toEqual(['illustrative', 'pass', 'illustrative', 'pass', 'nonzero-exit']);
});

test.each([
  ['json', '{ "a": 1 }', '{ "a": 1, }'],
  ['jsonc', '{ "a": 1, } // b', '{ a: 1 }'],
  ['yml', 'a: 1\n---\nb: 2', 'a: 1\na: 2'],
  ['toml', 'a = 1', 'a = '],
  ['js', '{ a: <b />, c: 2 }', 'const a = ;'],
  ['typescript', 'explode<T>(await a);', 'delay(ms, options?);'],
  ['console', '$ exit 1\n(', '$ echo "a'],
  ['python', 'explode(a)', 'a = ) 1'],
])('a %s fence can be parsed without being run', async (language, right, wrong) => {
  const { statuses, run } = await checkParts(fence(`${language} parses`, right), fence(`${language} parses`, wrong));
  expect(statuses).toEqual(['parsed', 'syntax-error']);
  expect(run.results[0].examined).toMatchObject({ 'examples run': 0, 'fences only parsed or type-checked': 2 });
});

test("fences are type-checked by the project's TypeScript, with the names of earlier ones", async () => {
  const typed = (...lines) => fence('ts typechecks', ...lines);
  const project = folder({
    'package.json': { name: 'tiny', exports: './index.ts' },
    'index.ts': 'export const triple = (n: number) => n * 3;',
    'README.md': [
      typed("import { triple } from 'tiny';", 'interface Cart { total: number }', 'const six = await triple(2);'),
      typed('const cart: Cart = { total: triple(six) };', 'throw cart;'),
      typed('const six = "6";', 'triple(six);'),
      typed('triple(…);'),
    ].join(''),
  });
  await expect(check(project)).resolves.toMatchObject({
    rows: [{ message: expect.stringContaining('not installed') }],
  });
  mkdirSync(project.path('node_modules'));
  cpSync(join(PROJECT_ROOT, 'node_modules/typescript'), project.path('node_modules/typescript'), { recursive: true });
  expect((await check(project)).rows).toMatchObject([
    { status: 'typechecked' },
    { status: 'typechecked' },
    { status: 'type-error', line: 12, message: expect.stringContaining('TS2345') },
    { status: 'syntax-error' },
  ]);
});

test('a directive is told to take its label from a comment, which then counts', async () => {
  const directive = fence('{code-block} python', 'pass');
  const project = folder({
    'README.md': directive,
    'docs/a.md': `<!-- docex: illustrative owner=@docs -->\n${directive}`,
  });
  const { report } = await docex({ root: project.root });
  expect(report.results).toMatchObject([
    { status: 'unlabelled', advice: expect.stringContaining('<!-- docex: illustrative') },
    { status: 'illustrative' },
  ]);
});
