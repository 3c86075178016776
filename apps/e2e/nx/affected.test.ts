import { symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { initBaseline, storedResults } from '../../api/index.ts';
import { cleanEnv } from '../support/cli.ts';
import { RIGHT, example, unlabelled } from '../support/documents.ts';
import { nx, sharedStory } from '../support/nx.ts';
import { hostWorkspace, nxWithReport, ofDocuments, task } from './host.ts';

const affected = (host, target) => nxWithReport(host, ['affected', '-t', target, '--base=main', '--skip-nx-cache']);
const NEGATING = { inputs: ['docs/own', '!**/*.md'] };
const NO_EXAMPLE = '```sh illustrative owner=@docs\nls\n```\n';

describe('nx affected', () => {
  const CHANGES = [
    ['an edited document', { 'README.md': `${RIGHT}\nMore.\n` }, 'README.md', 'passed'],
    ['a new document', { 'docs/[new].md': RIGHT }, 'docs/[new].md', 'passed'],
    ['a declared input', { 'data/name.txt': 'moon\n' }, 'docs/data.md', 'failed'],
    ['the source of a documented program', { 'cli/src/main.mjs': "console.log('bye');\n" }, 'docs/cli.md', 'failed'],
    ['the target of a link to a link', { 'real/word.txt': 'wrong\n' }, 'docs/link.md', 'failed'],
    [
      'an edit that its own negation matches',
      { 'docs/own/a.md': example('echo wrong', 'right', NEGATING) },
      'docs/own/a.md',
      'failed',
    ],
  ];

  const runs = sharedStory(async (host) => {
    hostWorkspace(
      {
        '.nxignore': 'docs/unlisted\n',
        'real/word.txt': 'right\n',
        'examples/keep': '',
        'docs/link.md': example('cat examples/word.txt', 'right', { inputs: ['examples'] }),
        'docs/own/data.txt': '',
        'docs/own/a.md': example('echo right', 'right', NEGATING),
        'docs/prose.md': NO_EXAMPLE,
        'docs/variable.md': example('echo right', 'right', { env: ['REGION'] }),
        'docs/ignored.md': example('echo right', 'right', { inputs: ['dist/site'] }),
        'docs/unlisted/a.md': RIGHT,
      },
      host,
    );
    symlinkSync('real', host.path('alias'));
    symlinkSync('../alias/word.txt', host.path('examples/word.txt'));
    const nothing = await affected(host.commit(), 'docex');
    const tagged = await nx(host, ['show', 'projects', '-p', 'tag:verigraph:always', '--json']);
    const lockfile = await affected(host.write({ 'tools/uv.lock': 'version = 1\n' }), 'docex');
    host.remove('tools').remove('.verigraph/out');
    for (const [, files] of CHANGES) host.write(files);
    const docex = await affected(host, 'docex');
    const stored = await storedResults({ root: host.root, env: cleanEnv() });
    const verify = await affected(host, 'verify');
    host.write({ 'site/guide.md': `${RIGHT}\nMore.\n` });
    const later = await storedResults({ root: host.root, env: cleanEnv() });
    return { nothing, tagged, lockfile, docex, verify, stored, later };
  });

  describe.each(['docex', 'verify'])('-t %s', (target) => {
    test.each(CHANGES)('runs the document behind %s', (_name, _files, document, status) => {
      expect(runs[target].status[`docex:${document}`], runs[target].all).toBe(status);
    });

    test('runs no other document', () => {
      expect(ofDocuments(runs[target].ran).filter((id) => id.endsWith(':docex'))).toHaveLength(CHANGES.length);
      expect(runs[target].exitCode).toBe(1);
    });
  });

  test('selects the documents that run examples when any lockfile changes', () => {
    expect(runs.lockfile.ran).toContain(task('site/guide.md'));
    expect(runs.lockfile.ran).not.toContain(task('docs/prose.md'));
  });

  test('tags the checks that it cannot select, and no others', () => {
    expect(ofDocuments(JSON.parse(runs.tagged.stdout)).sort()).toEqual([
      'verigraph:docex:docs/ignored.md',
      'verigraph:docex:docs/unlisted/a.md',
      'verigraph:docex:docs/variable.md',
    ]);
  });

  test('names those checks in its report and its summary, even when it runs nothing', () => {
    const { report, all } = runs.nothing;
    const reasons = Object.fromEntries(report.notRun.map(({ check, reason }) => [check, reason]));
    expect(reasons['docex:docs/variable.md']).toMatch(/REGION.*verigraph:always/);
    expect(reasons['docex:docs/unlisted/a.md']).toContain('docs/unlisted/a.md');
    expect(reasons['docex:README.md']).toBeUndefined();
    if (!process.env.TEST_NX_DAEMON) expect(all).toContain('docex:docs/variable.md');
  });

  test('a later report knows which checks were not affected, until their inputs change', () => {
    expect(runs.stored.notAffected).toEqual(['docex:docs/prose.md', 'docex:site/guide.md']);
    expect(runs.later.notAffected).not.toContain('docex:site/guide.md');
    expect(runs.later.notRun.map(({ check }) => check)).toContain('docex:site/guide.md');
  });
});

test('a document behind a failed build is not run, and is not called unaffected', async () => {
  const { exitCode, report } = await affected(hostWorkspace().remove('cli/src/main.mjs'), 'docex');
  expect(exitCode).toBe(1);
  expect(report.notRun).toContainEqual({ check: 'docex:docs/cli.md', reason: 'cli:build did not pass' });
});

test("the host's projects, hashes and affected set are the same with our checks as without them", async () => {
  const observe = async (host) => {
    await nx(host, ['run-many', '-t', 'build']);
    const hashes = JSON.parse(host.read('.nx/cache/run.json')).tasks.map((it) => `${it.taskId} ${it.hash}`);
    host.remove('site/guide.md');
    const projects = await nx(host, ['show', 'projects', '--affected', '--base=main', '--json']);
    const own = JSON.parse(projects.stdout).filter((name) => !name.startsWith('verigraph:'));
    return { hashes: hashes.sort(), own, built: (await affected(host, 'build')).ran };
  };
  // Nx hashes nx.json itself, so the checks are switched off by taking their configuration away.
  const without = await observe(hostWorkspace().remove('verigraph.json').commit());
  expect(without).toMatchObject({ own: ['site'], built: ['site:build'] });
  expect(await observe(hostWorkspace())).toEqual(without);
});

test('a baselined document that was moved with git mv passes, and a new fence in it does not', async () => {
  const host = hostWorkspace({ 'README.md': RIGHT + unlabelled('old') }).remove('docs');
  await initBaseline({ root: host.root, env: cleanEnv(), jobs: 0 });
  host.commit().git('mv', 'README.md', 'site/moved.md');
  expect(await affected(host, 'docex')).toMatchObject({ exitCode: 0, ran: [task('site/moved.md')] });
  host.write({ 'site/moved.md': RIGHT + unlabelled('old', 'new') });
  expect((await affected(host, 'docex')).exitCode).toBe(1);
});
