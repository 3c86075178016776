import { spawnSync } from 'node:child_process';
import { mkdtempSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { VerigraphError } from '../../../core/error.ts';

const FIRST_BATCH = 16;
const LARGEST_BATCH = 256;

let stock = { runFolder: '', batch: FIRST_BATCH, fifos: [] as string[] };

/** Node cannot make a FIFO, and starting `mkfifo` costs as much as a block: so it makes many at a time. */
export function placeFifo(path: string, runFolder: string): void {
  if (stock.runFolder !== runFolder) stock = { runFolder, batch: FIRST_BATCH, fifos: [] };
  if (stock.fifos.length === 0) {
    stock.fifos = makeFifos(mkdtempSync(join(runFolder, 'fifos-')), stock.batch);
    stock.batch = Math.min(stock.batch * 2, LARGEST_BATCH);
  }
  renameSync(stock.fifos.pop() ?? '', path);
}

function makeFifos(folder: string, count: number): string[] {
  const names = Array.from({ length: count }, (_, index) => String(index));
  const { status, error, stderr } = spawnSync('/bin/sh', ['-c', 'command -p mkfifo "$@"', 'sh', ...names], {
    cwd: folder,
  });
  if (status === 0) return names.map((name) => join(folder, name));
  throw new VerigraphError(`The examples could not be started: ${error?.message ?? stderr.toString().trim()}`, {
    advice: 'Examples need a POSIX shell, and a temporary folder that can hold FIFOs.',
  });
}
