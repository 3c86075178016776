import { describe, expect, test } from 'vitest';
import { initBaseline, storedResults, verify } from '../../api/index.ts';
import { cleanEnv } from '../support/cli.ts';
import { RIGHT, WRONG, example, unlabelled } from '../support/documents.ts';
import { ISOLATED_PLUGINS, NX_JSON, nx, sharedStory } from '../support/nx.ts';
import { hostWorkspace, nxWithReport, ofDocuments, task } from './host.ts';

const AWKWARD = ['docs/a, b.md', 'docs/!x.md', 'docs/文档 一.md', 'docs/{a}:b.md', 'docs/a_ b.md'];
const DOCUMENT_COUNT = 5 + AWKWARD.length;
const DOCEX = ['run-many', '-t', 'docex'];
const VERIFY_DOCUMENTS = ['run-many', '-t', 'verify', '-p', 'verigraph:docex:README.md,verigraph:docex:docs/data.md'];

/** A plugin that names the project in `site`, which no file of that project does. */
const NAMING_PLUGIN = `exports.createNodes = exports.createNodesV2 = ['site/guide.md', (files) =>
  files.map((file) => [file, { projects: { site: { name: 'inferred-site' } } }])];`;

describe('a green workspace', () => {
  const runs = sharedStory(async (host) => {
    const ours = [{ projects: ['tag:verigraph'], target: 'docex' }];
    hostWorkspace(
      {
        ...Object.fromEntries(AWKWARD.map((name) => [name, RIGHT])),
        'nx.json': { ...NX_JSON, plugins: ['verigraph', './naming.cjs'] },
        'naming.cjs': NAMING_PLUGIN,
        'all/project.json': { name: 'all', targets: { ci: { command: 'true', dependsOn: ours } } },
        'site/guide.md': `${RIGHT}\n${unlabelled('ls')}`,
        'docs/pattern.md': example('node dist/cli/main.mjs', 'hello', { dependsOn: ['c*:build'] }),
        CODEOWNERS: 'site/ @old\n',
      },
      host,
    ).remove('site/project.json');
    const options = { root: host.root, env: cleanEnv() };
    host.write({ 'dist/cli/main.mjs': host.read('cli/src/main.mjs') });
    await initBaseline({ ...options, jobs: 0 });
    host.remove('dist');
    const first = await nxWithReport(host, DOCEX, ISOLATED_PLUGINS);
    host.remove('.verigraph/out').remove('dist').write({ CODEOWNERS: 'site/ @new\n' });
    const second = await nxWithReport(host, DOCEX);
    const stored = await storedResults(options);
    const fresh = await verify({ ...options, kinds: ['docex'] });
    const alias = await nx(host, ['run-many', '-t', 'verify']);
    return { first, second, stored, fresh, alias, throughHost: await nx(host, ['run', 'all:ci']) };
  });

  test('has a project for each document, awkward names included', () => {
    expect(runs.first.exitCode, runs.first.all).toBe(0);
    expect(ofDocuments(runs.first.ran)).toHaveLength(DOCUMENT_COUNT);
    expect(runs.first.ran).toContain('cli:build');
  });

  test('gets only cache hits the second time, with the statuses of a run without Nx', () => {
    expect(runs.second).toMatchObject({ ran: [], cached: runs.first.ran, report: { verdict: 'partial' } });
    expect(runs.second.status).toEqual(Object.fromEntries(runs.fresh.results.map((it) => [it.check, it.status])));
  });

  test('reuses under verify what docex cached', () => {
    expect(ofDocuments(runs.alias.cached)).toEqual(ofDocuments(runs.first.ran));
    expect(ofDocuments(runs.alias.ran)).toEqual(
      ofDocuments(runs.first.ran).map((id) => id.replace(/docex$/, 'verify')),
    );
  });

  test("hits the cache when one of the host's targets depends on ours", () => {
    expect(runs.throughHost).toMatchObject({ exitCode: 0, ran: ['all:ci'], cached: runs.first.ran });
  });

  test.skipIf(process.env.TEST_NX_DAEMON)('ends with its warnings and a summary, cached or not', () => {
    for (const { all } of [runs.first, runs.second])
      expect(all).toMatch(new RegExp(`Successfully ran[^]*1 known[^]*Passed: ${DOCUMENT_COUNT} checks`));
    expect(runs.alias.all).toMatch(/Successfully ran[^]*→[^]*Passed: /);
  });

  test("gives findings the project from Nx's graph, and today's owners even on a cache hit", () => {
    const inSite = (findings) => findings.find(({ file }) => file === 'site/guide.md');
    expect(inSite(runs.first.report.results)).toMatchObject({ project: 'inferred-site', owners: ['@old'] });
    for (const findings of [runs.second.report.results, runs.stored.results.flatMap((it) => it.findings)])
      expect(inSite(findings)).toMatchObject({ project: 'inferred-site', owners: ['@new'] });
  });
});

test.each([[[]], [['--batch=false']]])(
  'a wrong example fails verify every time, with its place (%j)',
  async (flags) => {
    const host = hostWorkspace({ 'README.md': `# Title\n\n${WRONG}` });
    for (const attempt of ['first', 'second']) {
      const { exitCode, all, cached, report } = await nxWithReport(host, [...VERIFY_DOCUMENTS, ...flags]);
      expect(exitCode, all).toBe(1);
      expect(all).toMatch(/README\.md:3[^]*-right[^]*\+wrong/);
      expect(cached.includes(task('docs/data.md'))).toBe(attempt === 'second');
      expect(report.verdict).toBe('failed');
    }
  },
);

test('a document is not run when the target that it depends on fails, or does not exist', async () => {
  const host = hostWorkspace({ 'site/guide.md': example('echo right', 'right', { dependsOn: ['clii:build'] }) });
  const { exitCode, all, status } = await nxWithReport(host.remove('cli/src/main.mjs'), DOCEX);
  expect(exitCode).toBe(1);
  expect(all).toContain('"clii:build", and Nx knows no such target');
  expect(status).toEqual({
    'docex:README.md': 'passed',
    'docex:docs/data.md': 'passed',
    'docex:site/guide.md': 'could-not-run',
  });
});
