import { verdictOf, type Verdict } from '../core/exit-code.ts';
import type { JudgedFinding } from '../core/finding.ts';
import type { BaselineEntry, Result, Run, Status } from '../core/result.ts';
import { envelope, rowOf, type Envelope, type Row } from './rows.ts';

/** One for each finding, and one for each check that has none. */
export interface RunRow extends Row, Partial<Pick<JudgedFinding, 'fingerprint' | 'ratchet' | 'expected' | 'actual'>> {
  check: string;
  kind: string;
}

export interface CheckSummary {
  id: string;
  kind: string;
  status: Status;
  examined: Record<string, number>;
  fixed: BaselineEntry[];
}

export interface RunEnvelope extends Envelope<RunRow>, Pick<Run, 'notRun' | 'notApplicable' | 'notes'> {
  verdict: Verdict;
  checks: CheckSummary[];
}

export function runEnvelope(tool: string, run: Run): RunEnvelope {
  const { root, results, notRun, notApplicable, notes } = run;
  return {
    ...envelope(tool, root, results.flatMap(rowsOf)),
    verdict: verdictOf(run),
    checks: results.map(({ check, kind, status, examined, fixed }) => ({ id: check, kind, status, examined, fixed })),
    notRun,
    notApplicable,
    notes,
  };
}

function rowsOf({ check, kind, findings, empty }: Result): RunRow[] {
  if (findings.length === 0)
    return [{ id: check, level: empty ? 'info' : 'ok', message: empty ?? 'Passed.', check, kind }];
  return findings.map((finding) => {
    const { fingerprint, ratchet, expected, actual } = finding;
    return { ...rowOf(finding), check, kind, fingerprint, ratchet, expected, actual };
  });
}
