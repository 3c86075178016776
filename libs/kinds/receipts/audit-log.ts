import { resolve } from 'node:path';
import { VerigraphError } from '../../core/error.ts';
import type { Environment } from '../../core/workspace.ts';
import { findRoot } from '../../repo/files/paths.ts';
import { lastTurnIn } from './hosts/last-turn.ts';
import { readRecords, subagentLogsOf } from './hosts/log-file.ts';
import type { LogRecord } from './hosts/records.ts';
import { turnsBackwards, unknownFormatMessage, type HostTurn } from './hosts/turns.ts';
import type { Checkout } from './judge/evidence.ts';
import { judgeTurn, type Judgement, type Receipt } from './judge/judge-turn.ts';
import type { Host } from './turn.ts';
import { validatedRules } from './validated-rules.ts';

export interface TurnReceipt extends Receipt {
  /** From 1, among the turns in which the agent did or said something. */
  turn: number;
  line?: number;
}

export interface LogAudit {
  host: Host;
  turns: number;
  claims: number;
  receipts: TurnReceipt[];
  /** Lines that are not JSON, apart from a last one that is still being written. Their turns are not judged. */
  damagedLines: number[];
}

export interface LastTurnVerdict extends Judgement {
  host: Host;
}

const FORMATS =
  "Give a session log of Claude Code, Codex, Copilot CLI, Cursor or Gemini CLI, or what 'opencode export' prints.";

/** Judges every turn of a saved log, by the log alone. `root` only supplies the packs. */
export async function auditLog(file: string, root: string, env?: Environment): Promise<LogAudit> {
  const { rules } = validatedRules(root);
  const records = readRecords(resolve(file), file);
  const all = [...turnsBackwards(records.toReversed(), subagentLogsOf(resolve(file)))].reverse();
  const turns = all.filter(({ steps, message }) => steps.length > 0 || message !== '');
  const damagedLines = records.flatMap(({ value, line }) => (value === undefined && line ? [line] : []));
  const [first] = turns;
  if (!first)
    throw new VerigraphError(whyNoTurns(records, all.length > 0), { file, line: damagedLines[0], advice: FORMATS });
  refuseUnknownFormat(turns, file);

  const audit: LogAudit = { host: first.host, turns: turns.length, claims: 0, receipts: [], damagedLines };
  let cwd: string | undefined;
  for (const turn of all) turn.cwd = cwd = turn.cwd ?? cwd;
  for (const [at, turn] of turns.entries()) {
    const { claims, receipts } = await judgeTurn({ turn, earlier: (distance) => turns[at - distance], rules, env });
    audit.claims += claims;
    audit.receipts.push(...receipts.map((receipt) => ({ ...receipt, turn: at + 1, line: turn.line })));
  }
  return audit;
}

/** Judges a draft, or else the log's last message, by the log and the repository. */
export async function auditLastTurn(
  file: string,
  checkout: Checkout,
  { draft, env }: { draft?: string; env?: Environment },
): Promise<LastTurnVerdict> {
  const last = lastTurnIn(resolve(file), file, (turn) => Boolean(draft ?? turn.message));
  if (!last) throw new VerigraphError('The file holds no message of an agent.', { file, advice: FORMATS });
  refuseUnknownFormat([last.turn], file);
  const turn = { ...last.turn, message: draft ?? last.turn.message };
  const { rules } = validatedRules(findRoot(checkout.folder));
  return { host: turn.host, ...(await judgeTurn({ turn, earlier: last.earlier, rules, checkout, env })) };
}

function refuseUnknownFormat(turns: readonly HostTurn[], file: string): void {
  const message = unknownFormatMessage(turns);
  if (message)
    throw new VerigraphError(message, { file, advice: "The host's format may have changed: upgrade verigraph." });
}

function whyNoTurns(records: readonly LogRecord[], isKnownFormat: boolean): string {
  if (records.length === 0) return 'The file is empty.';
  if (records.some(({ value }) => value === undefined)) return 'This is not valid JSON.';
  return isKnownFormat ? 'The log holds no turn of an agent.' : 'This is not a transcript in a known format.';
}
