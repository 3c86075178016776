import { randomUUID } from 'node:crypto';
import { constants, existsSync, linkSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { access, mkdir, open, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { VerigraphError, errorCodeOf, messageOf } from '../core/error.ts';
import { isHash, type CacheStore, type Entry } from './store.ts';

const LAYOUT = 'verigraph-cache-v1';

/** One file for each entry. Past its capacity, it removes those that were used longest ago. */
export class DiskStore implements CacheStore {
  readonly capacity: number;
  readonly #entries: string;
  readonly #drafts: string;
  /** Sizes by hash, least recently used first. Modification times carry the order over a restart. */
  readonly #sizes = new Map<string, number>();
  #total = 0;

  constructor(folder: string, capacity: number) {
    this.capacity = capacity;
    this.#entries = join(folder, LAYOUT, 'entries');
    this.#drafts = join(folder, LAYOUT, 'drafts');
    try {
      // What a killed server was receiving.
      rmSync(this.#drafts, { recursive: true, force: true });
      for (const part of [this.#entries, this.#drafts]) mkdirSync(part, { recursive: true });
      const found = readdirSync(this.#entries)
        .filter(isHash)
        .map((hash) => ({ hash, stats: statSync(join(this.#entries, hash)) }))
        .sort((a, b) => a.stats.mtimeMs - b.stats.mtimeMs);
      for (const { hash, stats } of found) this.#use(hash, stats.size);
    } catch (error) {
      throw new VerigraphError(`The cache cannot use this folder (${errorCodeOf(error) ?? messageOf(error)}).`, {
        file: folder,
        advice: 'Give --dir a folder that this user can write to.',
      });
    }
  }

  has(hash: string): Promise<boolean> {
    return Promise.resolve(existsSync(join(this.#entries, hash)));
  }

  async read(hash: string): Promise<Entry | undefined> {
    // Once open, the file stays readable even if it is evicted.
    const file = await open(join(this.#entries, hash)).catch((error: unknown) => {
      if (errorCodeOf(error) !== 'ENOENT') throw error;
    });
    if (!file) return undefined;
    try {
      const { size } = await file.stat();
      const now = new Date();
      // A read-only disk can still serve.
      await file.utimes(now, now).catch(() => undefined);
      if (this.#sizes.has(hash)) this.#use(hash, size);
      return { size, body: file.createReadStream() };
    } catch (error) {
      await file.close();
      throw error;
    }
  }

  async write(hash: string, body: AsyncIterable<Buffer>): Promise<'stored' | 'exists'> {
    const draft = join(this.#drafts, randomUUID());
    try {
      await this.check();
      const size = await writeDurably(draft, body);
      // Unlike a rename, a link never replaces an entry.
      linkSync(draft, join(this.#entries, hash));
      this.#use(hash, size);
      return 'stored';
    } catch (error) {
      if (errorCodeOf(error) === 'EEXIST' && (await this.has(hash))) return 'exists';
      throw error;
    } finally {
      await rm(draft, { force: true });
    }
  }

  async check(): Promise<void> {
    for (const part of [this.#entries, this.#drafts]) {
      // Emptying the folder is a fair way to clear the cache.
      await mkdir(part, { recursive: true });
      await access(part, constants.W_OK);
    }
  }

  #use(hash: string, size: number): void {
    this.#forget(hash);
    this.#sizes.set(hash, size);
    this.#total += size;
    for (const oldest of this.#sizes.keys()) {
      if (this.#total <= this.capacity) break;
      rmSync(join(this.#entries, oldest), { force: true });
      this.#forget(oldest);
    }
  }

  #forget(hash: string): void {
    this.#total -= this.#sizes.get(hash) ?? 0;
    this.#sizes.delete(hash);
  }
}

async function writeDurably(path: string, body: AsyncIterable<Buffer>): Promise<number> {
  const file = await open(path, 'wx');
  try {
    await writeFile(file, body);
    await file.sync();
    return (await file.stat()).size;
  } finally {
    await file.close();
  }
}
