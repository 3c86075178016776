import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs';
import { dirname } from 'node:path';
import { realPath } from '../../../repo/files/disk.ts';
import { isWithin } from '../../../repo/files/paths.ts';
import { MEGABYTE } from '../../../repo/files/read.ts';

const MOST_BYTES = 16 * MEGABYTE;

/**
 * The end of a file that a card's command may have written, in any state. Nothing outside the trial's `writable`
 * folder is read, since a link could lead out of the sandbox, and a pipe is not waited for.
 */
export function readTrialFile(writable: string, path: string): string | undefined {
  if (!isWithin(writable, realPath(dirname(path)) ?? '/')) return undefined;
  let descriptor: number;
  try {
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  } catch {
    return undefined;
  }
  try {
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) return undefined;
    const bytes = Buffer.alloc(Math.min(stats.size, MOST_BYTES));
    readSync(descriptor, bytes, 0, bytes.length, stats.size - bytes.length);
    return bytes.toString();
  } finally {
    closeSync(descriptor);
  }
}
