import type { Workspace } from '../../libs/core/workspace.ts';
import { readConfig } from '../../libs/engine/config.ts';
import { discover } from '../../libs/engine/discover.ts';
import { runChecks } from '../../libs/engine/run-checks.ts';
import {
  doctorRows,
  isProblem,
  recordTotals,
  withStrict,
  type DoctorRow,
  type DoctorSettings,
  type TotalsRow,
} from '../../libs/kinds/doctor/index.ts';
import { envelope, type Envelope } from '../../libs/report/rows.ts';
import { BASELINE_FOLDER } from '../../libs/repo/files/paths.ts';

const TOOL = 'verify-doctor';

export interface DoctorReport extends Envelope<DoctorRow> {
  /** The first stage that is not met, and what to do about it. Absent when all are met. */
  next?: { stage: number; check: DoctorRow['id']; advice: string };
  /** How the findings compare with `.verigraph/baseline`. Absent when there is none. */
  ratchet?: { new: number; known: number; fixed: number };
}

export async function doctorReport(workspace: Workspace, strict?: boolean): Promise<DoctorReport> {
  const plan = await discover(workspace, ['doctor']);
  const checks = strict === undefined ? plan.checks : plan.checks.map((check) => withStrict(check, strict));
  // The parsers run in processes of their own. In one thread, the stages share the files that they have read.
  const results = await runChecks(workspace, checks, { store: false, workers: false, jobs: checks.length });

  const rows = doctorRows(results);
  const unmet = rows.find(isProblem);
  const findings = results.flatMap((result) => result.findings);
  const count = (state: 'new' | 'known'): number => findings.filter(({ ratchet }) => ratchet === state).length;
  const ratchet = { new: count('new'), known: count('known'), fixed: results.flatMap(({ fixed }) => fixed).length };
  return {
    ...envelope(TOOL, workspace.root, rows),
    ...(unmet && {
      next: { stage: unmet.stage, check: unmet.id, advice: unmet.findings.find(isProblem)?.advice ?? '' },
    }),
    ...(workspace.isFolder(BASELINE_FOLDER) && { ratchet }),
  };
}

export async function totalsReport(workspace: Workspace): Promise<Envelope<TotalsRow>> {
  const settings = (readConfig(workspace).doctor ?? {}) as DoctorSettings;
  return envelope(TOOL, workspace.root, await recordTotals(workspace, settings));
}
