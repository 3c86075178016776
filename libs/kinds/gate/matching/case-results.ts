import { posix } from 'node:path';
import type { Finding } from '../../../core/finding.ts';
import type { InvalidLine, TestStatus } from '../../../repo/results/model.ts';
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
  /** For a line of JSONL. */
  line?: number;
}

const SEVERITY: Record<TestStatus, number> = { pass: 0, skip: 1, fail: 2 };

/** What the test runs say about each case. */
export class CaseResults {
  /** In order of first appearance. */
  all: CaseResult[] = [];
  readonly invalid: InvalidLine[] = [];
  /** Failures that belong to no defined case. */
  readonly otherFailures: { name: string; error: string; file: string }[] = [];
  /** IDs in the names of tests that no spec defines, each with its file. */
  readonly unknownInNames = new Map<string, string>();
  /** For each Gherkin scenario that has a result, how many of its examples have none. */
  readonly runsMissing = new Map<Case, number>();
  /** Results and links that could not be used, by what they are about. */
  readonly problems = new Map<string, Finding>();

  // By the case's position, since a map of 100,000 cases would cost as much as reading their results.
  readonly #defined: (CaseResult | undefined)[];
  readonly #unknown = new Map<string, CaseResult>();
  readonly #runsSeen = new Map<string, number>();
  readonly #failureTimes = new Map<Case | string, string | undefined>();

  constructor(caseCount = 0) {
    this.#defined = new Array<CaseResult | undefined>(caseCount);
  }

  of(subject: Case | string): CaseResult | undefined {
    return typeof subject === 'string' ? this.#unknown.get(subject) : this.#defined[subject.index];
  }

  /** Different tests and different files have no order among them, so the worst result wins. */
  add(result: CaseResult): void {
    const known = this.#firstOrKnown(result);
    if (!known) return;
    const hasPass = known.hasPass || result.hasPass;
    Object.assign(known, SEVERITY[result.status] > SEVERITY[known.status] && result, { hasPass });
  }

  /** A later line of one JSONL file is a rerun, and wins. But neither a skip nor an older pass clears a failure. */
  addRerun(result: CaseResult, timestamp?: string): void {
    const { subject, status } = result;
    const known = this.#firstOrKnown(result);
    if (known?.status === 'fail' && (status === 'skip' || isOlder(timestamp, this.#failureTimes.get(subject)))) return;
    if (status === 'fail') this.#failureTimes.set(subject, timestamp);
    if (known) Object.assign(known, result);
  }

  /** Shards each report some of an outline's examples, while reports in different formats repeat the same ones. */
  countRun(scenario: Case, expected: number, file: string): void {
    const key = `${scenario.index} ${posix.extname(file)}`;
    const seen = (this.#runsSeen.get(key) ?? 0) + 1;
    this.#runsSeen.set(key, seen);
    this.runsMissing.set(scenario, Math.min(this.runsMissing.get(scenario) ?? expected, expected - seen));
  }

  /** An outline is not proved by some of its examples. */
  dropPartialOutlines(): void {
    const partial = [...this.runsMissing].filter(
      ([outline, missing]) => missing > 0 && this.of(outline)?.status !== 'fail',
    );
    for (const [{ index }] of partial) this.#defined[index] = undefined;
    if (partial.length > 0) this.all = this.all.filter(({ subject }) => this.of(subject));
  }

  /** Stores a subject's first result, and gives the known one for any later result. */
  #firstOrKnown(result: CaseResult): CaseResult | undefined {
    const { subject } = result;
    const known = this.of(subject);
    if (known) return known;
    this.all.push(result);
    if (typeof subject === 'string') this.#unknown.set(subject, result);
    else this.#defined[subject.index] = result;
    return undefined;
  }
}

function isOlder(one = '', other = ''): boolean {
  const gap = Date.parse(one) - Date.parse(other);
  // Date keeps milliseconds, and Go and Rust write nanoseconds.
  const fraction = (timestamp: string): number => Number(/\.\d+/.exec(timestamp)?.[0] ?? 0);
  return gap < 0 || (gap === 0 && fraction(one) < fraction(other));
}
