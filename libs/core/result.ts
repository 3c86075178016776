import type { Finding, JudgedFinding, Level } from './finding.ts';

export const RESULT_VERSION = 1;

/** What a check adds to a report besides its findings. Reports join the tables that have the same title. */
export interface Table {
  title: string;
  /** A ladder's rows are steps, each reached only when those before it are. */
  layout?: 'ladder';
  columns: string[];
  /** A row with no level takes the worst level of its check's findings, after the ratchet. */
  rows: { level?: Level; cells: string[] }[];
}

/** What a kind's `run` returns. It throws when it cannot run. */
export interface Outcome<Details = unknown> {
  findings: Finding[];
  /** How much was examined, by plural label: `{ 'source files': 12 }`. Reports add up equal labels. */
  examined: Record<string, number>;
  /** Why there was nothing to examine. The check is then reported as empty, not as passed. */
  empty?: string;
  /** In place of a throw, for a check that reached no verdict and has more than a message to show. */
  couldNotRun?: boolean;
  tables?: Table[];
  /** JSON for the kind's own command, and for later checks. No absolute paths. */
  details?: Details;
}

export type Status = 'passed' | 'failed' | 'empty' | 'could-not-run';

export interface BaselineEntry {
  rule: string;
  /** Empty when the finding has no file. */
  file: string;
  content: string;
  /** Set by `baseline accept`. */
  reason?: string;
  /** The declaration that holds the finding. Absent at the top level of a file. */
  declaration?: string;
  /** A digest of the finding's syntax. An entry that has none is matched by its content. */
  syntax?: string;
}

/** The stored answer of one check. It holds no absolute path, so another machine can replay it. */
export interface Result<Details = unknown> {
  version: typeof RESULT_VERSION;
  check: string;
  kind: string;
  status: Status;
  findings: JudgedFinding[];
  /** Baseline entries that no finding matches any more. */
  fixed: BaselineEntry[];
  examined: Record<string, number>;
  empty?: string;
  tables?: Table[];
  details?: Details;
  /** The check in `after` that kept this one from running. */
  blockedBy?: string;
  /** Digest of the declared inputs. A result whose digest no longer matches counts as not run. */
  inputDigest?: string;
  /** The outputs of the targets in `dependsOn` and the checks in `after`, which the digest covers. */
  dependencyOutputs?: string[];
}

/** The results of one run, or those in store, with everything that they leave out. */
export interface Run {
  /** Absolute. */
  root: string;
  results: Result[];
  /** Checks that apply but have no current result, which makes the run partial. */
  notRun: { check: string; reason: string }[];
  /** The ids of the checks that `nx affected` left out because the change does not reach them. They need not run. */
  notAffected?: string[];
  notApplicable: { kind: string; reason: string }[];
  /** In a report on a change: the baseline's entries at the merge base, if it had one, and now. */
  baselineSize?: { before?: number; after: number };
  notes: string[];
}

/** True when the check gives no cause to fail a run. */
export function isClean(result: Result): boolean {
  return result.status === 'passed' || result.status === 'empty';
}
