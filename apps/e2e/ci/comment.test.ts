import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { FolderWorkspace } from '../../../libs/repo/files/folder-workspace.ts';
import { githubWorkflow } from '../../../libs/setup/github-workflow.ts';
import { folder } from '../../../libs/test-support/folder.ts';
import { needProgram } from '../../../libs/test-support/programs.ts';
import { shell } from './job.ts';

const workflow = () => parse(githubWorkflow(new FolderWorkspace(folder().root)));

/** A stand-in for GitHub's comments on one pull request. It lists one comment on each page. */
async function commentsApi(comments) {
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, url);
    response.setHeader('content-type', 'application/json');
    if (request.method === 'GET') {
      const page = Number(searchParams.get('page') ?? 1);
      if (page < comments.length) response.setHeader('link', `<${url}${pathname}?page=${page + 1}>; rel="next"`);
      return response.end(JSON.stringify(comments.slice(page - 1, page)));
    }
    const { body } = await json(request);
    if (request.method === 'POST') comments.push({ id: 100, user: { login: 'github-actions[bot]' }, body });
    else comments.find(({ id }) => pathname === `/repos/team/shop/issues/comments/${id}`).body = body;
    response.end('{}');
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  onTestFinished(() => server.close().closeAllConnections());
  return url;
}

test('one comment is kept up to date, and never shows a pass for a job that failed', async (context) => {
  needProgram(context, 'gh');
  const imitation = { id: 1, user: { login: 'someone' }, body: '<!-- verigraph -->\nNot ours' };
  const comments = [{ ...imitation }];
  const env = {
    GITHUB_API_URL: await commentsApi(comments),
    GITHUB_REPOSITORY: 'team/shop',
    GH_TOKEN: 'made-up',
    GH_NO_UPDATE_NOTIFIER: '1',
    GH_TELEMETRY: 'false',
    HOME: folder().root,
    NUMBER: '7',
  };
  const post = async (RESULT, files) => {
    const { exitCode, all } = await shell(folder(files), workflow().jobs.comment.steps.at(-1).run, { ...env, RESULT });
    expect(exitCode, all).toBe(0);
    expect(comments).toEqual([imitation, expect.anything()]);
    return comments[1].body.match(/^## .*/gm);
  };
  const [passed, failed] = ['## ✅ verigraph: Passed', '## ❌ verigraph: Failed'];
  expect(await post('failure', { 'comment.md': `${failed}\n` })).toEqual([failed]);
  expect(await post('success', { 'comment.md': `${passed}\n` })).toEqual([passed]);
  expect(await post('failure', { 'comment.md': `${passed}\n` })).toEqual(['## ❌ verigraph: the job failed', passed]);
  expect(await post('failure', {})).toEqual(['## ❌ verigraph: the job failed']);
});

test("the token that can write never meets a fork, or the pull request's code", () => {
  const { permissions, jobs } = workflow();
  expect([permissions, jobs.verify.permissions]).toEqual([{ contents: 'read' }, undefined]);
  expect(jobs.comment.if).toContain('head.repo.full_name == github.repository');
  expect(jobs.comment.steps.flatMap(({ uses }) => uses?.split('@')[0] ?? [])).toEqual(['actions/download-artifact']);
});
