import { expect, test } from 'vitest';
import { verigraph, verigraphJson } from '../support/cli.ts';
import { RIGHT } from '../support/documents.ts';
import { repository } from '../support/folder.ts';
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
