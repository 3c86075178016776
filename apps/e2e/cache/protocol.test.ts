import { once } from 'node:events';
import { request } from 'node:http';
import { describe, expect, it } from 'vitest';
import { serveCache } from '../../api/cache.ts';
import { verigraph } from '../support/cli.ts';
import { folder } from '../../../libs/test-support/folder.ts';
import { READER, TOKENS, WRITER, bytes, cacheCommand, cacheInProcess } from './cache-client.ts';

/** Unlike `fetch`, this sends the path as it is. */
async function ask(url, path, { method = 'GET', authorization = `Bearer ${WRITER}` } = {}) {
  const headers = authorization ? { authorization } : {};
  const [response] = await once(request(url, { path, method, headers }).end(method === 'PUT' ? 'x' : ''), 'response');
  return response.resume();
}

describe('the cache protocol', () => {
  it.each([
    '',
    'Bearer',
    'Bearer wrong',
    `Bearer ${WRITER}x`,
    `Bearer ${READER.slice(0, -1)}`,
    `Basic ${WRITER}`,
    WRITER,
  ])('answers 401 in plain text to the authorization "%s"', async (authorization) => {
    const { url } = await cacheInProcess();
    for (const method of ['GET', 'PUT']) {
      const response = await ask(url, '/v1/cache/1', { method, authorization });
      expect([response.statusCode, response.headers['content-type']]).toEqual([401, 'text/plain']);
    }
  });

  it('does not take an unset token for an empty one', async () => {
    const cache = await cacheInProcess({ env: { VERIGRAPH_CACHE_WRITE_TOKEN: '' } });
    expect(await cache.put('1', 'x', '')).toBe(401);
    expect(await cache.put('1', 'x', 'undefined')).toBe(401);
    expect(await cache.get('1')).toBe(404);
  });

  it.each(['', '..', '../1', '%2e%2e%2f1', '1/2', '1.tmp', '1%00', '-1', 'ABC', 'hash', '1'.repeat(65)])(
    'refuses the hash "%s"',
    async (hash) => {
      const { url } = await cacheInProcess();
      for (const method of ['GET', 'PUT'])
        expect((await ask(url, `/v1/cache/${hash}`, { method })).statusCode).toBe(400);
    },
  );

  it('has no other route or method', async () => {
    const cache = await cacheInProcess();
    await cache.put('1', bytes('kept'));
    expect((await ask(cache.url, '/')).statusCode).toBe(404);
    expect((await ask(cache.url, '/v1/cache/1', { method: 'DELETE' })).statusCode).toBe(405);
    expect((await ask(cache.url, '/v1/cache/1', { method: 'HEAD' })).headers['content-length']).toBe('2048');
  });

  it('reports a store that cannot be used as unhealthy', async () => {
    const dir = folder();
    const { url } = await cacheInProcess({ dir: dir.root });
    dir.remove('verigraph-cache-v1').write({ 'verigraph-cache-v1': 'a file in the way' });
    expect((await ask(url, '/health', { authorization: '' })).statusCode).toBe(503);
  });

  it.each([
    [
      { env: { VERIGRAPH_CACHE_WRITE_TOKEN: 'same\n', VERIGRAPH_CACHE_READ_TOKEN: 'same' } },
      /every reader could write/,
    ],
    [{ env: { VERIGRAPH_CACHE_WRITE_TOKEN: ' ' } }, /needs a token/],
    [{ env: { VERIGRAPH_CACHE_READ_TOKEN: '密码' } }, /READ_TOKEN holds a character/],
    [{ host: '' }, /host is empty/],
    [{ dir: '/dev/null/cache' }, /cannot use this folder/],
    [{ s3: { bucket: 'cache' } }, /do not apply to an S3 store/],
    [{ dir: undefined, s3: { bucket: 'cache', endpoint: 'http://127.0.0.1' } }, /needs AWS_ACCESS_KEY_ID/],
  ])('does not start with %j', async (options, message) => {
    await expect(serveCache({ port: 0, dir: folder().root, env: TOKENS, ...options })).rejects.toThrow(message);
  });
});

describe('verigraph cache serve', () => {
  it('listens on loopback, logs no token, and lets an upload end before it stops', async () => {
    const cache = await cacheCommand(folder(), ['--max-entry-size', '4KB']);
    expect(cache.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
    const upload = await cache.startUpload('1', bytes('late'));
    expect(await cache.put('2', bytes('large', 4097))).toBe(413);
    await cache.get('2', 'mistyped-token');
    for (const path of [`/${WRITER}`, `/v1/cache/${WRITER}`, `/v1/cache/3?token=${READER}`]) await ask(cache.url, path);
    cache.child.kill('SIGTERM');
    expect(await upload.finish()).toBe(200);
    const { exitCode, all } = await cache.child;
    expect(exitCode).toBe(0);
    expect(all).toMatch(/PUT 200 1 writer \d+ms/);
    expect(all).toMatch(/GET 401 -/);
    expect(all).not.toMatch(/token-that|mistyped/);
  });

  it('exits 2, with the cause, when it cannot start', async () => {
    const dir = folder();
    const { port } = new URL((await cacheInProcess()).url);
    for (const [flags, env, message] of [
      [[], {}, 'VERIGRAPH_CACHE_WRITE_TOKEN'],
      [['--port', port], TOKENS, 'EADDRINUSE'],
      [['--max-size', 'plenty'], TOKENS, '500MB'],
      [['--s3-prefix', 'nx'], TOKENS, 'need --s3-bucket'],
    ]) {
      const { exitCode, stdout, stderr } = await verigraph(dir, ['cache', 'serve', '--dir', '.', ...flags], { env });
      expect({ exitCode, stdout, stderr }).toEqual({
        exitCode: 2,
        stdout: '',
        stderr: expect.stringContaining(message),
      });
    }
  });
});
