import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { PROJECT_ROOT } from '../support/cli.ts';
import { example } from '../support/documents.ts';
import { needProgram } from '../../../libs/test-support/programs.ts';
import { TOKENS, adopted, cacheServer, checkout, proposal, shell } from './job.ts';

const MANUAL = readFileSync(join(PROJECT_ROOT, 'docs/ci.md'), 'utf8');
const fenceUnder = (heading) => /^```.*\n([^]*?)^```/m.exec(MANUAL.slice(MANUAL.indexOf(`## ${heading}\n`)))[1];

test("the manual's GitLab job writes to the cache on main, reads it in a merge request, and reports a fork's fault", async (context) => {
  needProgram(context, 'bwrap');
  const { script, after_script, artifacts } = parse(fenceUnder('GitLab')).verigraph;
  const server = await cacheServer();
  const origin = await adopted();
  const runJob = (clone, env) =>
    shell(clone, script.join('\n'), { ...TOKENS, VERIGRAPH_CACHE_URL: server.url, ...env });
  const mergeRequestFrom = (source) => ({
    CI_PIPELINE_SOURCE: 'merge_request_event',
    CI_MERGE_REQUEST_DIFF_BASE_SHA: origin.git('rev-parse', 'HEAD').trim(),
    CI_MERGE_REQUEST_PROJECT_ID: '1',
    CI_MERGE_REQUEST_SOURCE_PROJECT_ID: source,
  });

  expect(await runJob(checkout(origin), { CI_PIPELINE_SOURCE: 'push' })).toMatchObject({ exitCode: 0 });
  expect(server.takeAnswers()).toContain('PUT 200');

  const edited = proposal(origin, { 'docs/a.md': example('echo edited', 'edited') });
  expect(await runJob(edited, mergeRequestFrom('1'))).toMatchObject({ exitCode: 0 });
  expect(server.takeAnswers()).toEqual(['GET 200', 'GET 404', 'PUT 403']);

  const broken = proposal(origin, { 'docs/a.md': example('echo wrong', 'right') });
  expect(await runJob(broken, mergeRequestFrom('2'))).toMatchObject({ exitCode: 1 });
  expect(server.takeAnswers()).toEqual([]);
  await shell(broken, after_script.join('\n'));
  expect(broken.read(artifacts.reports.junit)).toMatch(/name="docex:docs\/a.md"><failure/);
});

test("the manual's shards together cover every check, through the cache or through their results", async (context) => {
  needProgram(context, 'jq');
  const origin = await adopted({ 'docs/with space, comma.md': example('echo c', 'c') });
  const server = await cacheServer();
  const cache = {
    NX_SELF_HOSTED_REMOTE_CACHE_SERVER: server.url,
    NX_SELF_HOSTED_REMOTE_CACHE_ACCESS_TOKEN: TOKENS.VERIGRAPH_CACHE_WRITE_TOKEN,
  };
  const gatherer = checkout(origin);
  const verdicts = [];
  for (const SHARD of ['1', '2']) {
    const machine = checkout(origin);
    expect(await shell(machine, fenceUnder('Several machines'), { ...cache, SHARD, SHARDS: '2' })).toMatchObject({
      exitCode: 0,
    });
    cpSync(machine.path('.verigraph/out/results'), gatherer.path('.verigraph/out/results'), { recursive: true });
    verdicts.push((await shell(gatherer, 'npx --no -- verigraph report')).all.match(/(\w+): \d+ checks.*$/)[1]);
  }
  expect(verdicts).toEqual(['Partial', 'Passed']);

  server.takeAnswers();
  const replay = 'npx --no -- nx run-many --targets=verify --projects=tag:verigraph && npx --no -- verigraph report';
  expect(await shell(checkout(origin), replay, cache)).toMatchObject({ exitCode: 0 });
  expect(server.takeAnswers()).toEqual(['GET 200']);
});
