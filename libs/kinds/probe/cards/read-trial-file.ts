import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs';
import { MEGABYTE } from '../../../repo/files/read.ts';

const MOST_BYTES = 16 * MEGABYTE;

/**
 * The end of a file that a card's command may have written, in any state. A symlink is not followed, since it could
 * lead out of the sandbox, and a pipe is not waited for.
 */
export function readTrialFile(path: string): string | undefined {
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
