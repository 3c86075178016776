import { readFileSync, writeSync } from 'node:fs';
import { errorCodeOf } from '../../libs/core/error.ts';
import type { Run } from '../../libs/core/result.ts';
import { answerHook } from '../../libs/receipts/hook.ts';
import { findRoot } from '../../libs/workspace/paths.ts';
import { decode } from '../../libs/workspace/read.ts';

/** Handed in by bin.ts. Only a claim about verigraph's own checks needs the rest of the package. */
declare function importPackage(): Promise<typeof import('../api/index.ts')>;

async function storedResults(folder: string): Promise<Run> {
  return (await importPackage()).storedResults({ root: findRoot(folder) });
}

// Node's streams take longer to load than a turn takes to judge, so they serve only a pipe that will not block.
async function readInput(): Promise<Buffer> {
  try {
    return readFileSync(0);
  } catch (error) {
    if (errorCodeOf(error) !== 'EAGAIN') throw error;
    return Buffer.concat((await process.stdin.toArray()) as Buffer[]);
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

void main();
