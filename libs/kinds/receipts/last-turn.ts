import { turnsBackwards, type HostTurn } from './hosts/turns.ts';
import type { LogRecord } from './hosts/records.ts';
import type { Session } from './judge/evidence.ts';

export interface LastTurn extends Pick<Session, 'earlier'> {
  turn: HostTurn;
}

/** The last turn of a log whose records come last first. Earlier turns are read when a claim needs them. */
export function lastTurnOf(
  records: Iterable<LogRecord>,
  isWanted: (turn: HostTurn) => boolean = () => true,
): LastTurn | undefined {
  const source = turnsBackwards(records);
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
