import { COULD_NOT_RUN, VerigraphError, couldNotRunFinding } from '../../core/error.ts';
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
import { info, type Diagnosis, type Examine, type Remark } from './diagnosis.ts';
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
  findings: Finding[];
  remarks: Remark[];
  examined: Record<string, number>;
}

/** Runs one of the nine checks, and turns its exempt findings into remarks. */
export function examine(id: CheckId, survey: Survey): Examination {
  const { observations, examined = {} } = diagnose(id, survey);
  const findings: Finding[] = [];
  const remarks: Remark[] = [];
  const excused = new Map<Exemption, number>();
  const { settings, code } = survey.takeUnreadable();
  // Nothing is known to be missing from settings that could not be read.
  const unread = new Set(settings.map(({ file }) => file));
  const certain = observations.filter((observation) => !('rule' in observation) || !unread.has(observation.file));
  for (const observation of [...settings, ...code, ...certain]) {
    const exemption =
      'rule' in observation &&
      observation.rule !== COULD_NOT_RUN &&
      survey.exemptionFor(id, observation.rule, observation.file ?? '');
    if (exemption) excused.set(exemption, (excused.get(exemption) ?? 0) + 1);
    else if ('rule' in observation) findings.push(observation);
    else if (!remarks.some(({ message }) => message === observation.message)) remarks.push(observation);
  }
  for (const [exemption, count] of excused)
    remarks.push(info(`${exemptionText(exemption)} (${plural(count, 'finding')})`));
  return { id, findings, remarks, examined };
}

/** A check that cannot run, as when the totals file is damaged, does not stop the others of its stage. */
function diagnose(id: CheckId, survey: Survey): Diagnosis {
  try {
    return CHECKS[id](survey);
  } catch (error) {
    if (!(error instanceof VerigraphError)) throw error;
    return {
      observations: [{ line: 1, advice: 'Restore the file from git.', ...couldNotRunFinding(error), unexamined: true }],
    };
  }
}
