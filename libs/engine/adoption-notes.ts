import { plural } from '../core/plural.ts';
import type { Result } from '../core/result.ts';
import { RULES_FILE } from '../ratchet/baseline-store.ts';
import type { Workspace } from '../core/workspace.ts';
import { kindNamed } from './registry.ts';

/** Points a first run at the baseline, when one would take findings off its hands. */
export function adoptionNotes(workspace: Workspace, results: readonly Result[]): string[] {
  if (workspace.isFile(RULES_FILE)) return [];
  const debt = results.flatMap(({ kind, findings }) =>
    findings.filter(
      ({ rule, level, alwaysNew }) =>
        ['warn', 'error'].includes(level) && !alwaysNew && kindNamed(kind).ratchetedRules.includes(rule),
    ),
  );
  if (debt.length === 0) return [];
  return [
    `There is no baseline. \`verigraph baseline init\` records ${plural(debt.length, 'finding')} as old debt, and then only new ones fail.`,
  ];
}
