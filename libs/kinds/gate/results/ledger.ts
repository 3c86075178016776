import type { Case, Specs } from '../specs/model.ts';

export type TestStatus = 'pass' | 'fail' | 'skip';

export interface TestResult {
  id: string;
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

const SEVERITY: Record<TestStatus, number> = { pass: 0, skip: 1, fail: 2 };
const LONGEST_ERROR = 2000;

/** What the test runs reported. */
export class Ledger {
  /** One for each ID, in order of first appearance. */
  readonly results: TestResult[] = [];
  /** The results for IDs that no spec defines. */
  readonly unknown = new Map<string, TestResult>();
  readonly invalid: InvalidLine[] = [];
  /** Failures in JUnit XML that belong to no defined case. */
  readonly otherFailures: { name: string; error: string; file: string }[] = [];
  /** IDs in the names of JUnit tests that no spec defines, each with its file. */
  readonly unknownInNames = new Map<string, string>();
  /** The `timestamp` of the last JSONL record. */
  lastTimestamp: string | undefined;

  readonly #cases: Specs['cases'];
  // By the case's position: a second map of 100,000 IDs would cost as much as reading the file.
  readonly #byCase: (TestResult | undefined)[];

  constructor(cases: Specs['cases']) {
    this.#cases = cases;
    this.#byCase = new Array<TestResult | undefined>(cases.size);
  }

  resultOf({ index }: Case): TestResult | undefined {
    return this.#byCase[index];
  }

  /**
   * A later line of the same JSONL file is a rerun, and wins, unless it is a skip after a failure. JUnit tests and
   * different files have no order among them, so there the worst result wins.
   */
  record(result: TestResult): void {
    const defined = this.#cases.get(result.id);
    const known = defined ? this.#byCase[defined.index] : this.unknown.get(result.id);
    if (!known) {
      this.results.push(result);
      if (defined) this.#byCase[defined.index] = result;
      else this.unknown.set(result.id, result);
      return;
    }
    const isRerun = result.line !== undefined && result.file === known.file;
    const wins = isRerun
      ? result.status !== 'skip' || known.status !== 'fail'
      : SEVERITY[result.status] > SEVERITY[known.status];
    if (wins) Object.assign(known, result);
  }
}

export function abridgedError(text: string): string {
  return text.length > LONGEST_ERROR ? `${text.slice(0, LONGEST_ERROR)}…` : text;
}
