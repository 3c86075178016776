import { execaSync } from 'execa';
import { cpSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder } from '../../../libs/test-support/folder.ts';
import { PROJECT_ROOT, cleanEnv } from '../support/cli.ts';
import { RIGHT, example, unlabelled } from '../support/documents.ts';
import { nxWorkspace } from '../support/nx.ts';

const STORE = '.nx/workspace-data/verigraph-discovery.json';
const PRINT_PROJECTS = `
const { createNodes } = await import(process.argv[1]);
const [[, { projects }]] = await createNodes[1]([], undefined, { workspaceRoot: '.', nxJsonConfiguration: {} });
console.log(JSON.stringify(Object.values(projects).filter(({ name }) => name.startsWith('verigraph:docex:'))));
`;

/** The documents' projects, as JSON, from a new process that calls the plugin as Nx does. */
function inferred(host, { installed = PROJECT_ROOT, env = {} } = {}) {
  const args = ['--input-type=module', '-e', PRINT_PROJECTS, join(installed, 'dist/index.js')];
  return execaSync(process.execPath, args, { cwd: host.root, env: cleanEnv(env), extendEnv: false }).stdout;
}

function inferredAfresh(host) {
  return inferred(host, { env: { NX_WORKSPACE_DATA_DIRECTORY: folder().root } });
}

/** Plants a variable in the stored answers, which shows in the projects only if those answers are used. */
function plantVariable(host) {
  host.write({ [STORE]: host.read(STORE).replaceAll('"env":[]', '"env":["PLANTED"]') });
}

const FILES = {
  'package.json': { name: 'host', workspaces: ['packages/*'] },
  'README.md': example(`node -e "require('cart')"`, 'right', { inputs: ['data/a.txt'] }),
  'docs/plain.md': unlabelled('echo runnable'),
  'notes/other.md': unlabelled('echo runnable'),
  'data/a.txt': 'a\n',
  'data/b.txt': 'b\n',
};

test.each([
  ['a page outside the usual folders becomes runnable', { 'notes/other.md': RIGHT }, 'docex:notes/other.md'],
  ['the settings declare a variable', { 'verigraph.json': { docex: { env: ['API_BASE'] } } }, 'API_BASE'],
  [
    'the settings label a fence',
    { 'verigraph.json': { docex: { labels: [{ files: ['docs'], label: 'runnable' }], env: ['API_BASE'] } } },
    /docex:docs\/plain\.md.*API_BASE/,
  ],
  [
    'a package that a page imports joins the workspace',
    { 'packages/cart/package.json': { name: 'cart', main: 'index.js' }, 'packages/cart/index.js': '' },
    'packages/cart',
  ],
])('what was remembered gives way when %s', (_, change, sign) => {
  const host = nxWorkspace(FILES);
  expect(inferred(host)).not.toMatch(sign);
  host.write(change);
  const after = inferred(host);
  expect(after).toMatch(sign);
  expect(after).toBe(inferredAfresh(host));
});

test('an edit is seen even when it keeps the size and the time of the page', () => {
  const host = nxWorkspace(FILES);
  expect(inferred(host)).toContain('data/a.txt');
  const { atime, mtime } = statSync(host.path('README.md'));
  host.write({ 'README.md': FILES['README.md'].replace('a.txt', 'b.txt') });
  utimesSync(host.path('README.md'), atime, mtime);
  expect(inferred(host)).toContain('data/b.txt');
});

test('the same build uses the stored answers, and another build does not', () => {
  const host = nxWorkspace(FILES);
  const first = inferred(host);
  expect(inferred(host)).toBe(first);
  plantVariable(host);
  expect(inferred(host)).toContain('PLANTED');

  const upgraded = folder();
  const filter = (path) => !path.endsWith('grammars');
  for (const name of ['dist', 'package.json'])
    cpSync(join(PROJECT_ROOT, name), upgraded.path(name), { recursive: true, filter });
  symlinkSync(join(PROJECT_ROOT, 'node_modules'), upgraded.path('node_modules'));
  upgraded.write({ 'dist/build-id.txt': 'another build' });
  expect(inferred(host, { installed: upgraded.root })).toBe(first);
});

test.each([
  ['is cut short', { [STORE]: '{"' }],
  ['holds something else', { [STORE]: 'null' }],
  ['cannot be written', { [`${STORE}/in-the-way`]: '' }],
])('a store that %s changes nothing', (_, damage) => {
  const host = nxWorkspace({ ...FILES, ...damage });
  expect(inferred(host)).toBe(inferredAfresh(host));
});
