import { recordsBackwards, subagentLogsOf } from './log-file.ts';
import type { LogRecord, SubagentLogs } from './records.ts';
import { turnsBackwards, type HostTurn } from './turns.ts';

export interface LastTurn {
  turn: HostTurn;
  /** The turn that came `distance` turns before, from 1. It is read only when asked for. */
  earlier(distance: number): HostTurn | undefined;
}

type TurnTest = (turn: HostTurn) => boolean;

/** The last turn in a log file, or the last that is wanted. `name` is what errors call the file. */
export function lastTurnIn(path: string, name = path, isWanted?: TurnTest): LastTurn | undefined {
  return lastTurnOf(recordsBackwards(path, name), subagentLogsOf(path), isWanted);
}

/** The same for records that come last first. */
export function lastTurnOf(
  records: Iterable<LogRecord>,
  subagentLogs?: SubagentLogs,
  isWanted: TurnTest = () => true,
): LastTurn | undefined {
  const source = turnsBackwards(records, subagentLogs);
  const turns: HostTurn[] = [];
  const turnAt = (distance: number): HostTurn | undefined => {
    while (turns.length <= distance) {
      const { value } = source.next();
      if (!value) break;
      turns.push(value);
    }
    return turns[distance];
  };

  for (let distance = 0, turn = turnAt(0); turn; turn = turnAt((distance += 1))) {
    if (isWanted(turn)) return { turn, earlier: (more) => turnAt(distance + more) };
  }
  return undefined;
}
