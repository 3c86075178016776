import { expect, test } from 'vitest';
import { verigraphJson } from '../support/cli.ts';
import { RIGHT, WRONG } from '../support/documents.ts';
import { nx } from '../support/nx.ts';
import { hostWorkspace, ofDocuments, task } from './host.ts';

const DOCUMENTS = ['README.md', 'docs/cli.md', 'docs/data.md', 'site/guide.md'];
const VERIFY_DOCUMENTS = ['run-many', '-t', 'verify', '-p', 'verigraph:docex:README.md,verigraph:docex:docs/data.md'];

test('a second run is all cache hits, and verify reuses what docex cached', async () => {
  const host = hostWorkspace();
  const tasks = DOCUMENTS.map((document) => task(document));
  const first = await nx(host, ['run-many', '-t', 'docex']);
  expect(first, first.all).toMatchObject({ exitCode: 0, ran: ['cli:build', ...tasks] });

  host.remove('.verigraph/out').remove('dist');
  expect(await nx(host, ['run-many', '-t', 'docex'])).toMatchObject({ ran: [], cached: ['cli:build', ...tasks] });
  const { json } = await verigraphJson(host, ['verify', '--kind', 'docex']);
  expect(JSON.parse(host.read('.verigraph/out/report.json'))).toMatchObject({
    checks: json.checks,
    verdict: 'partial',
  });

  const verify = await nx(host, ['run-many', '-t', 'verify']);
  expect(ofDocuments(verify.cached)).toEqual(tasks);
  expect(ofDocuments(verify.ran)).toEqual(DOCUMENTS.map((document) => task(document, 'verify')));
});

test.each([[[]], [['--batch=false']]])(
  'a wrong example fails verify every time, with its place (%j)',
  async (flags) => {
    const host = hostWorkspace({ 'README.md': `# Title\n\n${WRONG}` });
    for (const attempt of ['first', 'second']) {
      const { exitCode, all, cached } = await nx(host, [...VERIFY_DOCUMENTS, ...flags]);
      expect(exitCode, all).toBe(1);
      expect(all).toMatch(/README\.md:3[^]*-right[^]*\+wrong/);
      expect(cached.includes(task('docs/data.md'))).toBe(attempt === 'second');
      expect(JSON.parse(host.read('.verigraph/out/report.json')).verdict).toBe('failed');
    }
  },
);

test('a document is not run when the target that it depends on fails', async () => {
  const host = hostWorkspace().remove('cli/src/main.mjs');
  const { exitCode, ran } = await nx(host, ['run-many', '-t', 'docex']);
  expect(exitCode).toBe(1);
  expect(ran).toContain(task('README.md'));
  expect(ran).not.toContain(task('docs/cli.md'));
});

test('documents with awkward names are projects of their own', async () => {
  const names = ['docs/a, b.md', 'docs/!x.md', 'docs/文档 一.md', 'docs/{a}:b.md', 'docs/a_ b.md'];
  const host = hostWorkspace(Object.fromEntries(names.map((name) => [name, RIGHT])));
  const { exitCode, ran, all } = await nx(host, ['run-many', '-t', 'docex']);
  expect(exitCode, all).toBe(0);
  expect(ofDocuments(ran)).toHaveLength(DOCUMENTS.length + names.length);
});
