import { groupBy } from '../core/collections.ts';
import type { Finding } from '../core/finding.ts';
import type { BaselineEntry } from '../core/result.ts';
import { RULES_FILE } from './baseline-store.ts';
import { entriesOf, type BaselineSet } from './baseline-set.ts';
import { pair, type PairingContext } from './pairing.ts';

/** The entries that `now` holds and `base` does not. */
export function gainedEntries(
  base: readonly BaselineEntry[],
  now: readonly BaselineEntry[],
  context: PairingContext,
): BaselineEntry[] {
  // Entries with the same reason are paired first, so that an old entry's reason cannot vouch for a new twin.
  const reasonOf = ({ reason = '' }: BaselineEntry): string => reason;
  const before = groupBy(base, reasonOf);
  const unmatched = [...groupBy(now, reasonOf)].flatMap(([reason, entries]) => {
    const { excused, unused } = pair(entries, before.get(reason) ?? [], context);
    before.set(reason, unused);
    return entries.filter((entry) => !excused.has(entry));
  });
  const { excused } = pair(unmatched, [...before.values()].flat(), context);
  return unmatched.filter((entry) => !excused.has(entry));
}

/** Every way in which `now` is looser than `base`. */
export function growthFindings(
  base: BaselineSet,
  now: BaselineSet | undefined,
  context: PairingContext,
  allowAccepted: boolean,
): Finding[] {
  const loosened = (message: string): Finding => ({
    rule: 'ratchet-removed',
    level: 'error',
    message,
    file: RULES_FILE,
    advice: 'Restore the file from the base branch.',
  });
  if (!now) return [loosened('The baseline was removed.')];
  const lostRules = base.rules.filter((rule) => !now.rules.includes(rule));
  // The debt of a rule that this change adopts was there before, though the base did not list it.
  const guarded = entriesOf(now).filter(({ rule }) => base.rules.includes(rule));
  return [
    ...lostRules.map((rule) => loosened(`The rule "${rule}" is no longer ratcheted.`)),
    ...gainedEntries(entriesOf(base), guarded, context).map((entry) => gainFinding(entry, allowAccepted)),
  ];
}

function gainFinding({ rule, file, content, reason }: BaselineEntry, allowAccepted: boolean): Finding {
  const place = file ? { file } : {};
  if (reason && allowAccepted)
    return { rule: 'debt-accepted', level: 'info', message: `Accepted ${rule}: ${content} (${reason})`, ...place };
  return {
    rule: 'debt-grew',
    level: 'error',
    message: `The baseline gained ${rule}: ${content}`,
    advice: reason
      ? `It was accepted because: ${reason}. --allow-accepted lets it through.`
      : 'Fix the finding, and run `verigraph baseline tighten`.',
    ...place,
  };
}
