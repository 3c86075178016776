import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { folder } from '../../../libs/test-support/folder.ts';
import { linkPackages, nx, nxWorkspace } from '../support/nx.ts';
import { READER, WRITER, cacheInProcess } from './cache-client.ts';

const RESULTS = '.verigraph/out/results';
const page = (word) => `\`\`\`bash runnable\necho ${word}\n\`\`\`\n\n\`\`\`text output\n${word}\n\`\`\`\n`;
const PAGES = Object.fromEntries(['one', 'two', 'three', 'four'].map((word) => [`docs/${word}.md`, page(word)]));

function cloneOf(original) {
  const clone = folder();
  clone.git('clone', '--quiet', original.root, '.');
  return linkPackages(clone);
}

const runThrough = (cache, token, workspace) =>
  nx(workspace, ['run-many', '-t', 'docex'], {
    env: { NX_SELF_HOSTED_REMOTE_CACHE_SERVER: cache.url, NX_SELF_HOSTED_REMOTE_CACHE_ACCESS_TOKEN: token },
  });

describe('real Nx through the cache server', () => {
  it('replays every result in a second clone, and stores nothing for a reader', async () => {
    const cache = await cacheInProcess();
    const stored = () => cache.log.filter((line) => line.includes('PUT 200')).length;
    const main = nxWorkspace(PAGES);
    const first = await runThrough(cache, WRITER, main);
    expect([first.exitCode, first.ran.length, stored()]).toEqual([0, 4, 4]);

    const clone = cloneOf(main);
    expect(await runThrough(cache, READER, clone)).toMatchObject({ exitCode: 0, ran: [], cached: first.ran });
    const results = (workspace) =>
      readdirSync(workspace.path(RESULTS)).map((name) => workspace.read(`${RESULTS}/${name}`));
    expect(results(clone)).toEqual(results(main));

    const edit = { 'docs/one.md': page('edited') };
    const pullRequest = await runThrough(cache, READER, clone.write(edit));
    expect([pullRequest.exitCode, pullRequest.ran.length, stored()]).toEqual([0, 1, 4]);
    expect(cache.log).toContainEqual(expect.stringContaining('PUT 403'));
    expect((await runThrough(cache, WRITER, main.write(edit))).ran).toEqual(pullRequest.ran);
  });

  it('stops at a wrong token, and says why', async () => {
    const { exitCode, all } = await runThrough(await cacheInProcess(), 'wrong', nxWorkspace(PAGES));
    expect([exitCode, all]).toEqual([1, expect.stringContaining('The cache token is missing or wrong')]);
  });
});
