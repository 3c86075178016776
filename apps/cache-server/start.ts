import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { Bucket, type BucketOptions } from '../../libs/cache/bucket.ts';
import { DiskStore } from '../../libs/cache/disk-store.ts';
import { S3Store } from '../../libs/cache/s3-store.ts';
import type { CacheStore } from '../../libs/cache/store.ts';
import { rolesFrom } from '../../libs/cache/tokens.ts';
import { VerigraphError } from '../../libs/core/error.ts';
import type { Environment } from '../../libs/core/workspace.ts';
import { listen, type CacheServer } from './server.ts';

export interface ServeCacheOptions {
  /** Default: 127.0.0.1. */
  host?: string;
  /** Default: 4220. 0 picks a free port. */
  port?: number;
  /** Where entries are kept. Default: `verigraph` in the user's cache folder. */
  dir?: string;
  /** The cap on all entries on disk together. Default: 10 GB. */
  maxBytes?: number;
  /** The cap on one entry. Default: 1 GB. */
  maxEntryBytes?: number;
  /** Keeps entries in a bucket instead of on disk. */
  s3?: BucketOptions;
  /** Holds the tokens, and the keys for S3. Default: `process.env`. */
  env?: Environment;
  /** Gets one line for each request. */
  log?(line: string): void;
}

const GIGABYTE = 1024 ** 3;

export async function startCacheServer(options: ServeCacheOptions): Promise<CacheServer> {
  const { host = '127.0.0.1', port = 4220, maxEntryBytes = GIGABYTE, env = process.env } = options;
  // Node reads an empty host, as from an unset variable, as every interface.
  if (host.trim() === '')
    throw new VerigraphError('The host is empty.', { advice: 'Give an address, or leave it out.' });
  const roleOf = rolesFrom(env);
  const store = await openStore(options, env);
  const service = { store, roleOf, maxEntryBytes: Math.min(maxEntryBytes, store.capacity) };
  return listen(service, { host, port, log: options.log ?? (() => undefined) });
}

async function openStore({ s3, dir, maxBytes }: ServeCacheOptions, env: Environment): Promise<CacheStore> {
  if (!s3) {
    const folder = dir ?? join(env.XDG_CACHE_HOME || join(env.HOME || homedir(), '.cache'), 'verigraph');
    return new DiskStore(resolve(folder), maxBytes ?? 10 * GIGABYTE);
  }
  if (dir !== undefined || maxBytes !== undefined) {
    throw new VerigraphError('A folder and its size cap do not apply to an S3 store.', {
      advice: 'Leave out --dir and --max-size, and give the bucket a lifecycle rule.',
    });
  }
  const store = new S3Store(new Bucket(s3, env));
  await store.check();
  return store;
}
