import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { processTable } from '../../../libs/runtime/process/process-table.ts';
import { verify } from '../../api/verify.ts';
import { verigraph, verigraphJson } from '../support/cli.ts';
import { folder, repository } from '../../../libs/test-support/folder.ts';
import { bash, check, fence, output } from './documents.ts';

const OFF = { env: { VERIGRAPH_SANDBOX: 'off' } };

test('a wrong example is shown with its file, line and both outputs, and --report holds the same', async () => {
  const project = repository({ 'docs/指南 (1).md': `# Title\n\n${bash('echo real')}${output('invented')}` });
  const { stdout, exitCode } = await verigraph(
    project.path('docs'),
    ['docex', '指南 (1).md', '--report', 'r.json'],
    OFF,
  );
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/docs\/指南 \(1\)\.md:3 .*\n.*\n.*-invented\n.*\+real/);
  expect(JSON.parse(project.read('docs/r.json'))).toMatchObject({
    tool: 'docex',
    summary: { error: 1 },
    results: [{ file: 'docs/指南 (1).md', line: 3, status: 'output-mismatch', expected: 'invented', actual: 'real' }],
  });
});

test('a run that cannot start replaces the last report', async () => {
  const project = folder({ 'r.json': { summary: { ok: 1, error: 0 } } });
  const { exitCode } = await verigraph(project, ['docex', '--report', 'r.json']);
  expect([exitCode, JSON.parse(project.read('r.json')).summary]).toMatchObject([2, { ok: 0, error: 1 }]);
});

test('the default documents are found in other letter case', async () => {
  const project = folder({ 'readme.md': bash('true'), 'docs/GUIDE.MD': bash('true') });
  const { json } = await verigraphJson(project, ['docex', '--list']);
  expect(json.results.map(({ file }) => file)).toEqual(['docs/GUIDE.MD', 'readme.md']);
});

test('--list names every fence and runs none', async () => {
  const project = folder();
  const page = bash(`touch ${project.path('ran')}`) + fence('output') + fence('C++ illustrative') + fence('js{1}');
  const { json, exitCode } = await verigraphJson(project.write({ 'site/a.md': page }), ['docex', '--list', 'site']);
  expect(json.results.map(({ line, language, label }) => [line, language, label])).toEqual([
    [1, 'bash', 'runnable'],
    [4, undefined, 'output'],
    [6, 'c++', 'illustrative'],
    [8, 'js', 'unlabelled'],
  ]);
  expect([exitCode, project.has('ran')]).toEqual([0, false]);
});

test('a document with no fences exits 0, but a missing one or none at all does not', async () => {
  const project = folder({ 'notes.md': 'Only words.' });
  expect((await check(project, { files: ['notes.md'] })).exitCode).toBe(0);
  expect(await check(project, { files: ['*.md', 'gone.md'] })).toMatchObject({
    exitCode: 2,
    rows: [{ file: 'gone.md' }],
  });
  await expect(check(project)).rejects.toThrow('No file matches README.md');
  await expect(check(project, { files: ['*.mdx'] })).rejects.toThrow('No Markdown file matches *.mdx');
});

test.each([
  ['over 10 MB', 'a\n'.repeat(5 * 1024 * 1024 + 1), 'limit of 10 MB'],
  ['not UTF-8', Buffer.from('caf\xe9', 'latin1'), 'not valid UTF-8'],
  ['nested too deeply', `${'> '.repeat(5000)}\`\`\``, 'limit of 100 levels'],
])('a document that is %s is refused', async (_, content, message) => {
  const { rows, exitCode } = await check(folder({ 'README.md': content }));
  expect([exitCode, rows[0].message]).toEqual([2, expect.stringContaining(message)]);
});

test('a baseline excuses old unlabelled fences, even when edited, but not one more', async () => {
  const project = repository({ 'README.md': fence('sh', 'make install') });
  await verigraph(project, ['baseline', 'init'], OFF);
  project.write({ 'README.md': `Moved down.\n\n${fence('sh', 'make install')}` });
  expect(await check(project)).toMatchObject({ exitCode: 0, rows: [{ status: 'unlabelled', level: 'info' }] });
  project.write({ 'README.md': fence('sh', 'make uninstall') });
  expect((await check(project)).exitCode).toBe(0);
  project.write({ 'README.md': fence('sh', 'make uninstall') + fence('sh', 'make') });
  expect((await check(project)).exitCode).toBe(2);
});

test.each([
  ['mermaid', 'mermaid: a'],
  ['{toctree}', 'toctree: a'],
])('an old baseline entry for a %s fence excuses no other fence', async (info, content) => {
  const project = repository({
    'README.md': fence(info, 'a'),
    '.verigraph/baseline/rules.txt': '# verigraph rules 1\nunlabelled\n',
    '.verigraph/baseline/docex/README.md.b3356305.txt': `# verigraph baseline 1\n# docex:README.md\nunlabelled\tREADME.md\t${content}\n`,
  });
  const { exitCode, run } = await check(project);
  expect([exitCode, run.results[0].fixed]).toMatchObject([0, [{ content }]]);
  project.write({ 'README.md': fence(info, 'a') + fence('sh', 'make') });
  expect((await check(project)).exitCode).toBe(2);
});

test('verify runs the documents in workers, and counts those that it left out', async () => {
  const page = bash('echo a') + output('a');
  const project = repository({
    'README.md': page + page,
    'docs/a.md': page,
    'HACKING.md': fence('sh', 'make'),
    'NEWS.md': 'Words.',
  });
  const { json, stderr } = await verigraphJson(project, ['verify', '--kind', 'docex'], OFF);
  expect([json.verdict, json.checks.length, stderr]).toEqual(['passed', 2, '']);
  expect(json.notes).toEqual([expect.stringContaining('1 Markdown file with fences (HACKING.md)')]);
});

test('a runnable fence runs in any file that is not a fixture or excluded, and is named when docex.files leaves it out', async () => {
  const broken = bash('false');
  const project = folder({
    'README.md': bash('true'),
    'packages/cart/README.md': broken,
    'indented.md': `Text\n\n    ${broken.replaceAll('\n', '\n    ')}`,
    'shown.md': `\`${fence('md', broken).trim()}\`\n\n<!--\n${broken}-->\n\nIt is runnable.`,
    'test/fixtures/a.md': broken,
    'drafts/a.md': broken,
    'verigraph.json': { docex: { exclude: ['drafts/'] } },
  });
  expect((await check(project)).rows.map(({ file, status }) => [file, status])).toEqual([
    ['README.md', 'pass'],
    ['indented.md', 'unparsed-fence'],
    ['packages/cart/README.md', 'nonzero-exit'],
  ]);
  project.write({ 'verigraph.json': { docex: { files: ['README.md', '!drafts', '!indented.md'] } } });
  const run = await verify({ root: project.root, kinds: ['docex'], sandbox: 'off', jobs: 0 });
  expect(run.notes[0]).toContain('1 Markdown file with runnable fences (packages/cart/README.md)');
});

test.each([
  { files: ['README.md', 'site'] },
  { overrides: [{ files: ['site/**'], session: true }] },
  { labels: [{ files: ['site'], label: 'runnable' }] },
])('a configured path that matches nothing is an error: %j', async (docex) => {
  const project = folder({ 'README.md': bash('true'), 'verigraph.json': { docex } });
  await expect(check(project)).rejects.toThrow(/"site.*" in docex\.\w+ matches no document/);
});

test('a document in which nothing is checked does not count as passed, and the last line says so', async () => {
  const project = folder({
    'README.md': `It is runnable.\n${fence('js illustrative owner=@docs', '1')}${fence('mermaid')}`,
  });
  const { stdout, exitCode } = await verigraph(project, ['docex']);
  expect([exitCode, stdout.split('\n').at(-1)]).toEqual([0, expect.stringContaining('No example was run')]);
  expect(stdout).toMatch(/docex: 1 with nothing to examine .*fences not checked: 1\)\nNote: No fence is labelled/);
});

test('Ctrl-C starts no further block, and leaves no process or folder', async () => {
  const [project, temporary] = [folder(), folder()];
  const waits = bash(`touch ${project.path('started')}`, `DOCEX_TEST_INTERRUPTED=${process.pid} sleep 300`);
  project.write({ 'README.md': waits + bash(`touch ${project.path('went-on')}`) });
  const running = verigraph(project, ['docex'], { env: { ...OFF.env, TMPDIR: temporary.root } });
  await expect.poll(() => project.has('started'), { timeout: 60_000 }).toBe(true);
  running.kill('SIGINT');
  expect((await running).exitCode).toBe(130);
  expect([project.has('went-on'), readdirSync(temporary.root)]).toEqual([false, []]);
  expect(processTable('DOCEX_TEST_INTERRUPTED').filter(({ variable }) => variable === String(process.pid))).toEqual([]);
});
