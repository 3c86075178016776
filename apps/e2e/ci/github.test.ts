import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { init } from '../../api/init.ts';
import { example } from '../support/documents.ts';
import { repository } from '../../../libs/test-support/folder.ts';
import { needProgram } from '../../../libs/test-support/programs.ts';
import { TOKENS, adopted, cacheServer, checkout, proposal, runGithubJob, shell } from './job.ts';

const PUSH = { event_name: 'push', repository: 'team/shop' };
const pullRequestFrom = (full_name) => ({
  event_name: 'pull_request',
  repository: 'team/shop',
  base_ref: 'main',
  event: { pull_request: { head: { repo: { full_name } } } },
});
const EVERY = 'Run every check';
const AFFECTED = 'Run the checks that the change affects';
const REVIEW = 'Refuse weakened tests and checks, and new debt in the baseline';

async function jobOf(origin) {
  await init({ root: origin.root, ci: 'github' });
  return parse(origin.commit().read('.github/workflows/verigraph.yml')).jobs.verify;
}

test('main fills the cache, a pull request only reads it, and a fork never hears of it', async (context) => {
  needProgram(context, 'bwrap');
  const server = await cacheServer();
  const settings = { secrets: TOKENS, vars: { VERIGRAPH_CACHE_URL: server.url } };
  const origin = await adopted();
  const job = await jobOf(origin);

  const push = await runGithubJob(checkout(origin), job, { ...settings, github: PUSH });
  expect(push.failed).toEqual([]);
  expect(push.summary).toContain('verigraph: Passed');
  expect(server.takeAnswers()).toContain('PUT 200');

  const edit = { 'docs/a.md': example('echo edited', 'edited') };
  const own = await runGithubJob(proposal(origin, edit), job, { ...settings, github: pullRequestFrom('team/shop') });
  expect(own.failed).toEqual([]);
  expect(own.steps[AFFECTED].output).toContain('docex:docs/a.md');
  expect(own.steps[AFFECTED].output).toContain('docex:docs/variable.md');
  expect(own.steps[AFFECTED].output).not.toContain('docex:docs/b.md');
  expect(own.summary).toMatch(/verigraph: Passed: .*\d+ not affected/);
  expect(server.takeAnswers()).toEqual(['GET 200', 'GET 404', 'PUT 403']);

  const clone = proposal(origin, { 'docs/a.md': example('echo wrong', 'right') });
  const fork = await runGithubJob(clone, job, { ...settings, github: pullRequestFrom('other/shop') });
  expect(fork.failed).toEqual([AFFECTED]);
  expect(fork.steps[AFFECTED].env).toMatchObject({
    VERIGRAPH_UNTRUSTED: '1',
    NX_SELF_HOSTED_REMOTE_CACHE_ACCESS_TOKEN: '',
  });
  expect(server.takeAnswers()).toEqual([]);
  expect(fork.steps['Write the reports'].output).toContain('::error file=docs/a.md,line=1,');
  expect(clone.read(`${job.steps.at(-1).with.path}/comment.md`)).toMatch(/^## ❌[^]*`docs\/a.md:1`/);
  expect(clone.read(`${job.steps.at(-1).with.path}/report.html`)).toContain('<h1>Failed</h1>');
});

test("a pull request with no token passes, and leaves the host's verify target alone", async () => {
  const server = await cacheServer();
  const origin = await adopted({
    'app/project.json': { name: 'app', targets: { verify: { command: 'exit 1' } } },
  });
  const job = await jobOf(origin);
  const clone = proposal(origin, { 'app/notes.txt': 'edited' });
  const { failed, steps } = await runGithubJob(clone, job, {
    vars: { VERIGRAPH_CACHE_URL: server.url },
    github: pullRequestFrom('team/shop'),
  });
  expect(failed).toEqual([]);
  expect(Object.keys(steps)).toEqual(['Count the checks', AFFECTED, REVIEW, 'Write the reports']);
  expect(server.takeAnswers()).toEqual([]);
});

test('a pull request that drops the plugin fails', async () => {
  const origin = await adopted();
  const job = await jobOf(origin);
  const clone = proposal(origin, { 'nx.json': { ...JSON.parse(origin.read('nx.json')), plugins: [] } });
  const { failed } = await runGithubJob(clone, job, { github: pullRequestFrom('team/shop') });
  expect(failed).toEqual(['Count the checks', REVIEW]);
});

test('without Nx, every check runs, and a pull request that hides its fault in the baseline fails', async () => {
  const origin = (await adopted()).remove('nx.json');
  const job = await jobOf(origin);
  const clone = proposal(origin, { 'docs/b.md': '```sh\nunlabelled\n```\n' });
  await shell(clone, 'npx --no -- verigraph baseline accept --reason later');
  const { failed, steps } = await runGithubJob(clone.commit(), job, { github: pullRequestFrom('team/shop') });
  expect(steps[EVERY].output).toContain('Passed');
  expect(failed).toEqual([REVIEW]);
});

test('the line that proves the sandbox starts it', async (context) => {
  needProgram(context, 'bwrap');
  const origin = repository();
  const { steps } = await jobOf(origin);
  const proof = steps.find(({ name }) => name?.includes('sandbox')).run.match(/^bwrap .*/m)[0];
  expect(await shell(origin, proof)).toMatchObject({ exitCode: 0 });
});
