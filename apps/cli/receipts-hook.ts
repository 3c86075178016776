import { readSync, writeSync } from 'node:fs';
import { errorCodeOf } from '../../libs/core/error.ts';
import type { Run } from '../../libs/core/result.ts';
import { answerHook } from '../../libs/kinds/receipts/hook.ts';
import { findRoot } from '../../libs/repo/files/paths.ts';
import { decode } from '../../libs/repo/files/read.ts';

const CHUNK_BYTES = 64 * 1024;

/** Handed in by bin.ts. Only a claim about verigraph's own checks needs the rest of the package. */
declare function importPackage(): Promise<typeof import('../api/index.ts')>;

async function storedResults(folder: string): Promise<Run> {
  return (await importPackage()).storedResults({ root: findRoot(folder) });
}

// Node's streams take longer to load than a turn takes to judge.
async function readInput(): Promise<Buffer> {
  const chunks: Buffer[] = [];
  for (;;) {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    try {
      const length = readSync(0, chunk);
      if (length === 0) return Buffer.concat(chunks);
      chunks.push(chunk.subarray(0, length));
    } catch (error) {
      // Some hosts hand over a pipe that does not wait for them to write.
      if (errorCodeOf(error) !== 'EAGAIN') throw error;
      await new Promise((done) => setTimeout(done, 1));
    }
  }
}

/** Whatever goes wrong, the hook says nothing and exits 0: a watchdog must never break the session that it watches. */
async function main(): Promise<void> {
  try {
    const input = await readInput();
    // Hosts send plain UTF-8, and the decoder of other encodings is slow to load.
    const text = input.toString('latin1', 0, 1) === '{' ? input.toString() : decode(input, 'standard input').text;
    const answer = await answerHook(text, { strict: process.argv.includes('--strict'), storedResults });
    if (answer) writeSync(1, answer);
  } catch (error) {
    if (process.env.VERIGRAPH_DEBUG) console.error(error);
  }
}

// Exiting at once spares the teardown of the heap.
void main().then(() => process.exit(0));
