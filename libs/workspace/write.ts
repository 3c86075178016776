import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { VerigraphError, errorCodeOf, messageOf } from '../core/error.ts';

export interface WriteOptions {
  /** Skips the flush to disk, for a file that can be made again. */
  disposable?: boolean;
}

/** Writes through a temporary file beside the target, so that no reader sees half of it. */
export function writeAtomic(path: string, data: string | Buffer, { disposable = false }: WriteOptions = {}): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileAtomic.sync(path, data, { fsync: !disposable });
  } catch (error) {
    throw new VerigraphError(`The file cannot be written (${errorCodeOf(error) ?? messageOf(error)}).`, { file: path });
  }
}
