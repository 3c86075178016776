import { VerigraphError, couldNotRunFinding } from '../../libs/core/error.ts';
import type { JudgedFinding } from '../../libs/core/finding.ts';
import { checkRow, isProblem, type DoctorRow } from '../../libs/kinds/doctor/check-row.ts';
import { examine, hardened, type Examination } from '../../libs/kinds/doctor/examine.ts';
import { RATCHETED_RULES } from '../../libs/kinds/doctor/ratcheted-rules.ts';
import type { DoctorReport } from '../../libs/kinds/doctor/report-text.ts';
import type { CheckId } from '../../libs/kinds/doctor/rules.ts';
import type { DoctorSettings } from '../../libs/kinds/doctor/settings.ts';
import { STAGES, checkIdOf } from '../../libs/kinds/doctor/stages.ts';
import { Survey } from '../../libs/kinds/doctor/survey.ts';
import { recordTotals, type TotalsRow } from '../../libs/kinds/doctor/totals/record.ts';
import { readBaseline } from '../../libs/ratchet/baseline-store.ts';
import { judge, type Baseline } from '../../libs/ratchet/judge.ts';
import { envelope, type Envelope } from '../../libs/report/rows.ts';
import { CONFIG_FILE } from '../../libs/repo/files/paths.ts';
import type { Workspace } from '../../libs/core/workspace.ts';

const TOOL = 'verify-doctor';

/** All six stages from one survey, so that no file is read twice and no worker is started. */
export async function doctorReport(workspace: Workspace, strict?: boolean): Promise<DoctorReport> {
  const settings = await settingsOf(workspace);
  const baselines = stageBaselines(workspace);
  const survey = new Survey(workspace, workspace.files, settings.exempt);
  const ratchet = { new: 0, known: 0, fixed: 0 };

  const rows = STAGES.flatMap(({ number, checks }): DoctorRow[] => {
    const examinations = checks.map((id) => attempt(id, survey));
    const findings = [...new Set(examinations.flatMap((examination) => examination.findings))];
    const judgement = judge(
      (strict ?? settings.strict) ? findings.map(hardened) : findings,
      baselines[number] as Baseline,
    );
    for (const { ratchet: state } of judgement.findings) if (state) ratchet[state] += 1;
    if (examinations.every(({ couldNotRun }) => !couldNotRun)) ratchet.fixed += judgement.fixed.length;
    const judged = new Map(findings.map((finding, index) => [finding, judgement.findings[index] as JudgedFinding]));
    return examinations.map(({ id, findings: own, remarks }) =>
      checkRow(
        id,
        number,
        own.flatMap((finding) => judged.get(finding) ?? []),
        remarks,
      ),
    );
  });

  const unmet = rows.find(isProblem);
  return {
    ...envelope(TOOL, workspace.root, rows),
    ...(unmet && {
      next: { stage: unmet.stage, check: unmet.id, advice: unmet.findings.find(isProblem)?.advice ?? '' },
    }),
    ...(baselines.some(({ rules }) => rules.size > 0) && { ratchet }),
  };
}

export async function totalsReport(workspace: Workspace): Promise<Envelope<TotalsRow>> {
  const { exempt } = await settingsOf(workspace);
  return envelope(TOOL, workspace.root, recordTotals(new Survey(workspace, workspace.files, exempt)));
}

// Validating the configuration loads every kind of check, which a repository without one need not wait for.
async function settingsOf(workspace: Workspace): Promise<DoctorSettings> {
  if (!workspace.has(CONFIG_FILE)) return {};
  const { readConfig } = await import('../../libs/engine/config.ts');
  return (readConfig(workspace).doctor ?? {}) as DoctorSettings;
}

function stageBaselines(workspace: Workspace): Baseline[] {
  const checks = STAGES.map((stage) => ({
    id: checkIdOf(stage),
    kind: 'doctor',
    description: stage.title,
    options: {},
    inputs: {},
  }));
  return checks.map((check) => readBaseline(workspace, check, RATCHETED_RULES));
}

/** verify-doctor's report always has nine rows, so a check that cannot run is an error in its own row. */
function attempt(id: CheckId, survey: Survey): Examination & { couldNotRun?: boolean } {
  try {
    return examine(id, survey);
  } catch (error) {
    if (!(error instanceof VerigraphError)) throw error;
    const finding = { line: 1, advice: 'Restore the file from git.', ...couldNotRunFinding(error) };
    return { id, findings: [finding], remarks: [], examined: {}, couldNotRun: true };
  }
}
