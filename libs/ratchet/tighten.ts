import type { BaselineEntry } from '../core/result.ts';
import type { CheckBaseline } from './baseline-set.ts';
import { pair, type PairingContext } from './pairing.ts';

export interface Tightened {
  byPath: Map<string, CheckBaseline>;
  dropped: BaselineEntry[];
}

/**
 * Keeps the recorded entries that still excuse a debt, and never adds one. Each is rewritten as its debt is now, which
 * also converts an entry from an earlier format. Both maps are by the path of the baseline file.
 */
export function tighten(
  recorded: ReadonlyMap<string, CheckBaseline>,
  debts: ReadonlyMap<string, CheckBaseline>,
  context: PairingContext,
): Tightened {
  // Each check's own entries go first, as they do in `verify`. Only then may an entry move to another check.
  const ownPairings = [...recorded].map(([path, { entries }]) =>
    pair(debts.get(path)?.entries ?? [], entries, context),
  );
  const excused = new Map(ownPairings.flatMap((own) => [...own.excused]));
  const unexcused = [...debts.values()].flatMap(({ entries }) => entries).filter((debt) => !excused.has(debt));
  const spare = ownPairings.flatMap((own) => own.unused);
  const moved = pair(unexcused, spare, context);

  const kept = (debt: BaselineEntry): BaselineEntry[] => {
    const entry = excused.get(debt) ?? moved.excused.get(debt);
    return entry ? [{ ...debt, ...(entry.reason && { reason: entry.reason }) }] : [];
  };
  const byPath = [...debts].map(
    ([path, { check, entries }]) => [path, { check, entries: entries.flatMap(kept) }] as const,
  );
  return { byPath: new Map(byPath), dropped: moved.unused };
}
