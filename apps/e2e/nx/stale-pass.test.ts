import { chmodSync, cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PROJECT_ROOT } from '../support/cli.ts';
import { RIGHT, WRONG, example } from '../support/documents.ts';
import { folder } from '../../../libs/test-support/folder.ts';
import { nx, nxWorkspace } from '../support/nx.ts';
import { needProgram } from '../../../libs/test-support/programs.ts';
import { hostWorkspace, task } from './host.ts';

const docex = (host, env = {}) => nx(host, ['run-many', '-t', 'docex'], { env });
const reads = (path, needs = { inputs: [path] }) => example(`cat '${path}'`, 'right', needs);
const IGNORE = 'node_modules\n.nx\n.verigraph/out\nhidden\n';

/** Caches a pass, makes the change, and expects the failure that a fresh run gives. */
async function expectNoStalePass(host, change, { before = {}, after = before } = {}) {
  const first = await docex(host, before);
  expect(first.exitCode, first.all).toBe(0);
  expect(await docex(host, before)).toMatchObject({ exitCode: 0, ran: [] });
  change(host);
  const { exitCode, all } = await docex(host, after);
  expect(exitCode, all).toBe(1);
  expect(all).not.toContain('could not run');
}

const spoil = (path) => (host) => host.write({ [path]: 'wrong\n' });

test('an input that git ignores', async () => {
  const host = nxWorkspace({ '.gitignore': IGNORE, 'hidden/a': 'right\n', 'README.md': reads('hidden/a') });
  await expectNoStalePass(host, spoil('hidden/a'));
});

test('a document that .nxignore hides', async () => {
  const host = nxWorkspace({ '.nxignore': 'docs\n', 'docs/a.md': RIGHT });
  await expectNoStalePass(host, () => host.write({ 'docs/a.md': WRONG }));
});

test('an input under a linked folder', async () => {
  const host = nxWorkspace({ 'real/a': 'right\n', 'README.md': reads('link/a', { inputs: ['link'] }) });
  symlinkSync('real', host.path('link'));
  await expectNoStalePass(host, spoil('real/a'));
});

test('a document that is tracked and matches .gitignore', async () => {
  const host = nxWorkspace({ 'docs/a.md': RIGHT }).write({ '.gitignore': `${IGNORE}docs\n` });
  await expectNoStalePass(host, () => host.write({ 'docs/a.md': WRONG }));
});

test('the target of a linked document', async () => {
  const host = nxWorkspace({ 'real/a.md': RIGHT });
  symlinkSync('real/a.md', host.path('README.md'));
  await expectNoStalePass(host, () => host.write({ 'real/a.md': WRONG }));
});

test('the mode of an input', async () => {
  const host = nxWorkspace({
    tool: '#!/bin/sh\necho right\n',
    'README.md': example('./tool', 'right', { inputs: ['tool'] }),
  });
  chmodSync(host.path('tool'), 0o755);
  await expectNoStalePass(host, () => chmodSync(host.path('tool'), 0o644));
});

test('an input outside the repository is refused', async () => {
  const { exitCode, all } = await docex(
    nxWorkspace({ 'README.md': example('echo right', 'right', { inputs: ['../x'] }) }),
  );
  expect(exitCode).toBe(1);
  expect(all).toMatch(/README\.md:2.*inputs/);
});

test('names that hold glob characters', async () => {
  const host = nxWorkspace({
    'docs/(group)/[id].md': RIGHT,
    'data/[x]/a': 'right\n',
    'README.md': reads('data/[x]/a'),
  });
  await expectNoStalePass(host, spoil('data/[x]/a'));
  await expectNoStalePass(host.write({ 'data/[x]/a': 'right\n' }), () => host.write({ 'docs/(group)/[id].md': WRONG }));
});

test.each(['README.md', 'data/a'])('%s, edited after Nx hashed it', async (path) => {
  const host = nxWorkspace({ 'data/a': 'right\n', 'verigraph.json': { docex: { sandbox: 'off' } } });
  const edit = `echo >> '${host.path(path)}'; echo right`;
  const files = { 'README.md': example(edit, 'right', { inputs: ['data'] }), 'data/a': 'right\n' };
  for (const attempt of ['first', 'second']) {
    const { exitCode, all } = await docex(host.write(files));
    expect(exitCode, attempt).toBe(1);
    expect(all).toContain(`${path}  An input of docex:README.md changed during the run`);
  }
});

test('an input that is written again, unchanged, during the run is no alarm', async () => {
  const host = nxWorkspace({ 'data/a': 'right\n', 'verigraph.json': { docex: { sandbox: 'off' } } });
  host.write({ 'README.md': example(`echo right | tee '${host.path('data/a')}'`, 'right', { inputs: ['data'] }) });
  expect((await docex(host)).exitCode).toBe(0);
});

test.each([
  ['changed its version', 'echo "bash 99"'],
  ['cannot tell its version', 'exit 3'],
])('an interpreter that %s', async (_name, onVersion) => {
  const tools = folder({ 'bin/bash': `#!/bin/sh\n[ "$1" = --version ] && { ${onVersion}; exit; }\necho wrong\n` });
  chmodSync(tools.path('bin/bash'), 0o755);
  const host = nxWorkspace({ 'README.md': RIGHT, 'verigraph.json': { docex: { sandbox: 'off' } } });
  await expectNoStalePass(host, () => undefined, { after: { PATH: `${tools.path('bin')}:${process.env.PATH}` } });
});

test('a declared variable that goes from unset to empty', async () => {
  const host = nxWorkspace({ 'README.md': example('echo "${REGION-right}."', 'right.', { env: ['REGION'] }) });
  await expectNoStalePass(host, () => undefined, { after: { REGION: '' } });
});

test('a variable that is not declared is not seen', async () => {
  const host = nxWorkspace({ 'README.md': example('echo "${REGION-right}"', 'right') });
  expect((await docex(host, { REGION: 'wrong' })).exitCode).toBe(0);
});

test('a file that is not declared is not seen', async (context) => {
  needProgram(context, 'bwrap');
  const host = nxWorkspace({ a: 'right\n' });
  for (const path of ['a', host.path('a')]) {
    expect((await docex(host.write({ 'README.md': reads(path, {}) }))).exitCode).toBe(1);
  }
});

test('a package that the lockfile upgrades', async () => {
  const installed = (version, says) => ({
    'package-lock.json': { lockfileVersion: 3, packages: { '': {}, 'node_modules/says': { version } } },
    'node_modules/says/package.json': { name: 'says', version },
    'node_modules/says/index.js': `console.log('${says}');\n`,
  });
  const host = nxWorkspace({
    ...installed('1.0.0', 'right'),
    'README.md': example('node -e \'require("says")\'', 'right'),
  });
  await expectNoStalePass(host, () => host.write(installed('2.0.0', 'wrong')));
});

test('another build of verigraph', async () => {
  const host = nxWorkspace({ 'README.md': RIGHT }).remove('node_modules/verigraph');
  mkdirSync(host.path('node_modules/verigraph'));
  for (const part of ['package.json', 'dist', 'plugins', 'probes'])
    cpSync(join(PROJECT_ROOT, part), host.path('node_modules/verigraph', part), { recursive: true });
  symlinkSync(join(PROJECT_ROOT, 'node_modules'), host.path('node_modules/verigraph/node_modules'));
  expect((await docex(host)).exitCode).toBe(0);
  host.write({ 'node_modules/verigraph/dist/build-id.txt': 'another' });
  expect(await docex(host)).toMatchObject({ exitCode: 0, ran: [task('README.md')] });
});

test('a negation that matches the document itself', async () => {
  const needs = { inputs: ['docs', '!**/*.md'] };
  const host = nxWorkspace({ 'docs/a': 'right\n', 'docs/a.md': reads('docs/a', needs) });
  await expectNoStalePass(host, () => host.write({ 'docs/a.md': example('echo wrong', 'right', needs) }));
});

test("the output of the host's target", async () => {
  await expectNoStalePass(hostWorkspace(), (host) => host.write({ 'cli/src/main.mjs': "console.log('bye');\n" }));
});

test('the sandbox mode', async () => {
  const host = nxWorkspace({ 'README.md': example('echo right', 'right', { network: true }) });
  expect((await docex(host)).exitCode).toBe(0);
  expect((await docex(host, { VERIGRAPH_UNTRUSTED: '1' })).exitCode).toBe(1);
});
