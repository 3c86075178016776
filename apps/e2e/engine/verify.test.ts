import { Ajv } from 'ajv';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { processTable } from '../../../libs/runtime/process/process-table.ts';
import { storedResults } from '../../api/index.ts';
import { PROJECT_ROOT, verigraph, verigraphJson } from '../support/cli.ts';
import { RIGHT, WRONG, example, unlabelled } from '../support/documents.ts';
import { folder, repository } from '../../../libs/test-support/folder.ts';

const DOCEX = ['verify', '--kind', 'docex'];

describe('verigraph verify', () => {
  test('leads with what failed, and ends with what was and was not examined', async () => {
    const repo = folder({ 'README.md': RIGHT, 'docs/a.md': WRONG, 'notes/b.md': unlabelled('x') });
    const { exitCode, stdout } = await verigraph(repo, ['verify', '--kind', 'docex,gate']);
    expect(exitCode).toBe(1);
    expect(stdout).toMatch(/^✖ docs\/a\.md:1[^]*documents: 2[^]*gate: does not apply[^]*left out 1 Markdown file/);
    expect(stdout).toMatch(/Failed: 2 checks \(1 passed, 1 failed\)$/);
  });

  test('does not ask for changelogs or fixtures to be checked', async () => {
    const others = ['notes/b.md', 'CHANGELOG.md', 'cart/History.md', 'test/fixtures/page.md'];
    const repo = folder({ 'README.md': RIGHT, ...Object.fromEntries(others.map((file) => [file, unlabelled('x')])) });
    expect((await verigraph(repo, DOCEX)).stdout).toContain('left out 1 Markdown file with fences (notes/b.md)');
  });

  test('a first run gives a shared remedy once, counts the rest, and points at the baseline', async () => {
    const fences = Array.from({ length: 30 }, (_, index) => unlabelled(`x${index}`)).join('\n');
    const repo = folder({ 'README.md': fences, 'docs/a.md': WRONG });
    const { stdout } = await verigraph(repo, DOCEX);
    expect(stdout.match(/After the language/g)).toHaveLength(1);
    expect(stdout).toMatch(/5 more of \[unlabelled\][^]*output-mismatch[^]*baseline init` records 30 findings/);
    await verigraph(repo, ['baseline', 'init']);
    expect((await verigraph(repo, DOCEX)).stdout).not.toContain('baseline init');
  });

  test('says so when the documents pass with no example to run', async () => {
    const repo = folder({ 'README.md': '```sh illustrative owner=@docs\nls\n```\n' });
    expect((await verigraph(repo, DOCEX)).stdout).toContain('No example was run');
    expect((await verigraph(repo.write({ 'docs/a.md': RIGHT }), DOCEX)).stdout).not.toContain('No example was run');
  });

  test('a run that examined nothing does not pass', async () => {
    const { exitCode, json } = await verigraphJson(folder({ 'notes.md': '# Notes\n' }), DOCEX);
    expect([exitCode, json.verdict]).toEqual([2, 'nothing-checked']);
  });

  test('a check that cannot run fails alone', async () => {
    const repo = folder({ 'README.md': Buffer.from([0xff]), 'docs/a.md': RIGHT });
    const { exitCode, json } = await verigraphJson(repo, DOCEX);
    expect([exitCode, ...json.checks.map((check) => check.status)]).toEqual([2, 'could-not-run', 'passed']);
  });

  test('NO_COLOR wins over FORCE_COLOR', async () => {
    const run = (env) => verigraph(folder({ 'README.md': WRONG }), DOCEX, { env });
    expect((await run({ FORCE_COLOR: '1' })).stdout).toContain('\u001B[');
    expect((await run({ FORCE_COLOR: '1', NO_COLOR: '1' })).stdout).not.toContain('\u001B[');
  });

  test('a stored result counts only while its inputs stay as they were', async () => {
    const repo = repository({ 'README.md': RIGHT, 'docs/a.md': RIGHT, 'docs/gone.md': RIGHT });
    await verigraph(repo, DOCEX);
    const run = await storedResults({ root: repo.write({ 'README.md': WRONG }).remove('docs/gone.md').root });
    expect(run.results.map((result) => result.check)).toEqual(['docex:docs/a.md']);
    expect(run.notRun).toContainEqual({ check: 'docex:README.md', reason: 'its inputs changed after it ran' });
  });

  test('a check that reads the date names it as a cause of an outdated result', async () => {
    const repo = repository({ 'a.test.js': "it('adds', () => {});\n" });
    await verigraph(repo, ['verify', '--kind', 'doctor']);
    const { notRun } = await storedResults({ root: repo.write({ 'a.test.js': "it('sums', () => {});\n" }).root });
    expect(notRun).toContainEqual({ check: 'doctor:stage-5', reason: expect.stringContaining('UTC date') });
  });

  test('two runs at once leave whole results, with no absolute path', async () => {
    const repo = repository(Object.fromEntries([...'abcdefgh'].map((name) => [`docs/${name}.md`, RIGHT])));
    await Promise.all([verigraph(repo, ['verify']), verigraph(repo, ['verify'])]);
    const { results, notRun } = await storedResults({ root: repo.root });
    expect(notRun).toEqual([]);
    expect(readdirSync(repo.path('.verigraph/out/results'))).toHaveLength(results.length);
    expect(JSON.stringify(results)).not.toContain(repo.root);
  });
});

test.each([
  ['SIGINT', { exitCode: 130 }],
  ['SIGKILL', { signal: 'SIGKILL' }],
])('%s leaves no process or temporary folder behind', async (signal, ending) => {
  const [temporary, marks] = [folder(), folder()];
  const script = `sleep 600 & echo $$ $! > '${marks.path('draft')}'; mv '${marks.path('draft')}' '${marks.path('ids')}'; wait`;
  const repo = folder({ 'README.md': example(script, ''), 'verigraph.json': { docex: { sandbox: 'off' } } });
  const run = verigraph(repo, DOCEX, { env: { TMPDIR: temporary.root } });
  await expect.poll(() => marks.has('ids'), { timeout: 60_000 }).toBe(true);
  run.kill(signal);
  expect(await run).toMatchObject(ending);
  const ids = marks.read('ids').trim().split(' ').map(Number);
  const leftOver = () => [
    ...processTable('NONE').filter(({ pid }) => ids.includes(pid)),
    ...readdirSync(temporary.root),
  ];
  await expect.poll(leftOver, { timeout: 60_000 }).toEqual([]);
});

describe('verigraph.json', () => {
  test.each([
    ['{\n  "docex": {\n    "file": []\n  }\n}', /verigraph\.json:3 +Unknown key "docex\.file"[^]*Did you mean "files"/],
    ['{\n  "docex": { "session": "yes" }\n}', /verigraph\.json:2 +"docex\.session" is not valid/],
    ['{\n  "docex": {\n', /verigraph\.json:3 +This is not valid JSON/],
    ['{ "version": 2 }', /upgrade verigraph/],
    ['', /not valid JSON/],
    ['['.repeat(200_000), /nested too deeply/],
  ])('mistake %# names its place and cause', async (text, message) => {
    const { exitCode, stderr } = await verigraph(folder({ 'verigraph.json': text, 'README.md': RIGHT }), DOCEX);
    expect([exitCode, stderr]).toEqual([2, expect.stringMatching(message)]);
  });

  test('may hold comments, and be saved as UTF-16', async () => {
    const text = '\uFEFF// Ours.\r\n{ "docex": { "files": ["说明.md",] } }';
    const repo = folder({ 'verigraph.json': Buffer.from(text, 'utf16le'), '说明.md': RIGHT, 'README.md': WRONG });
    expect((await verigraph(repo, DOCEX)).exitCode).toBe(0);
  });

  test('has a shipped schema that agrees with the reader', () => {
    const schema = JSON.parse(readFileSync(join(PROJECT_ROOT, 'dist/schema.json'), 'utf8'));
    const isValid = new Ajv({ strict: false }).compile(schema);
    expect([{}, { docex: { files: ['a.md'] } }, { docx: {} }].map((it) => isValid(it))).toEqual([true, true, false]);
  });
});
