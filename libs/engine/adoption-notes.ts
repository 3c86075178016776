import { plural } from '../core/plural.ts';
import type { Result } from '../core/result.ts';
import { RULES_FILE } from '../ratchet/baseline-store.ts';
import type { Workspace } from '../core/workspace.ts';
import { kindNamed } from './registry.ts';

/** Tells the user about findings that a baseline could hold and does not, for want of a baseline or of their rule. */
export function adoptionNotes(workspace: Workspace, results: readonly Result[]): string[] {
  const debt = results.flatMap(({ kind, findings }) =>
    findings.filter(
      ({ rule, level, alwaysNew, ratchet }) =>
        ['warn', 'error'].includes(level) && !ratchet && !alwaysNew && kindNamed(kind).ratchetedRules.includes(rule),
    ),
  );
  if (debt.length === 0) return [];
  if (workspace.isFile(RULES_FILE)) {
    const rules = [...new Set(debt.map(({ rule }) => rule))].join(', ');
    return [
      `The baseline does not ratchet ${rules}. After \`verigraph baseline adopt\`, a new finding of those rules fails.`,
    ];
  }
  return [
    `There is no baseline. \`verigraph baseline init\` records ${plural(debt.length, 'finding')} as old debt, and then only new ones fail.`,
  ];
}
