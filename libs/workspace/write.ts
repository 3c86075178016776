import { mkdirSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { VerigraphError, briefCauseOf } from '../core/error.ts';

export interface WriteOptions {
  /** Skips the flush to disk, for a file that can be made again. */
  disposable?: boolean;
}

/** Writes through a temporary file beside the target, so that no reader sees half of it. */
export function writeAtomic(path: string, data: string | Buffer, { disposable = false }: WriteOptions = {}): void {
  try {
    // The rename would put a file in the place of a pipe or a device, such as /dev/null.
    if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) throw new Error('it is not a regular file');
    mkdirSync(dirname(path), { recursive: true });
    writeFileAtomic.sync(path, data, { fsync: !disposable });
  } catch (error) {
    throw new VerigraphError(`The file cannot be written (${briefCauseOf(error)}).`, { file: path });
  }
}
