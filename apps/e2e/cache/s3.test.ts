import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { retryAfterMs } from '../../../libs/cache/bucket.ts';
import { needProgram } from '../../../libs/test-support/programs.ts';
import { bytes, cacheInProcess } from './cache-client.ts';
import { BUCKET, KEYS, startSeaweed } from './seaweed.ts';
import { storeContract } from './store-contract.ts';

let seaweed;
afterAll(async () => (await seaweed)?.stop());

async function start(context, { env, s3, ...options } = {}) {
  const { endpoint } = await (seaweed ??= startSeaweed(needProgram(context, 'weed')));
  const place = { bucket: BUCKET, endpoint, prefix: `tests/缓存 (${context.task.id})`, ...s3 };
  return cacheInProcess({ ...options, s3: place, env: { ...KEYS, ...env } });
}

describe('the S3 store, on SeaweedFS', () => {
  storeContract(start);

  it('is shared by servers with the same prefix, and by no other', async (context) => {
    const [one, two] = [await start(context), await start(context)];
    const slow = await two.startUpload('1', bytes('two'));
    expect(await two.get('1')).toBe(404);
    expect(await one.put('1', bytes('one'))).toBe(200);
    expect(await slow.finish()).toBe(409);
    expect(await two.get('1')).toEqual(bytes('one'));
    expect(await (await start(context, { s3: { prefix: 'other' } })).get('1')).toBe(404);
  });

  it('does not start with a wrong key or an absent bucket', async (context) => {
    await expect(start(context, { env: { AWS_SECRET_ACCESS_KEY: 'wrong' } })).rejects.toThrow(/answered 403/);
    await expect(start(context, { s3: { bucket: 'absent' } })).rejects.toThrow(/answered 404/);
  });
});

describe('the S3 store, on a bucket in trouble', () => {
  /** A stand-in that holds nothing, and lets `handlers` answer by method. */
  async function behind(handlers) {
    const bucket = createServer((request, response) => {
      if (request.url === '/cache') response.end();
      else if (handlers[request.method]) handlers[request.method](request, response);
      else response.writeHead(404).end();
    }).listen(0, '127.0.0.1');
    await once(bucket, 'listening');
    const stop = () => bucket.close().closeAllConnections();
    onTestFinished(stop);
    const endpoint = `http://127.0.0.1:${bucket.address().port}`;
    return { ...(await cacheInProcess({ s3: { bucket: 'cache', endpoint }, env: KEYS })), stop };
  }

  it('sends the whole body again after a dropped connection and a busy answer', async () => {
    const received = [];
    const attempts = [
      (request) => request.destroy(),
      (request, response) => request.resume().on('end', () => response.writeHead(503).end()),
      async (request, response) => response.end(void received.push(await buffer(request))),
    ];
    const cache = await behind({ PUT: (request, response) => attempts.shift()(request, response) });
    expect(await cache.put('1', bytes('again', 600_000))).toBe(200);
    expect(received.map((body) => body.equals(bytes('again', 600_000)))).toEqual([true]);
  });

  it('stores entries on a service that has no conditional writes, and asks for one only once', async () => {
    const conditions = [];
    const cache = await behind({
      PUT(request, response) {
        conditions.push(request.headers['if-none-match']);
        request.resume().on('end', () => response.writeHead(conditions.at(-1) ? 501 : 200).end());
      },
    });
    expect([await cache.put('1', bytes('one')), await cache.put('2', bytes('two'))]).toEqual([200, 200]);
    expect(conditions).toEqual(['*', undefined, undefined]);
  });

  it('does not ask again before the time that Retry-After names', async () => {
    const now = Date.parse('2026-01-01T00:00:00Z');
    const headers = ['2', 'Thu, 01 Jan 2026 00:00:05 GMT', 'Wed, 31 Dec 2025 00:00:00 GMT', 'soon', undefined];
    expect(headers.map((header) => retryAfterMs(header, now))).toEqual([2000, 5000, 0, 0, 0]);
    let asked = 0;
    const busy = (_, response) => response.writeHead(503, { 'retry-after': '3600' }).end(String((asked += 1)));
    expect([await (await behind({ GET: busy })).get('1'), asked]).toEqual([500, 1]);
  });

  it('is reached through a URL that ends in a slash', async () => {
    const { url } = await behind({});
    expect((await fetch(`${url}//health`)).status).toBe(200);
    expect((await fetch(`${url}//v1/cache/1`)).status).toBe(401);
  });

  it('never passes off part of an object as an entry', async () => {
    const cache = await behind({
      GET: (request, response) =>
        response.writeHead(200, { 'content-length': 1000 }).write('part', () => request.destroy()),
    });
    await expect(cache.get('1')).rejects.toThrow(/terminated|fetch failed/);
  });

  it('answers 500, not a miss or a 403, when the bucket refuses or is gone', async () => {
    const refusal = '<Error><Code>InvalidAccessKeyId</Code><AWSAccessKeyId>test-key</AWSAccessKeyId></Error>';
    const cache = await behind({ GET: (_, response) => response.writeHead(403).end(refusal) });
    expect(await cache.get('1')).toBe(500);
    expect(cache.log).toEqual([expect.stringMatching(/answered 403 \(InvalidAccessKeyId\)\.$/)]);
    cache.stop();
    expect(await cache.put('1', bytes('lost'))).toBe(500);
    expect((await fetch(`${cache.url}/health`)).status).toBe(503);
  });
});
