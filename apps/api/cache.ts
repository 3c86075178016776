import type { CacheServer } from '../cache-server/server.ts';
import type { ServeCacheOptions } from '../cache-server/start.ts';

export type { CacheServer, ServeCacheOptions };

/** Starts a remote cache for Nx. Resolves when it is ready, and rejects without a token or a usable store. */
export async function serveCache(options: ServeCacheOptions = {}): Promise<CacheServer> {
  const { startCacheServer } = await import('../cache-server/start.ts');
  return startCacheServer(options);
}
