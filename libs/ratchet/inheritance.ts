import type { Check } from '../core/check.ts';
import { groupBy } from '../core/collections.ts';
import { VerigraphError } from '../core/error.ts';
import type { Kind } from '../core/kind.ts';
import { plural } from '../core/plural.ts';
import type { BaselineEntry } from '../core/result.ts';
import type { Workspace } from '../core/workspace.ts';
import { RULES_FILE, baselineFiles, baselinePath, readBaseline, readEntries } from './baseline-store.ts';
import { debtsOf } from './judge.ts';
import { pairingContext } from './pairing-context.ts';
import { pair, pairInPlace } from './pairing.ts';

export interface ChecksWithNotes {
  checks: Check[];
  notes: string[];
}

/**
 * Adds what the ratchet reads to the inputs of all the checks of one kind. A baseline file whose check no longer
 * exists, as after a document is renamed, is called an orphan. Its entries go to the checks that now hold that debt.
 */
export async function withBaselineInputs(
  workspace: Workspace,
  kind: Kind,
  given: readonly Check[],
): Promise<ChecksWithNotes> {
  const checks = given.map((check) => withFiles(check, [RULES_FILE, baselinePath(check)]));
  const owned = new Set(checks.map(baselinePath));
  const orphans = baselineFiles(workspace, kind.name).filter((path) => !owned.has(path));
  if (orphans.length === 0) return { checks, notes: [] };
  try {
    if (kind.previewDebt) return await assignOrphanedEntries(workspace, kind, checks, orphans);
  } catch (error) {
    // A damaged file must not stop discovery: the checks report it, and `baseline tighten` may mend it.
    if (!(error instanceof VerigraphError)) throw error;
  }
  return { checks: checks.map((check) => withFiles(check, orphans)), notes: [] };
}

/** Checks are judged apart, each in its own task, so it is decided here which one check each entry goes to. */
async function assignOrphanedEntries(
  workspace: Workspace,
  kind: Kind,
  checks: Check[],
  orphans: string[],
): Promise<ChecksWithNotes> {
  const sourceOf = new Map(orphans.flatMap((path) => readEntries(workspace, path).map((it) => [it, path] as const)));
  const entries = [...sourceOf.keys()];
  const debtsByCheck = new Map<Check, BaselineEntry[]>();
  for (const check of checks) debtsByCheck.set(check, await debtBeyondOwnBaseline(workspace, kind, check));
  const debts = [...debtsByCheck.values()].flat();
  const { excused, unused } = pair(debts, entries, await pairingContext(workspace, [kind], debts, entries));
  const excusedByContent = groupBy(excused.keys(), (debt) => debt.content);

  const withInheritedEntries = ([check, own]: [Check, BaselineEntry[]]): Check => {
    // A copy can take the entries of the file that it was copied from. `nx affected` must then select that file too.
    const inputsFor = (debt: BaselineEntry): string[] => {
      const source = sourceOf.get(excused.get(debt) ?? debt);
      return source ? [source] : (excusedByContent.get(debt.content) ?? []).map((other) => other.file);
    };
    return { ...withFiles(check, own.flatMap(inputsFor)), inherited: own.filter((debt) => excused.has(debt)) };
  };
  const fixed = `${plural(unused.length, 'entry', 'entries')} of the baseline belonged to files that are gone or no longer checked.`;
  return {
    checks: [...debtsByCheck].map(withInheritedEntries),
    notes: unused.length > 0 ? [`${fixed} Run \`verigraph baseline tighten\` to drop what is fixed.`] : [],
  };
}

async function debtBeyondOwnBaseline(workspace: Workspace, kind: Kind, check: Check): Promise<BaselineEntry[]> {
  const { rules, entries } = readBaseline(workspace, check, kind.ratchetedRules);
  const debts = [...debtsOf((await kind.previewDebt?.(check, workspace)) ?? [], rules).keys()];
  const { excused } = pairInPlace(debts, entries, await pairingContext(workspace, [kind], debts, entries));
  return debts.filter((debt) => !excused.has(debt));
}

function withFiles(check: Check, files: readonly string[]): Check {
  return { ...check, inputs: { ...check.inputs, files: [...new Set([...(check.inputs.files ?? []), ...files])] } };
}
