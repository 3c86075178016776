import { describe, expect, test } from 'vitest';
import { verigraph } from '../support/cli.ts';
import { RIGHT, example, unlabelled } from '../support/documents.ts';
import { OFFLINE_NX_JSON, nx } from '../support/nx.ts';
import { hostWorkspace, ofDocuments, task } from './host.ts';

const affected = (host, target) => nx(host, ['affected', '-t', target, '--base=main', '--skip-nx-cache']);

const CHANGES = [
  ['an edited document', { 'README.md': `${RIGHT}\nMore.\n` }, 'README.md', 0],
  ['a new document', { 'docs/[new].md': RIGHT }, /docs\/_new_\.md/, 0],
  ['a declared input', { 'data/name.txt': 'moon\n' }, 'docs/data.md', 1],
  ['the source of a documented program', { 'cli/src/main.mjs': "console.log('bye');\n" }, 'docs/cli.md', 1],
];

describe.each(['docex', 'verify'])('nx affected -t %s', (target) => {
  test.each(CHANGES)('runs only the document behind %s', async (_name, files, document, exitCode) => {
    const run = await affected(hostWorkspace().write(files), target);
    expect(
      ofDocuments(run.ran).filter((id) => id.endsWith(':docex')),
      run.all,
    ).toEqual([typeof document === 'string' ? task(document) : expect.stringMatching(document)]);
    if (target === 'docex' || exitCode === 1) expect(run.exitCode, run.all).toBe(exitCode);
  });
});

test("the host's projects, hashes and affected set are the same with the plugin as without it", async () => {
  const observe = async (host) => {
    await nx(host, ['run-many', '-t', 'build']);
    const hashes = JSON.parse(host.read('.nx/cache/run.json')).tasks.map((it) => `${it.taskId} ${it.hash}`);
    host.remove('site/guide.md');
    const projects = await nx(host, ['show', 'projects', '--affected', '--base=main', '--json']);
    const own = JSON.parse(projects.stdout).filter((name) => !name.startsWith('verigraph:'));
    return { hashes: hashes.sort(), own, built: (await affected(host, 'build')).ran };
  };
  // Nx hashes nx.json itself, so the plugin is switched off by taking its anchor away.
  const without = await observe(hostWorkspace().remove('verigraph.json').commit());
  expect(without).toMatchObject({ own: ['site'], built: ['site:build'] });
  expect(await observe(hostWorkspace())).toEqual(without);
});

test('a baselined document that was moved with git mv passes, and a new fence in it does not', async () => {
  const host = hostWorkspace({ 'README.md': RIGHT + unlabelled('old'), 'nx.json': OFFLINE_NX_JSON }).remove('docs');
  await verigraph(host, ['init']);
  expect((await verigraph(host, ['baseline', 'init'])).exitCode).toBe(0);
  host.commit().git('mv', 'README.md', 'site/moved.md');
  expect(await affected(host, 'docex')).toMatchObject({ exitCode: 0, ran: [task('site/moved.md')] });
  host.write({ 'site/moved.md': RIGHT + unlabelled('old', 'new') });
  expect((await affected(host, 'docex')).exitCode).toBe(1);
});

test('checks with an input that git cannot see are tagged', async () => {
  const host = hostWorkspace({
    'docs/variable.md': example('echo right', 'right', { env: ['REGION'] }),
    'docs/ignored.md': example('echo right', 'right', { inputs: ['dist'] }),
  });
  const { stdout } = await nx(host, ['show', 'projects', '-p', 'tag:verigraph:always', '--json']);
  expect(ofDocuments(JSON.parse(stdout)).sort()).toEqual([
    'verigraph:docex:docs/ignored.md',
    'verigraph:docex:docs/variable.md',
  ]);
});
