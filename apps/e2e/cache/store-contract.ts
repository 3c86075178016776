import { Readable } from 'node:stream';
import { expect, it } from 'vitest';
import { READER, bytes } from './cache-client.ts';

/** What holds whichever store is behind the server. `start(context, options)` gives a server with an empty store. */
export function storeContract(start) {
  it('gives back what was put, to both tokens', async (context) => {
    const cache = await start(context);
    const body = bytes('large', 3_000_000);
    expect(await cache.get('18446744073709551615')).toBe(404);
    expect(await cache.put('18446744073709551615', body)).toBe(200);
    expect(body.equals(await cache.get('18446744073709551615'))).toBe(true);
    expect((await fetch(`${cache.url}/health`)).status).toBe(200);
  });

  it('stores nothing from a reader, and never replaces an entry', async (context) => {
    const cache = await start(context);
    expect(await cache.put('1', bytes('poison', 5_000_000), READER)).toBe(403);
    expect(await cache.get('1')).toBe(404);
    expect(await cache.put('1', bytes('first'))).toBe(200);
    expect(await cache.put('1', bytes('second', 5_000_000))).toBe(409);
    expect(await cache.get('1')).toEqual(bytes('first'));
  });

  it('refuses an upload that another overtook', async (context) => {
    const cache = await start(context);
    const slow = await cache.startUpload('2', bytes('slow'));
    expect(await cache.get('2')).toBe(404);
    expect(await cache.put('2', bytes('quick'))).toBe(200);
    expect(await slow.finish()).toBe(409);
    expect(await cache.get('2')).toEqual(bytes('quick'));
  });

  it('lets one of many racing writers win', async (context) => {
    const cache = await start(context);
    const statuses = await Promise.all(Array.from({ length: 20 }, (_, writer) => cache.put('3', bytes(writer))));
    expect(statuses.toSorted()).toEqual([200, ...Array(19).fill(409)]);
    expect(await cache.get('3')).toEqual(bytes(statuses.indexOf(200)));
  });

  it('keeps nothing of a cut upload, and takes the hash again', async (context) => {
    const cache = await start(context);
    const upload = await cache.startUpload('4', bytes('cut', 400_000));
    expect(await cache.get('4')).toBe(404);
    upload.cut();
    await expect.poll(() => cache.log.join('\n'), { timeout: 60_000 }).toMatch(/PUT 400 4 writer .*cut short/);
    expect(await cache.get('4')).toBe(404);
    expect(await cache.put('4', bytes('whole'))).toBe(200);
  });

  it('caps a body whether or not it declares its length', async (context) => {
    const cache = await start(context, { maxEntryBytes: 4096 });
    expect(await cache.put('5', bytes('declared', 2_000_000))).toBe(413);
    expect(await cache.put('5', Readable.from([bytes('a', 4096), bytes('b', 2_000_000)]))).toBe(413);
    expect(await cache.put('5', '')).toBe(400);
    expect(await cache.get('5')).toBe(404);
    expect(await cache.put('5', Readable.from([bytes('a', 4096)]))).toBe(200);
  });

  it('loses none of 500 uploads that are open at once', async (context) => {
    const cache = await start(context);
    const hashes = Array.from({ length: 500 }, (_, index) => String(1000 + index));
    const uploads = await Promise.all(hashes.map((hash) => cache.startUpload(hash, bytes(hash))));
    expect(await Promise.all(uploads.map((upload) => upload.finish()))).toEqual(hashes.map(() => 200));
    const entries = await Promise.all(hashes.map((hash) => cache.get(hash)));
    expect(entries.map(String)).toEqual(hashes.map((hash) => String(bytes(hash))));
  });
}
