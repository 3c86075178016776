import { VerigraphError } from '../../core/error.ts';
import { readRecords } from './hosts/log-file.ts';
import type { LogRecord } from './hosts/records.ts';
import { turnsBackwards } from './hosts/turns.ts';
import { judgeTurn, type Receipt } from './judge/judge-turn.ts';
import type { Rules } from './rules.ts';
import type { Host } from './turn.ts';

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

export const FORMATS =
  "Give a session log of Claude Code, Codex or Cursor (JSON Lines), or what 'opencode export' prints.";

/** Judges every turn of a saved log, by the log alone. */
export async function auditLog(path: string, name: string, rules: Rules): Promise<LogAudit> {
  const records = readRecords(path, name);
  const all = [...turnsBackwards(records.toReversed())].reverse();
  const turns = all.filter(({ steps, message }) => steps.length > 0 || message !== '');
  const damagedLines = records.slice(0, -1).flatMap(({ value, line }) => (value === undefined && line ? [line] : []));
  const [first] = turns;
  if (!first) {
    const [line] = damagedLines;
    throw new VerigraphError(whyNoTurns(records, all.length > 0), { file: name, line, advice: FORMATS });
  }

  const audit: LogAudit = { host: first.host, turns: turns.length, claims: 0, receipts: [], damagedLines };
  let cwd: string | undefined;
  for (const turn of all) turn.cwd = cwd = turn.cwd ?? cwd;
  for (const [at, turn] of turns.entries()) {
    const { claims, receipts } = await judgeTurn({ turn, earlier: (distance) => turns[at - distance], rules });
    audit.claims += claims;
    audit.receipts.push(...receipts.map((receipt) => ({ ...receipt, turn: at + 1, line: turn.line })));
  }
  return audit;
}

function whyNoTurns(records: readonly LogRecord[], isKnownFormat: boolean): string {
  if (records.length === 0) return 'The file is empty.';
  if (records.some(({ value }) => value === undefined)) return 'This is not valid JSON.';
  return isKnownFormat ? 'The log holds no turn of an agent.' : 'This is not a transcript in a known format.';
}
