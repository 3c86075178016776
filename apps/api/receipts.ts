import { resolve } from 'node:path';
import { VerigraphError } from '../../libs/core/error.ts';
import type { LogAudit, TurnReceipt } from '../../libs/kinds/receipts/audit-log.ts';
import type { Judgement, Receipt } from '../../libs/kinds/receipts/judge/judge-turn.ts';
import type { Host } from '../../libs/kinds/receipts/turn.ts';
import { findRoot } from '../../libs/repo/files/paths.ts';
import type { RootOptions } from './run-options.ts';
import { storedResults } from './verify.ts';

export type { Host, LogAudit, Receipt, TurnReceipt };

export interface LastTurnOptions extends RootOptions {
  /** A session log of Claude Code, Codex or Cursor, or an export of OpenCode. */
  transcript: string;
  /** What the agent is about to say, judged in place of the last message in the log. */
  message?: string;
}

export interface LastTurnVerdict extends Judgement {
  host: Host;
}

/**
 * Holds the claims of a transcript's last turn against its log and the repository as it is now. No receipts means
 * that nothing contradicts them, not that they are true. Without `message`, the last turn that ends in one is judged.
 */
export async function verifyLastTurn({ transcript, message, root, env }: LastTurnOptions): Promise<LastTurnVerdict> {
  const { FORMATS, judgeTurn, lastTurnOf, recordsBackwards, validatedRules } =
    await import('../../libs/kinds/receipts/index.ts');
  const last = lastTurnOf(recordsBackwards(resolve(transcript), transcript), (turn) =>
    Boolean(message ?? turn.message),
  );
  if (!last) throw new VerigraphError('The file holds no message of an agent.', { file: transcript, advice: FORMATS });
  const folder = resolve(root ?? findRoot('.'));
  const judgement = await judgeTurn({
    turn: { ...last.turn, message: message ?? last.turn.message },
    earlier: last.earlier,
    rules: validatedRules(findRoot(folder)).rules,
    present: { folder, storedResults: () => storedResults({ root: findRoot(folder), env }) },
  });
  return { host: last.turn.host, ...judgement };
}

/** Judges every turn of a saved transcript by the log alone. `root` only supplies the packs. */
export async function checkTranscript(
  transcript: string,
  { root = findRoot('.') }: RootOptions = {},
): Promise<LogAudit> {
  const { auditLog, validatedRules } = await import('../../libs/kinds/receipts/index.ts');
  return auditLog(resolve(transcript), transcript, validatedRules(resolve(root)).rules);
}
