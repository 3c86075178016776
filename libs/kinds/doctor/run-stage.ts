import { COULD_NOT_RUN } from '../../core/error.ts';
import type { Finding } from '../../core/finding.ts';
import type { CheckContext } from '../../core/kind.ts';
import type { Outcome } from '../../core/result.ts';
import type { CodeFile } from './code/code-files.ts';
import { examine } from './examine.ts';
import type { StageDetails } from './rows.ts';
import { storedScans } from './run-scan.ts';
import type { DoctorSettings } from './settings.ts';
import type { Stage } from './stages.ts';
import { Survey } from './survey.ts';

export async function runStage(
  stage: Stage,
  { strict, exempt }: DoctorSettings,
  { workspace, upstream }: CheckContext,
): Promise<Outcome<StageDetails>> {
  const survey = new Survey(workspace, workspace.match(stage.inputs.globs, stage.inputs.exclude), exempt);
  await survey.scan(codeToScan(stage, survey.code), storedScans(upstream));
  const examinations = stage.checks.map((id) => examine(id, survey));
  const all = examinations.flatMap((examination) => examination.findings);
  // Two checks that could not read the same file share one finding for it.
  const keyOf = (finding: Finding): unknown => (finding.unexamined ? `${finding.rule} ${finding.file}` : finding);
  const findings = [...new Map(all.map((finding) => [keyOf(finding), finding])).values()];
  const remarks = examinations.flatMap((examination) => examination.remarks.map(({ message }) => message));
  return {
    findings: findings.map((finding) =>
      strict && finding.level === 'warn' ? { ...finding, level: 'error' } : finding,
    ),
    examined: Object.assign({}, ...examinations.map(({ examined }) => examined)),
    ...(findings.some(({ rule }) => rule === COULD_NOT_RUN) && { couldNotRun: true }),
    tables: [
      {
        title: 'Doctor stages',
        layout: 'ladder',
        columns: ['Stage', 'Goal', 'Checks', 'Remarks'],
        rows: [{ cells: [String(stage.number), stage.title, stage.checks.join(', '), remarks.join('; ')] }],
      },
    ],
    details: examinations.map(({ id, remarks: ownRemarks, findings: own }) => ({
      id,
      remarks: ownRemarks,
      rules: [...new Set(own.flatMap(({ rule }) => (rule === 'unreadable-file' ? [] : rule)))],
      unreadable: own.flatMap(({ rule, file }) => (rule === 'unreadable-file' && file ? file : [])),
    })),
  };
}

function codeToScan({ scans }: Stage, code: readonly CodeFile[]): CodeFile[] {
  if (scans === 'sources') return code.filter(({ isTest }) => !isTest);
  if (!scans || (scans === 'any test' && code.some(({ isTest }) => isTest))) return [];
  return code.filter(({ isTest, language }) => isTest || language === 'rust');
}
