import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { readResult } from '../../../libs/engine/result-store.ts';
import { FolderWorkspace } from '../../../libs/repo/files/folder-workspace.ts';
import { REPORT_FORMATS } from '../../../libs/report/formats.ts';
import { ratchetCounts } from '../../../libs/report/totals.ts';
import { folder, repository } from '../../../libs/test-support/folder.ts';
import { guardBaseline, renderReport, serveCache, tightenBaseline, verdictOf, verify } from '../../api/index.ts';
import { FAILED, TURNS, jsonLines } from '../receipts/logs.ts';
import { cleanEnv } from '../support/cli.ts';
import { linkPackages } from '../support/nx.ts';
import { released } from './fixtures.ts';

const inline = ({ root }) => ({ root, jobs: 0, env: cleanEnv() });

async function verdictIn(repo) {
  const run = await verify(inline(repo));
  return { verdict: verdictOf(run), ...ratchetCounts(run.results) };
}

test('its configuration, card and baseline give the verdicts that they gave then', async () => {
  const repo = repository(released('repository'));
  const { results } = await verify(inline(repo));
  expect(results.find(({ kind }) => kind === 'probe')).toMatchObject({ status: 'passed', examined: { cards: 1 } });
  expect(await verdictIn(repo)).toEqual({ verdict: 'passed', new: 0, known: 10, fixed: 0 });

  repo.git('mv', 'src/cart.ts', 'src/basket.ts');
  repo.write({ 'src/tax.py': 'import os\n', 'src/till.ts': 'export let drawer: any;\n' });
  expect(await verdictIn(repo)).toEqual({ verdict: 'failed', new: 1, known: 9, fixed: 1 });
});

test('tighten converts its baseline, with no debt added or lost, and guard compares across the formats', async () => {
  const repo = repository(released('repository'));
  const { summary, changed } = await tightenBaseline(inline(repo));
  const texts = changed.map((path) => repo.read(path));
  expect(summary).toBe('Dropped 0 entries, and kept 10.');
  expect(texts.map((text) => text.split('\n')[0])).toEqual(Array(6).fill('# verigraph baseline 2'));
  expect(texts.join('')).toContain('The parser has no types');
  expect((await guardBaseline({ root: repo.root, base: 'main' })).findings).toEqual([]);

  // Only the converted entries know that a renamed parameter is the same finding.
  repo.write({ 'src/cart.ts': repo.read('src/cart.ts').replaceAll('items', 'lines') });
  expect(await verdictIn(repo)).toEqual({ verdict: 'passed', new: 0, known: 10, fixed: 0 });
});

test('its results open whole, and render in every format', async () => {
  const files = released('results');
  const { root } = folder(files);
  const stored = Object.values(files).map((text) => JSON.parse(text));
  const results = stored.map(({ check }) => readResult(new FolderWorkspace(root), check));
  expect(results).toEqual(stored);
  const run = { root, results, notRun: [], notApplicable: [], notes: [] };
  for (const format of REPORT_FORMATS) expect(await renderReport(run, format), format).toMatch(/passed/i);
});

test('its cache entry is served', async () => {
  const env = { VERIGRAPH_CACHE_READ_TOKEN: 'reader' };
  const server = await serveCache({ dir: folder(released('cache')).root, port: 0, env, log: () => undefined });
  onTestFinished(() => server.close());
  const answer = await fetch(`${server.url}/v1/cache/1234`, { headers: { authorization: 'Bearer reader' } });
  expect(await answer.text()).toBe('an archive');
});

test('the hook that it installed still catches a false claim', async () => {
  const log = jsonLines(TURNS['claude-code']('All tests pass.', { command: 'pytest', output: FAILED, exit: 1 }));
  const repo = linkPackages(repository({ ...released('hook'), 'session.jsonl': log }));
  const [{ command }] = JSON.parse(repo.read('.claude/settings.json')).hooks.Stop[0].hooks;
  const { stdout } = await execa('sh', ['-c', command], {
    input: JSON.stringify({ hook_event_name: 'Stop', cwd: repo.root, transcript_path: repo.path('session.jsonl') }),
    env: cleanEnv({ CLAUDE_PROJECT_DIR: repo.root, HOME: folder().root }),
    extendEnv: false,
  });
  expect(JSON.parse(stdout).systemMessage).toContain('All tests pass');
});
