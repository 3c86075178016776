import { execa } from 'execa';
import { readdirSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { BIN, cleanEnv } from '../support/cli.ts';
import { folder } from '../../../libs/test-support/folder.ts';
import { needProgram } from '../../../libs/test-support/programs.ts';
import { TOKENS, bytes, cacheCommand, cacheInProcess, whenReady } from './cache-client.ts';
import { storeContract } from './store-contract.ts';

const part = (dir, name) => join(dir, 'verigraph-cache-v1', name);
const listed = (dir, name) => readdirSync(part(dir, name)).sort();

describe('the disk store', () => {
  storeContract((_, options) => cacheInProcess(options));

  it('evicts the entry used longest ago, and no file but its own', async () => {
    const dir = folder({ 7: 'a file that the user keeps here' });
    const cache = await cacheInProcess({ dir: dir.root, maxBytes: 3000 });
    for (const hash of ['1', '2', '3']) await cache.put(hash, bytes(hash, 1000));
    await cache.get('1');
    await cache.put('4', bytes('4', 1000));
    expect(listed(dir.root, 'entries')).toEqual(['1', '3', '4']);
    expect(await cache.put('5', bytes('5', 3001))).toBe(413);
    expect(await cache.put('2', bytes('2', 3000))).toBe(200);
    expect(listed(dir.root, 'entries')).toEqual(['2']);
    expect(dir.has('7')).toBe(true);
  });

  it('applies a lower cap at the next start, oldest first', async () => {
    const first = await cacheInProcess();
    for (const [hash, usedAt] of [
      ['1', 300],
      ['2', 100],
      ['3', 200],
    ]) {
      await first.put(hash, bytes(hash, 1000));
      utimesSync(join(part(first.dir, 'entries'), hash), usedAt, usedAt);
    }
    const second = await cacheInProcess({ dir: first.dir, maxBytes: 2000 });
    expect(listed(first.dir, 'entries')).toEqual(['1', '3']);
    expect(await second.get('1')).toEqual(bytes('1', 1000));
  });

  it('carries on after its folder is deleted', async () => {
    const cache = await cacheInProcess();
    await cache.put('1', bytes('before'));
    rmSync(cache.dir, { recursive: true });
    expect(await cache.get('1')).toBe(404);
    expect(await cache.put('1', bytes('after'))).toBe(200);
    expect(await cache.get('1')).toEqual(bytes('after'));
  });

  it('serves no part of an upload after kill -9', async () => {
    const dir = folder();
    const killed = await cacheCommand(dir);
    await killed.put('1', bytes('whole'));
    await killed.startUpload('2', bytes('half', 400_000));
    const draftSizes = () =>
      listed(dir.root, 'drafts').map((name) => statSync(join(part(dir.root, 'drafts'), name)).size);
    await expect.poll(draftSizes, { timeout: 60_000 }).toEqual([200_000]);
    killed.child.kill('SIGKILL');
    await killed.child;

    const restarted = await cacheCommand(dir);
    expect(await restarted.get('1')).toEqual(bytes('whole'));
    expect(await restarted.get('2')).toBe(404);
    expect(draftSizes()).toEqual([]);
    expect(await restarted.put('2', bytes('again'))).toBe(200);
  });

  it('answers 507 on a full disk, and frees what it had received', async (context) => {
    const { root } = folder();
    const smallDisk = ['--die-with-parent', '--dev-bind', '/', '/', '--size', '1048576', '--tmpfs', root];
    const serve = [process.execPath, BIN, 'cache', 'serve', '--port', '0', '--dir', root];
    const options = { env: cleanEnv(TOKENS), extendEnv: false, reject: false };
    const cache = await whenReady(execa(needProgram(context, 'bwrap'), [...smallDisk, ...serve], options));
    expect(await cache.put('1', bytes('small'))).toBe(200);
    expect(await cache.put('2', bytes('too much', 3_000_000))).toBe(507);
    expect(await cache.get('2')).toBe(404);
    expect(await cache.get('1')).toEqual(bytes('small'));
    expect(await cache.put('2', bytes('fits', 900_000))).toBe(200);
  });
});
