import type { Finding } from '../../core/finding.ts';
import { plural } from '../../core/plural.ts';
import { determinism } from './checks/determinism.ts';
import { escapeRatchet } from './checks/escape-ratchet.ts';
import { evidenceTemplate } from './checks/evidence-template.ts';
import { failureArtifacts } from './checks/failure-artifacts.ts';
import { flakyQuarantine } from './checks/flaky-quarantine.ts';
import { lintHardness } from './checks/lint-hardness.ts';
import { moduleBoundary } from './checks/module-boundary.ts';
import { typeStrict } from './checks/type-strict.ts';
import { verifyCommand } from './checks/verify-command.ts';
import { info, type Examine, type Remark } from './diagnosis.ts';
import { exemptionText } from './exemptions.ts';
import type { CheckId } from './rules.ts';
import type { Exemption } from './settings.ts';
import type { Survey } from './survey.ts';

const CHECKS: Record<CheckId, Examine> = {
  'verify-command': verifyCommand,
  determinism,
  'failure-artifacts': failureArtifacts,
  'module-boundary': moduleBoundary,
  'type-strict': typeStrict,
  'lint-hardness': lintHardness,
  'escape-ratchet': escapeRatchet,
  'evidence-template': evidenceTemplate,
  'flaky-quarantine': flakyQuarantine,
};

export interface Examination {
  id: CheckId;
  /** Two checks that could not read the same file share one finding for it. */
  findings: Finding[];
  remarks: Remark[];
  examined: Record<string, number>;
}

/** Runs one of the nine checks, and turns its exempt findings into remarks. */
export function examine(id: CheckId, survey: Survey): Examination {
  const { says, examined = {} } = CHECKS[id](survey);
  const findings: Finding[] = [];
  const remarks: Remark[] = [];
  const excused = new Map<Exemption, number>();
  const unreadable = survey.takeUnreadable();
  // Nothing is known to be missing from a file that could not be read.
  const unread = new Set(unreadable.map(({ file }) => file));
  const founded = says.filter((said) => !('rule' in said) || !unread.has(said.file));
  for (const said of [...unreadable, ...founded]) {
    const exemption = 'rule' in said && survey.exemptionFor(id, said.rule, said.file ?? '');
    if (exemption) excused.set(exemption, (excused.get(exemption) ?? 0) + 1);
    else if ('rule' in said) findings.push(said);
    else if (!remarks.some(({ message }) => message === said.message)) remarks.push(said);
  }
  for (const [exemption, count] of excused)
    remarks.push(info(`${exemptionText(exemption)} (${plural(count, 'finding')})`));
  return { id, findings, remarks, examined };
}

export function hardened<Item extends Finding>(finding: Item): Item {
  return finding.level === 'warn' ? { ...finding, level: 'error' } : finding;
}
