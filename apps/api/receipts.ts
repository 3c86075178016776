import { resolve } from 'node:path';
import { loadAudit, type LastTurnVerdict, type LogAudit } from '../../libs/kinds/receipts/index.ts';
import { findRoot } from '../../libs/repo/files/paths.ts';
import type { RootOptions } from './run-options.ts';
import { storedResults } from './verify.ts';

export type { Host, LastTurnVerdict, LogAudit, Receipt, TurnReceipt } from '../../libs/kinds/receipts/index.ts';

export interface LastTurnOptions extends RootOptions {
  /** A session log of any supported host, or an export of OpenCode. */
  transcript: string;
  /** What the agent is about to say, judged in place of the last message in the log. */
  message?: string;
}

/**
 * Compares the claims of a transcript's last turn with its log and the repository as it is now. No receipts means
 * that nothing contradicts them, not that they are true. Without `message`, the last turn that ends in one is judged.
 */
export async function verifyLastTurn({ transcript, message, root, env }: LastTurnOptions): Promise<LastTurnVerdict> {
  const folder = resolve(root ?? findRoot('.'));
  const checkout = { folder, storedResults: () => storedResults({ root: findRoot(folder), env }) };
  return (await loadAudit()).auditLastTurn(transcript, checkout, { draft: message, env });
}

/** Judges every turn of a saved transcript by the log alone. `root` only supplies the packs. */
export async function checkTranscript(
  transcript: string,
  { root = findRoot('.'), env }: RootOptions = {},
): Promise<LogAudit> {
  return (await loadAudit()).auditLog(transcript, resolve(root), env);
}
