import { readSync, writeSync } from 'node:fs';
import { errorCodeOf } from '../../libs/core/error.ts';
import type { Run } from '../../libs/core/result.ts';
import { loadHook, type Receipt, type TurnSummary } from '../../libs/kinds/receipts/index.ts';
import { findRoot } from '../../libs/repo/files/paths.ts';
import { decode } from '../../libs/repo/files/read.ts';
import { roleOfPath } from '../../libs/repo/tests/path-roles.ts';

const CHUNK_BYTES = 64 * 1024;

/** Only a claim about verigraph's own checks needs the engine. */
async function storedResults(folder: string): Promise<Run> {
  return (await import('../api/verify.ts')).storedResults({ root: findRoot(folder) });
}

/** Most turns that claim passing tests could not have lowered the bar, and they do not load review. */
async function onPassingTests(turn: TurnSummary): Promise<Receipt[]> {
  const files = [...new Set([...turn.changedFiles, ...turn.removedFiles])];
  const roles = files.map((file) => roleOfPath(file));
  const mayHoldTests = roles.some((role) => role !== 'source') || files.some((file) => file.endsWith('.rs'));
  const mayHaveWeakened =
    turn.commands.some((command) => /\b(?:review|baseline)\b.*\b(?:accept|init|adopt)\b/.test(command)) ||
    roles.includes('settings') ||
    files.some((file) => /\.verigraph\/|\.(?:sh|feature)$|(?:spec|test-cases).*\.md$/.test(file)) ||
    (mayHoldTests && turn.failingTests.length > 0);
  return mayHaveWeakened ? (await import('./weakened-turn.ts')).weakeningsIn(turn) : [];
}

/** `process.stdin` would load Node's streams and sockets, which takes a fifth of the time that the hook is allowed. */
async function readInput(): Promise<Buffer> {
  const chunks: Buffer[] = [];
  for (;;) {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    try {
      const length = readSync(0, chunk);
      if (length === 0) return Buffer.concat(chunks);
      chunks.push(chunk.subarray(0, length));
    } catch (error) {
      // Some hosts give the hook a non-blocking pipe, which may be empty for a moment.
      if (errorCodeOf(error) !== 'EAGAIN') throw error;
      await new Promise((done) => setTimeout(done, 1));
    }
  }
}

async function main(flags: readonly string[]): Promise<void> {
  const { text } = decode(await readInput(), 'standard input');
  const host = flags.includes('--host') ? flags[flags.indexOf('--host') + 1] : undefined;
  const { answerHook } = await loadHook();
  const answer = await answerHook(text, { strict: flags.includes('--strict'), host, storedResults, onPassingTests });
  if (answer) writeSync(1, answer);
}

// Whatever goes wrong, the hook says nothing and exits 0: a watchdog must never break the session that it watches.
main(process.argv.slice(2)).catch((error: unknown) => {
  if (process.env.VERIGRAPH_DEBUG) console.error(error);
});
