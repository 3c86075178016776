export type TestStatus = 'pass' | 'fail' | 'skip';

export interface TestResult {
  status: TestStatus;
  error?: string;
  file: string;
  line?: number;
}

export interface InvalidLine {
  file: string;
  line: number;
  reason: 'invalid_json' | 'invalid_record' | 'missing_id' | 'missing_status' | 'invalid_status';
  id?: string;
  status?: string;
}

/** What the test runs reported. */
export interface Ledger {
  /** By ID, in order of first appearance. */
  results: Map<string, TestResult>;
  invalid: InvalidLine[];
  /** Failures in JUnit XML that belong to no defined case. */
  otherFailures: { name: string; error: string; file: string }[];
  /** IDs in the names of JUnit tests that no spec defines, each with its file. */
  unknownInNames: Map<string, string>;
  /** The latest `timestamp` of any JSONL record. */
  newestTimestamp?: string;
}

const SEVERITY: Record<TestStatus, number> = { pass: 0, skip: 1, fail: 2 };
const LONGEST_ERROR = 2000;

export function emptyLedger(): Ledger {
  return { results: new Map(), invalid: [], otherFailures: [], unknownInNames: new Map() };
}

/** For results that have no order among them: the tests in JUnit XML, and those of different files. */
export function keepWorst(results: Ledger['results'], id: string, result: TestResult): void {
  const known = results.get(id);
  if (!known || SEVERITY[result.status] > SEVERITY[known.status]) results.set(id, result);
}

export function abridgedError(text: string): string {
  return text.length > LONGEST_ERROR ? `${text.slice(0, LONGEST_ERROR)}…` : text;
}
