import { setTimeout as pause } from 'node:timers/promises';
import { processTable, type ProcessEntry } from './process-table.ts';

/**
 * Every process we start carries its owner in this variable, and its children inherit it. Owners nest like paths:
 * ending `a/1` also ends `a/1/2`. That finds daemons which left their process group, and needs no bookkeeping
 * that a dead worker could lose.
 */
export const OWNER_VARIABLE = 'VERIGRAPH_OWNER';

const ROUND_PAUSE_MS = 5;
const MOST_ROUNDS = 200;

export interface EndOptions {
  /** Processes that ran before the work began, from `currentProcessIds`. They are not ours, so they are not read. */
  foreign?: ReadonlySet<number>;
}

/** Kills the owner's processes, their descendants and the groups they lead, and waits until they are gone. */
export async function endProcesses(owner: string, { foreign }: EndOptions = {}): Promise<void> {
  const groups = new Set<number>();
  // A process may fork after it was listed and before it is killed, so this repeats until none is left.
  for (let round = 0; round < MOST_ROUNDS; round += 1) {
    const owned = ownedProcesses(processTable(OWNER_VARIABLE, foreign), owner, groups);
    if (owned.length === 0) return;
    for (const { pid } of owned) kill(pid);
    await pause(ROUND_PAUSE_MS);
  }
}

/** SIGKILL for a process, or for a group when `pid` is negative. */
export function kill(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL');
  } catch {
    // It has ended already.
  }
}

function ownedProcesses(table: ProcessEntry[], owner: string, groups: Set<number>): ProcessEntry[] {
  const owned = new Map<number, ProcessEntry>();
  const belongs = (entry: ProcessEntry): boolean =>
    `${entry.variable ?? ''}/`.startsWith(`${owner}/`) || owned.has(entry.parent) || groups.has(entry.group);
  for (let size = -1; size !== owned.size;) {
    size = owned.size;
    for (const entry of table) {
      if (entry.pid === process.pid || !belongs(entry)) continue;
      owned.set(entry.pid, entry);
      if (entry.pid === entry.group) groups.add(entry.group);
    }
  }
  return [...owned.values()];
}
