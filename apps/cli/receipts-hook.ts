import type { Run } from '../../libs/core/result.ts';
import { loadHook } from '../../libs/kinds/receipts/index.ts';
import { findRoot } from '../../libs/repo/files/paths.ts';
import { decode } from '../../libs/repo/files/read.ts';

/** Only a claim about verigraph's own checks needs the engine. */
async function storedResults(folder: string): Promise<Run> {
  return (await import('../api/verify.ts')).storedResults({ root: findRoot(folder) });
}

async function main(flags: readonly string[]): Promise<void> {
  const { text } = decode(Buffer.concat(await process.stdin.toArray()), 'standard input');
  const host = flags.includes('--host') ? flags[flags.indexOf('--host') + 1] : undefined;
  const { answerHook } = await loadHook();
  const answer = await answerHook(text, { strict: flags.includes('--strict'), host, storedResults });
  if (answer) process.stdout.on('error', () => undefined).write(answer);
}

// Whatever goes wrong, the hook says nothing and exits 0: a watchdog must never break the session that it watches.
main(process.argv.slice(2)).catch((error: unknown) => {
  if (process.env.VERIGRAPH_DEBUG) console.error(error);
});
