import { groupBy } from '../core/collections.ts';
import { worstLevel, type JudgedFinding, type Level } from '../core/finding.ts';
import type { Result } from '../core/result.ts';

/** The findings of one project, or of one owner. */
export interface Share {
  name: string;
  level: Level;
  errors: number;
  warnings: number;
  /** Findings that the baseline excuses. */
  known: number;
}

export function sharesByProject(results: readonly Result[]): Share[] {
  return sharesBy(results, ({ project }) => (project === undefined ? [] : [project]));
}

export function sharesByOwner(results: readonly Result[]): Share[] {
  return sharesBy(results, ({ owners = [] }) => owners);
}

/** "cart, @team/shop". Empty where neither is known. */
export function ownershipOf({ project, owners = [] }: Pick<JudgedFinding, 'project' | 'owners'>): string {
  return [project, owners.join(' ')].filter(Boolean).join(', ');
}

/** Worst first. */
function sharesBy(results: readonly Result[], namesOf: (finding: JudgedFinding) => string[]): Share[] {
  const counted = results
    .flatMap((result) => result.findings)
    .filter(({ level, ratchet }) => level === 'error' || level === 'warn' || ratchet === 'known');
  const named = counted.flatMap((finding) => namesOf(finding).map((name) => ({ name, finding })));
  return [...groupBy(named, ({ name }) => name)]
    .map(([name, group]): Share => {
      const findings = group.map(({ finding }) => finding);
      const [errors = 0, warnings = 0, known = 0] = ['error', 'warn', 'info'].map(
        (wanted) => findings.filter(({ level }) => level === wanted).length,
      );
      return { name, level: known === findings.length ? 'ok' : worstLevel(findings), errors, warnings, known };
    })
    .sort((a, b) => b.errors - a.errors || b.known - a.known || a.name.localeCompare(b.name, 'en'));
}
