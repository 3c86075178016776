import { expect, test } from 'vitest';
import { docex } from '../../api/docex.ts';
import { folder } from '../../../libs/test-support/folder.ts';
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
  expect(run.results[0].examined).toMatchObject({ 'with output compared': 1, 'with exit code only': 1 });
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

test('a fence that swallows the next one draws a warning', async () => {
  const { warnings } = await checkParts('```text illustrative owner=@docs\nnever closed\n', bash('false'));
  expect(warnings).toMatchObject([{ id: 'unclosed-fence', line: 1 }]);
});

test('a directive is told to take its label from a comment, which then counts', async () => {
  const directive = fence('{versionadded} 8.2', 'The flag.');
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
