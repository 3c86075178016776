import type { Check } from '../../core/check.ts';
import type { Kind } from '../../core/kind.ts';
import type { Workspace } from '../../core/workspace.ts';
import type { ScanOptions } from './project-scans.ts';
import { RATCHETED_RULES } from './rules.ts';
import { doctorSettings, type DoctorSettings } from './settings.ts';
import { STAGES, type Stage, type StageOptions } from './stages.ts';
import type { TotalsRow } from './totals/record.ts';

export { doctorRows, isProblem, type DoctorRow } from './rows.ts';
export { STAGES, type DoctorSettings, type TotalsRow };

export const doctor: Kind<DoctorSettings, StageOptions | ScanOptions> = {
  name: 'doctor',
  settings: doctorSettings,
  ratchetedRules: RATCHETED_RULES,

  async discover(workspace, settings = {}) {
    return (await import('./discover.ts')).discoverChecks(workspace, settings);
  },

  async run({ options }, context) {
    if ('scan' in options) return (await import('./run-scan.ts')).runScan(context.workspace, options.scan);
    return (await import('./run-stage.ts')).runStage(STAGES[options.stage] as Stage, options, context);
  },

  async declarationsIn(workspace, file) {
    return (await import('./code/declarations.ts')).declarationsIn(workspace, file);
  },

  async guard(workspace, base, changedFiles) {
    return (await import('./guard/guard.ts')).guardDoctor(workspace, base, changedFiles);
  },
};

/** The check with `--strict` in place of the configured setting. */
export function withStrict(check: Check, strict: boolean): Check {
  return { ...check, options: { ...(check.options as object), strict } };
}

/** Writes today's counts to the totals file. A refusal is an `error` in the last row. */
export async function recordTotals(workspace: Workspace, settings: DoctorSettings): Promise<TotalsRow[]> {
  return (await import('./totals/record.ts')).recordTotals(workspace, settings);
}
