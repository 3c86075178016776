import { groupBy } from '../core/collections.ts';
import type { BaselineEntry } from '../core/result.ts';
import { guessRenames } from './renamed-files.ts';

/** What the ratchet must know about today's repository to tell moved debt from new debt. */
export interface PairingContext {
  isCounted(entry: BaselineEntry): boolean;
  isFileGone(file: string): boolean;
  /** True when the entry's file no longer holds the entry's declaration. */
  isDeclarationGone(entry: BaselineEntry): boolean;
}

export interface Pairing {
  /** For each debt that an entry excuses, that entry. */
  excused: Map<BaselineEntry, BaselineEntry>;
  unused: BaselineEntry[];
}

/** One way to match: the fields that must be equal, and the entries that may match in this way. */
interface Match {
  fields: (keyof BaselineEntry)[];
  when(entry: BaselineEntry, context: PairingContext): boolean;
}

const hasSyntax = (entry: BaselineEntry): boolean => entry.syntax !== undefined;
const hasNoSyntax = (entry: BaselineEntry): boolean => entry.syntax === undefined;
const isCounted = (entry: BaselineEntry, context: PairingContext): boolean => context.isCounted(entry);
const hasLostDeclaration = (entry: BaselineEntry, context: PairingContext): boolean =>
  hasSyntax(entry) && context.isDeclarationGone(entry);

// The closest matches come first, so that the debt left over is the one that is really new.
const IN_PLACE: Match[] = [
  { fields: ['file', 'declaration', 'syntax', 'content'], when: hasSyntax },
  { fields: ['file', 'declaration', 'syntax'], when: hasSyntax },
  { fields: ['file', 'declaration', 'content'], when: hasSyntax },
  { fields: ['file', 'content'], when: hasNoSyntax },
  { fields: ['file'], when: isCounted },
];
const MOVED: Match[] = [
  { fields: ['declaration', 'syntax'], when: hasLostDeclaration },
  { fields: ['content'], when: hasNoSyntax },
];
const RENAMED: Match[] = [
  { fields: ['file', 'syntax'], when: hasLostDeclaration },
  { fields: ['file'], when: isCounted },
];

/** For lists that are compared with no repository at hand. */
export const NOTHING_MOVED: PairingContext = {
  isCounted: () => false,
  isFileGone: () => false,
  isDeclarationGone: () => false,
};

/** One baseline entry excuses one debt of its rule. A moved or renamed debt is excused, and a copy is not. */
export function pair(
  debts: readonly BaselineEntry[],
  entries: readonly BaselineEntry[],
  context: PairingContext,
): Pairing {
  const pairing = pairInPlace(debts, entries, context);
  for (const match of MOVED) extend(pairing, debts, match, context);
  const newNames = guessRenames(pairing, debts, context);
  const renamed = (entry: BaselineEntry): BaselineEntry => ({ ...entry, file: newNames.get(entry.file) ?? entry.file });
  for (const match of RENAMED) extend(pairing, debts, match, context, renamed);
  return pairing;
}

/** Pairs only the debts that are still where their entries say. */
export function pairInPlace(
  debts: readonly BaselineEntry[],
  entries: readonly BaselineEntry[],
  context: PairingContext,
): Pairing {
  const pairing: Pairing = { excused: new Map(), unused: [...entries] };
  for (const match of IN_PLACE) extend(pairing, debts, match, context);
  return pairing;
}

/** The entries that both lists hold. One list may be in an earlier format than the other. */
export function intersect(ours: readonly BaselineEntry[], theirs: readonly BaselineEntry[]): BaselineEntry[] {
  const pairing = pairInPlace(ours, theirs, NOTHING_MOVED);
  extend(pairing, ours, { fields: ['content'], when: () => true }, NOTHING_MOVED);
  return [...pairing.excused.keys()];
}

function extend(
  pairing: Pairing,
  debts: readonly BaselineEntry[],
  { fields, when }: Match,
  context: PairingContext,
  seenAs = (entry: BaselineEntry): BaselineEntry => entry,
): void {
  if (pairing.excused.size === debts.length || pairing.unused.length === 0) return;
  const keyOf = (entry: BaselineEntry): string => [entry.rule, ...fields.map((field) => entry[field])].join('\0');
  const candidates = pairing.unused.filter((entry) => when(entry, context));
  const available = groupBy(candidates.reverse(), (entry) => keyOf(seenAs(entry)));
  const used = new Set<BaselineEntry>();
  for (const debt of debts) {
    const entry = pairing.excused.has(debt) ? undefined : available.get(keyOf(debt))?.pop();
    if (!entry) continue;
    pairing.excused.set(debt, entry);
    used.add(entry);
  }
  pairing.unused = pairing.unused.filter((entry) => !used.has(entry));
}
