import { parse } from 'jsonc-parser';
import { format } from 'prettier';
import { expect, test } from 'vitest';
import { FolderWorkspace } from '../../../libs/repo/files/folder-workspace.ts';
import { makePlan } from '../../../plugins/nx/plan.ts';
import { init } from '../../api/index.ts';
import { verigraph, verigraphJson } from '../support/cli.ts';
import { RIGHT } from '../support/documents.ts';
import { folder, repository } from '../../../libs/test-support/folder.ts';
import { linkPackages, nx } from '../support/nx.ts';

test('init keeps what is there, and is safe to repeat', async () => {
  const nxJson =
    '{\r\n\t// Ours.\r\n\t"plugins": ["other"],\r\n\t"targetDefaults": { "build": { "cache": true } }\r\n}\r\n';
  const repo = repository({ 'nx.json': nxJson, '.gitignore': 'dist', 'verigraph.json': '{} // Mine.' });
  const { json } = await verigraphJson(repo, ['init', '--ci', 'github']);
  expect(json.results.flatMap((row) => row.file ?? [])).toEqual([
    '.gitignore',
    'nx.json',
    '.github/workflows/verigraph.yml',
  ]);
  expect(repo.read('.gitignore')).toBe('dist\n.verigraph/out/\n');
  expect(repo.read('nx.json')).toMatch(
    /\t\/\/ Ours\.\r\n[^]*"other", "verigraph"[^]*"cache": true[^]*"verigraph:verify"/,
  );

  repo.write({ '.github/workflows/verigraph.yml': '# Edited.\n' }).commit();
  expect((await verigraph(repo, ['init', '--ci', 'github'])).stdout).toContain('left as it is');
  expect(repo.git('status', '--porcelain')).toBe('');
});

test('a broken nx.json is refused before anything is written', async () => {
  const repo = repository({ 'nx.json': '{\n  "plugins": [,\n}' });
  expect(await verigraph(repo, ['init'])).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('nx.json:2') });
  expect(repo.git('status', '--porcelain')).toBe('');
});

test('only --nx sets Nx up', async () => {
  const repo = linkPackages(repository({ 'package.json': {}, '.gitignore': 'node_modules\n', 'README.md': RIGHT }));
  await verigraph(repo, ['init']);
  expect(repo.has('nx.json')).toBe(false);
  await verigraph(repo, ['init', '--nx']);
  repo.commit();
  expect(await nx(repo, ['run-many', '-t', 'docex'])).toMatchObject({
    exitCode: 0,
    ran: ['verigraph:docex:README.md:docex'],
  });
  expect(repo.git('status', '--porcelain')).toBe('');
});

test('the configuration names the schema only where a package.json will bring it', async () => {
  const [go, node] = [repository({ 'go.mod': 'module m\n' }), repository({ 'package.json': {} })];
  await Promise.all([verigraph(go, ['init']), verigraph(node, ['init'])]);
  expect([go, node].map((repo) => '$schema' in JSON.parse(repo.read('verigraph.json')))).toEqual([false, true]);
});

test('an Nx that is too old gets no plugin, and failing checks if it loads it anyway', async () => {
  const installed = { 'node_modules/nx/package.json': { version: '21.6.2' } };
  const repo = repository({ 'nx.json': '{}', 'package.json': {}, ...installed });
  expect((await verigraph(repo, ['init', '--ci', 'github'])).stdout).toContain('needs Nx 22 or later');
  expect(repo.read('nx.json')).toBe('{}');
  expect(repo.read('.github/workflows/verigraph.yml')).toContain('verigraph verify');
  const { checks } = await makePlan(new FolderWorkspace(repo.root), {});
  expect(new Set(checks.map(({ broken }) => broken.message))).toEqual(
    new Set(['The verigraph plugin needs Nx 22 or later, and this is Nx 21.6.2.']),
  );
});

test.each([
  '{}',
  '{\n  "targetDefaults": {\n    "build": { "dependsOn": ["^build"] }\n  }\n}\n',
  '{\n  "plugins": [\n    { "plugin": "@nx/vite/plugin", "options": { "testTargetName": "test" } }\n  ]\n}\n',
  '{\n  "plugins": ["@nx/vite/plugin", "@nx/eslint/plugin", "@nx/playwright/plugin"],\n  "cli": { "a": 1 }\n}\n',
  '{\n  "targetDefaults": {\n    "build": { "cache": true } // Ours.\n  }\n}\n',
])('an nx.json that passes the format check still does after init: %j', async (text) => {
  const formatted = (json) => format(json, { parser: 'json' });
  const repo = folder({ 'nx.json': await formatted(text) });
  await init({ root: repo.root });
  expect(repo.read('nx.json')).toBe(await formatted(repo.read('nx.json')));
  expect(parse(repo.read('nx.json'))).toMatchObject({
    targetDefaults: { 'verigraph:check': {}, 'verigraph:verify': {} },
  });
  expect(parse(repo.read('nx.json')).plugins.at(-1)).toBe('verigraph');
  for (const kept of text.match(/"build": .*?\}|\/\/ Ours\.|"cli": .*/g) ?? [])
    expect(repo.read('nx.json')).toContain(kept);
});

test("init puts the packages' READMEs in a new configuration, and only entries that match", async () => {
  const repo = repository({
    'package.json': { workspaces: ['packages/*', 'tools/cli'] },
    'README.md': '',
    ...Object.fromEntries(
      ['packages/a', 'packages/b', 'tools/cli'].flatMap((at) => [
        [`${at}/package.json`, { name: at }],
        [`${at}/README.md`, ''],
      ]),
    ),
    'tools/notes/README.md': '',
  });
  await init({ root: repo.root });
  expect(parse(repo.read('verigraph.json')).docex.files).toEqual([
    'README.md',
    'packages/*/README.md',
    'tools/cli/README.md',
  ]);
});

test('init tells an edit from a new file, and suggests a baseline only while there is none', async () => {
  const repo = repository({ '.gitignore': 'dist\n', 'README.md': RIGHT });
  expect((await verigraph(repo, ['init'])).stdout).toMatch(/Wrote verigraph\.json\.\nUpdated \.gitignore\.\nNext:/);
  await verigraph(repo, ['baseline', 'init']);
  const { stdout } = await verigraph(repo, ['init', '--ci', 'github']);
  expect(stdout).toContain('VERIGRAPH_PACKAGE');
  expect(stdout).not.toContain('baseline init');
});
