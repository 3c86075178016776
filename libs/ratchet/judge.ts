import { fingerprintOf, identityOf, type Finding, type JudgedFinding } from '../core/finding.ts';
import type { BaselineEntry } from '../core/result.ts';
import { pair } from './pairing.ts';

export interface Baseline {
  /** The ratcheted rules. */
  rules: ReadonlySet<string>;
  entries: readonly BaselineEntry[];
  /** Entries of checks that no longer exist. They can pay, but they are not this check's to call fixed. */
  orphaned: readonly BaselineEntry[];
}

export const NO_BASELINE: Baseline = { rules: new Set(), entries: [], orphaned: [] };

export interface Judgement {
  findings: JudgedFinding[];
  fixed: BaselineEntry[];
}

export function entryFor(finding: Finding): BaselineEntry {
  return { rule: finding.rule, file: finding.file ?? '', content: identityOf(finding) || '(empty)' };
}

export function judge(findings: readonly Finding[], { rules, entries, orphaned }: Baseline): Judgement {
  const debts = findings
    .filter((finding) => rules.has(finding.rule) && !finding.alwaysNew)
    .map((finding) => ({ ...entryFor(finding), finding }));
  const own = pair(debts, entries);
  const inherited = pair(
    debts.filter((debt) => !own.paid.has(debt)),
    orphaned,
  );
  const known = new Set([...own.paid.keys(), ...inherited.paid.keys()].map(({ finding }) => finding));
  return {
    findings: findings.map((finding): JudgedFinding => {
      const judged = { ...finding, fingerprint: fingerprintOf(finding) };
      if (!rules.has(finding.rule)) return judged;
      return known.has(finding)
        ? { ...judged, level: 'info', ratchet: 'known' }
        : { ...judged, level: 'error', ratchet: 'new' };
    }),
    fixed: own.unused,
  };
}
