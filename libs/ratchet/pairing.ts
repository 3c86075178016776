import { groupBy } from '../core/collections.ts';
import type { BaselineEntry } from '../core/result.ts';

export interface Pairing<Entry> {
  /** For each item that an entry pays for, that entry. */
  paid: Map<Entry, BaselineEntry>;
  unused: BaselineEntry[];
}

/**
 * Lets each entry pay for one item with the same rule and content. Items still at their entry's path go first, so
 * a moved or renamed item is paid for, while a copy is not.
 */
export function pair<Entry extends BaselineEntry>(
  items: readonly Entry[],
  entries: readonly BaselineEntry[],
): Pairing<Entry> {
  const paid = new Map<Entry, BaselineEntry>();
  let unused = [...entries];
  for (const keyOf of [placeOf, debtOf]) {
    const available = groupBy(unused, keyOf);
    for (const item of items) {
      const entry = paid.has(item) ? undefined : available.get(keyOf(item))?.pop();
      if (entry) paid.set(item, entry);
    }
    unused = [...available.values()].flat();
  }
  return { paid, unused };
}

/** The entries that both lists hold. */
export function intersect(ours: readonly BaselineEntry[], theirs: readonly BaselineEntry[]): BaselineEntry[] {
  return [...pair(ours, theirs).paid.keys()];
}

function debtOf({ rule, content }: BaselineEntry): string {
  return `${rule}\0${content}`;
}

function placeOf(entry: BaselineEntry): string {
  return `${debtOf(entry)}\0${entry.file}`;
}
