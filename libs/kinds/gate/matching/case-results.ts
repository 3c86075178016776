import type { Finding } from '../../../core/finding.ts';
import type { CaseRecord, InvalidLine, TestStatus } from '../../../repo/results/model.ts';
import type { Case } from '../../../repo/specs/model.ts';

export interface CaseResult {
  /** The case, or an ID that no spec defines. */
  subject: Case | string;
  /** The worst among its tests. */
  status: TestStatus;
  /** One of its tests passed, whatever the others did. */
  hasPass: boolean;
  error?: string;
  file: string;
  line?: number;
}

const SEVERITY: Record<TestStatus, number> = { pass: 0, skip: 1, fail: 2 };

/** What the test runs say about each case. */
export class CaseResults {
  /** In order of first appearance. */
  readonly byCase = new Map<Case | string, CaseResult>();
  readonly invalid: InvalidLine[] = [];
  /** Failures that belong to no defined case. */
  readonly otherFailures: { name: string; error: string; file: string }[] = [];
  /** IDs in the names of tests that no spec defines, each with its file. */
  readonly unknownInNames = new Map<string, string>();
  /** For each Gherkin scenario that has a result, how many of its examples have none. */
  readonly runsMissing = new Map<Case, number>();
  /** Results and links that could not be used, by what they are about. */
  readonly problems = new Map<string, Finding>();

  /** Different tests and different files have no order among them, so the worst result wins. */
  add(result: CaseResult): void {
    const known = this.byCase.get(result.subject);
    if (!known) return void this.byCase.set(result.subject, result);
    const hasPass = known.hasPass || result.hasPass;
    Object.assign(known, SEVERITY[result.status] > SEVERITY[known.status] && result, { hasPass });
  }
}

/**
 * The record that counts, of two for one case in one JSONL file. The later line is a rerun, and wins. But a failure is
 * not cleared by a skip, or by a pass whose timestamp is older.
 */
export function afterRerun(earlier: CaseRecord, later: CaseRecord): CaseRecord {
  if (earlier.status !== 'fail') return later;
  return later.status === 'skip' || isOlder(later.timestamp, earlier.timestamp) ? earlier : later;
}

function isOlder(one = '', other = ''): boolean {
  const gap = Date.parse(one) - Date.parse(other);
  // Date keeps milliseconds, and Go and Rust write nanoseconds.
  const fraction = (timestamp: string): number => Number(/\.\d+/.exec(timestamp)?.[0] ?? 0);
  return gap < 0 || (gap === 0 && fraction(one) < fraction(other));
}
