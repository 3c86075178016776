import { execa } from 'execa';
import { expect, test } from 'vitest';
import { createNodes } from '../../../plugins/nx/create-nodes.ts';
import { verigraph, verigraphJson } from '../support/cli.ts';
import { RIGHT } from '../support/documents.ts';
import { repository } from '../../../libs/test-support/folder.ts';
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
    /\t\/\/ Ours\.\r\n[^]*"other",\r\n\t\t"verigraph"[^]*"cache": true[^]*"verigraph:verify"/,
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

test.each(['19.6.2', '23.2.9'])('Nx %s gets no plugin, and a refusal if it loads it anyway', async (version) => {
  const repo = repository({ 'nx.json': '{}', 'package.json': {}, 'node_modules/nx/package.json': { version } });
  expect((await verigraph(repo, ['init', '--ci', 'github'])).stdout).toContain('needs Nx 23.3 or later');
  expect(repo.read('nx.json')).toBe('{}');
  expect(repo.read('.github/workflows/verigraph.yml')).toContain('verigraph verify');

  const [[, { projects }]] = await createNodes[1]([], {}, { workspaceRoot: repo.root });
  const [project, ...others] = Object.values(projects);
  expect(others).toEqual([]);
  expect(await execa(project.targets.verify.command, { shell: true, reject: false })).toMatchObject({
    exitCode: 2,
    stdout: expect.stringContaining('needs Nx 23.3 or later'),
  });
});

test('init tells an edit from a new file, and suggests a baseline only while there is none', async () => {
  const repo = repository({ '.gitignore': 'dist\n', 'README.md': RIGHT });
  expect((await verigraph(repo, ['init'])).stdout).toMatch(/Wrote verigraph\.json\.\nAdded to \.gitignore\.\nNext:/);
  await verigraph(repo, ['baseline', 'init']);
  const { stdout } = await verigraph(repo, ['init', '--ci', 'github']);
  expect(stdout).toContain('VERIGRAPH_PACKAGE');
  expect(stdout).not.toContain('baseline init');
});
