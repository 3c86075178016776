import { verdictOf, type Verdict } from '../core/exit-code.ts';
import type { JudgedFinding } from '../core/finding.ts';
import type { BaselineEntry, Result, Run, Status } from '../core/result.ts';
import { sharesByOwner, sharesByProject, type Share } from './ownership.ts';
import { envelope, rowOf, type Envelope, type Row } from './rows.ts';

/** One for each finding, and one for each check that has none. */
export interface RunRow
  extends Row, Partial<Pick<JudgedFinding, 'fingerprint' | 'ratchet' | 'expected' | 'actual' | 'waiver'>> {
  check: string;
  kind: string;
  /** Absent in the row of a check that has no finding. */
  rule?: string;
}

export interface CheckSummary {
  id: string;
  kind: string;
  status: Status;
  examined: Record<string, number>;
  fixed: BaselineEntry[];
}

export interface RunEnvelope
  extends Envelope<RunRow>, Pick<Run, 'notRun' | 'notAffected' | 'notApplicable' | 'notes' | 'baselineSize'> {
  verdict: Verdict;
  /** The errors and the warnings alone, in brief. */
  findings: Pick<JudgedFinding, 'rule' | 'level' | 'file' | 'line'>[];
  checks: CheckSummary[];
  projects: Share[];
  owners: Share[];
}

export function runEnvelope(tool: string, run: Run): RunEnvelope {
  const { root, results, notRun, notAffected, notApplicable, notes, baselineSize } = run;
  const waiversFirst = results.flatMap(rowsOf).sort((a, b) => Number(!a.waiver) - Number(!b.waiver));
  return {
    ...envelope(tool, root, waiversFirst),
    verdict: verdictOf(run),
    findings: results
      .flatMap(({ findings }) => findings.filter(({ level }) => level === 'error' || level === 'warn'))
      .map(({ rule, level, file, line }) => ({ rule, level, file, line })),
    checks: results.map(({ check, kind, status, examined, fixed }) => ({ id: check, kind, status, examined, fixed })),
    projects: sharesByProject(results),
    owners: sharesByOwner(results),
    notRun,
    notAffected,
    notApplicable,
    notes,
    baselineSize,
  };
}

function rowsOf({ check, kind, findings, empty }: Result): RunRow[] {
  if (findings.length === 0)
    return [{ id: check, level: empty ? 'info' : 'ok', message: empty ?? 'Passed.', check, kind }];
  return findings.map((finding) => {
    const { rule, fingerprint, ratchet, expected, actual, waiver } = finding;
    return { ...rowOf(finding), check, kind, rule, fingerprint, ratchet, expected, actual, waiver };
  });
}
