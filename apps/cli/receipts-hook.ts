import type { Run } from '../../libs/core/result.ts';
import { loadHook, type Receipt, type TurnSummary } from '../../libs/kinds/receipts/index.ts';
import { findRoot } from '../../libs/repo/files/paths.ts';
import { decode } from '../../libs/repo/files/read.ts';
import { roleOfPath } from '../../libs/repo/tests/path-roles.ts';

/** Only a claim about verigraph's own checks needs the engine. */
async function storedResults(folder: string): Promise<Run> {
  return (await import('../api/verify.ts')).storedResults({ root: findRoot(folder) });
}

/** Most turns that claim passing tests could not have lowered the bar, and they do not load review. */
async function onPassingTests(turn: TurnSummary): Promise<Receipt[]> {
  const files = [...turn.changedFiles, ...turn.removedFiles];
  const mayHaveWeakened =
    turn.commands.some((command) => /\b(?:review|baseline)\b.*\b(?:accept|init|adopt)\b/.test(command)) ||
    files.some(
      (file) =>
        roleOfPath(file) === 'settings' || /\.verigraph\/|\.(?:sh|feature)$|(?:spec|test-cases).*\.md$/.test(file),
    ) ||
    (files.some((file) => roleOfPath(file) !== 'source' || file.endsWith('.rs')) && turn.failingTests.length > 0);
  return mayHaveWeakened ? (await import('./weakened-turn.ts')).weakeningsIn(turn) : [];
}

async function main(flags: readonly string[]): Promise<void> {
  const { text } = decode(Buffer.concat(await process.stdin.toArray()), 'standard input');
  const host = flags.includes('--host') ? flags[flags.indexOf('--host') + 1] : undefined;
  const { answerHook } = await loadHook();
  const answer = await answerHook(text, { strict: flags.includes('--strict'), host, storedResults, onPassingTests });
  if (answer) process.stdout.on('error', () => undefined).write(answer);
}

// Whatever goes wrong, the hook says nothing and exits 0: a watchdog must never break the session that it watches.
main(process.argv.slice(2)).catch((error: unknown) => {
  if (process.env.VERIGRAPH_DEBUG) console.error(error);
});
