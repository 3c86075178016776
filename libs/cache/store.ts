import type { Readable } from 'node:stream';

export interface Entry {
  size: number;
  body: Readable;
}

/** Where entries are kept. An entry is written once, and appears whole or not at all. */
export interface CacheStore {
  /** The most that one entry can hold. */
  capacity: number;
  has(hash: string): Promise<boolean>;
  read(hash: string): Promise<Entry | undefined>;
  /** Stores nothing if `body` throws. */
  write(hash: string, body: AsyncIterable<Buffer>): Promise<'stored' | 'exists'>;
  /** Rejects, with the cause, when the store cannot be used. */
  check(): Promise<void>;
  close?(): void;
}

/**
 * Nx's hashes are up to 20 decimal digits, and its protocol promises no more than a string, so hexadecimal digests
 * pass too. Nothing that passes can name another path, or another entry on a disk that ignores letter case.
 */
export function isHash(text: string): boolean {
  return /^[0-9a-f]{1,64}$/.test(text);
}
