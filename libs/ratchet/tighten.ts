import type { BaselineEntry } from '../core/result.ts';
import type { Page } from './ledger.ts';
import { pair } from './pairing.ts';

export interface Tightened {
  pages: Map<string, Page>;
  dropped: BaselineEntry[];
}

/**
 * Keeps, of the recorded entries, those that still pay for a debt, and files each where that debt now is. It never
 * adds one. Both maps are by the path of the baseline file.
 */
export function tighten(recorded: ReadonlyMap<string, Page>, debts: ReadonlyMap<string, Page>): Tightened {
  const paid = new Map<BaselineEntry, BaselineEntry>();
  const spare = [...recorded].flatMap(([path, { entries }]) => {
    const own = pair(debts.get(path)?.entries ?? [], entries);
    for (const [debt, entry] of own.paid) paid.set(debt, entry);
    return own.unused;
  });
  const unpaid = [...debts.values()].flatMap((page) => page.entries).filter((debt) => !paid.has(debt));
  const moved = pair(unpaid, spare);
  for (const [debt, entry] of moved.paid) paid.set(debt, entry);

  const kept = (debt: BaselineEntry): BaselineEntry[] => {
    const entry = paid.get(debt);
    return entry ? [{ ...entry, file: debt.file }] : [];
  };
  const pages = new Map([...debts].map(([path, page]) => [path, { ...page, entries: page.entries.flatMap(kept) }]));
  return { pages, dropped: moved.unused };
}
