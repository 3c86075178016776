import { randomUUID } from 'node:crypto';
import { chmodSync, chownSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync, type Stats } from 'node:fs';
import { dirname, join } from 'node:path';
import { VerigraphError, briefCauseOf } from '../../core/error.ts';
import { realPath } from './disk.ts';

export interface WriteOptions {
  /** Skips the flush to disk, for a file that can be made again. */
  disposable?: boolean;
}

/**
 * Writes through a temporary file beside the target, so that the target is either whole or as it was. A file that is
 * replaced keeps its mode and owner, and a link keeps pointing at it.
 */
export function writeAtomic(path: string, data: string | Buffer, { disposable = false }: WriteOptions = {}): void {
  const target = realPath(path) ?? path;
  const draft = join(dirname(target), `.verigraph-${randomUUID()}.tmp`);
  try {
    const old = statSync(target, { throwIfNoEntry: false });
    // The rename would put a file in the place of a pipe or a device, such as /dev/null.
    if (old && !old.isFile()) throw new Error('it is not a regular file');
    mkdirSync(dirname(target), { recursive: true });
    try {
      writeFileSync(draft, data, { flag: 'wx', flush: !disposable, mode: old?.mode });
      if (old) copyPermissions(old, draft);
      renameSync(draft, target);
    } finally {
      rmSync(draft, { force: true });
    }
  } catch (error) {
    throw new VerigraphError(`The file cannot be written (${briefCauseOf(error)}), and was left as it was.`, {
      file: path,
    });
  }
}

function copyPermissions({ mode, uid, gid }: Stats, path: string): void {
  // Only root may give a file away. That matters in a container, where root works on another user's checkout.
  if (process.getuid?.() === 0 && (uid !== 0 || gid !== 0)) chownSync(path, uid, gid);
  chmodSync(path, mode);
}
