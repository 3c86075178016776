import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { REPORT_FORMATS } from '../../../libs/report/formats.ts';
import { narrowRun, renderReport, storedResults, verify } from '../../api/index.ts';
import { cleanEnv, verigraph, verigraphJson } from '../support/cli.ts';
import { example } from '../support/documents.ts';
import { repository } from '../../../libs/test-support/folder.ts';
import { nx, nxWorkspace } from '../support/nx.ts';

const statusesOf = ({ checks }) =>
  checks.filter(({ kind }) => kind === 'docex').map(({ id, status }) => `${id} ${status}`);

test('follows the files: nothing checked, passed, partial after an edit, then failed', async () => {
  const place = repository({ 'docs/a.md': example('echo a', 'a'), 'docs/b.md': example('echo b', 'b') });
  const report = async () => {
    const { exitCode, json } = await verigraphJson(place, ['report']);
    return [json.verdict, exitCode];
  };
  await verigraph(place, ['baseline', 'init']);
  expect(await report()).toEqual(['nothing-checked', 2]);
  await verigraph(place, ['verify']);
  expect(await report()).toEqual(['passed', 0]);

  place.write({ 'docs/b.md': example('echo wrong', 'b') });
  expect(await report()).toEqual(['partial', 2]);
  expect((await verigraph(place, ['report'])).stdout).toContain('Not run: docex:docs/b.md (its inputs changed');
  await verigraph(place, ['verify']);
  expect(await report()).toEqual(['failed', 1]);
  expect(await verigraph(place, ['report', '--exit-zero'])).toMatchObject({ exitCode: 0 });
});

test("holds Nx's cache hits beside its failures", async () => {
  const place = nxWorkspace({ 'docs/a.md': example('echo a', 'a'), 'docs/b.md': example('echo wrong', 'b') });
  await nx(place, ['run-many', '-t', 'docex']);
  place.remove('.verigraph/out');
  expect((await nx(place, ['run-many', '-t', 'docex'])).cached).toHaveLength(1);
  const { json } = await verigraphJson(place, ['report']);
  expect(statusesOf(json)).toEqual(['docex:docs/a.md passed', 'docex:docs/b.md failed']);
});

test("a real file name and a real command's output reach every format as text", async () => {
  const name = 'docs/<b>|::error::,文.md';
  const place = repository({ [name]: example(`printf '::error::x\\n<script>|\\033[31m\\n'`, 'quiet') });
  await verigraph(place, ['verify']);
  const run = await storedResults({ root: place.root, env: cleanEnv() });
  for (const format of REPORT_FORMATS) {
    const report = await renderReport(run, format);
    expect(report, format).toContain('::error::x');
    expect(report, format).not.toMatch(/^\s*::error::/m);
    if (format === 'html' || format === 'junit') expect(report).toContain('docs/&#60;b&#62;|::error::,文.md');
  }
});

test('a report on a change, a project or an owner keeps what concerns it, with paths from the top of git', async () => {
  const hatch = (name) => `export let ${name}: any;
`;
  const repo = repository({
    '.github/CODEOWNERS': '/shop/cart/ @shop/cart\n',
    'shop/verigraph.json': {},
    'shop/cart/project.json': { name: 'cart' },
    'shop/cart/a.ts': hatch('old'),
    'shop/till/a.ts': hatch('moved'),
  });
  repo.git('mv', 'shop/till/a.ts', 'shop/till/b.ts');
  repo.write({ 'shop/cart/a.ts': hatch('old') + hatch('added'), 'shop/new.ts': hatch('untracked') });
  const run = await verify({ root: repo.path('shop'), kinds: ['doctor'], jobs: 0, env: cleanEnv() });
  const annotated = async (options) =>
    (await renderReport(await narrowRun(run, options), 'github')).match(
      /(?<=^::warning file=).*?line=\d+(?=,title=any-type)/gm,
    );

  expect(await annotated({})).toContain('shop/cart/a.ts,line=1');
  expect(await annotated({ base: 'main' })).toEqual(['shop/cart/a.ts,line=2', 'shop/new.ts,line=1']);
  for (const audience of [{ project: 'cart' }, { owner: '@shop/cart' }])
    expect(await annotated(audience)).toEqual(['shop/cart/a.ts,line=1', 'shop/cart/a.ts,line=2']);
  await expect(narrowRun(run, { project: 'kart' })).rejects.toThrow('no project called "kart"');
  await expect(narrowRun(run, { owner: 'cart' })).rejects.toThrow('gives no file');
  expect(await renderReport(run, 'sarif')).toContain('"uri": "shop/new.ts"');
});

test('--out makes its folder, and keeps stdout and colours out of it', async () => {
  const place = repository({ 'docs/a.md': example('echo wrong', 'a') });
  await verigraph(place, ['verify']);
  const flags = ['report', '--out', '../.verigraph/out/new/report.txt'];
  const { stdout, stderr, exitCode } = await verigraph(place.path('docs'), flags, { env: { FORCE_COLOR: '1' } });
  expect({ stdout, exitCode }).toEqual({ stdout: '', exitCode: 1 });
  expect(stderr).toContain('Failed:');
  expect(place.read('.verigraph/out/new/report.txt')).toContain('✖ docs/a.md:1');
});

test('what keeps a report from being written exits 2, even with --exit-zero', async () => {
  const place = repository();
  execFileSync('mkfifo', [place.path('pipe')]);
  const refusal = async (...flags) => {
    const { exitCode, stderr } = await verigraph(place, ['report', '--exit-zero', ...flags]);
    return exitCode === 2 && stderr;
  };
  expect(await refusal('--format', 'pdf')).toContain('markdown, comment, sarif');
  expect(await refusal('--out', 'pipe')).toContain('not a regular file');
  expect(statSync(place.path('pipe')).isFIFO()).toBe(true);
  place.write({ 'verigraph.json': '{\n"docx": {}}' });
  expect(await refusal()).toContain('verigraph.json:2');
});
