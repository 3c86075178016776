import { LAG, type Host, type Turn } from '../turn.ts';
import { claudeCode } from './claude-code.ts';
import { codex } from './codex.ts';
import { cursor } from './cursor.ts';
import { openCode } from './opencode.ts';
import type { Adapter, LogRecord } from './records.ts';

const ADAPTERS = [claudeCode, codex, cursor, openCode];

export interface HostTurn extends Turn {
  host: Host;
}

/**
 * The turns of a log, the last one first, given its records in that order. It takes no more records than it needs.
 * A record with no value is a line that could not be read.
 */
export function* turnsBackwards(records: Iterable<LogRecord>): Generator<HostTurn, void> {
  let adapter: Adapter | undefined;
  let pending: LogRecord[] = [];
  const finish = (found: Adapter): HostTurn => {
    const turn = found.turnOf(pending.toReversed());
    if (pending.some(({ value }) => value === undefined)) turn.steps.push(LAG);
    pending = [];
    return { ...turn, host: found.host };
  };

  let isLast = true;
  for (const record of records) {
    // The last line may still be being written.
    if (!isLast || record.value !== undefined) pending.push(record);
    isLast = false;
    adapter ??= ADAPTERS.find((candidate) => candidate.recognises(record.value));
    if (adapter?.startsTurn(record.value)) yield finish(adapter);
  }
  if (adapter && pending.length > 0) yield finish(adapter);
}
