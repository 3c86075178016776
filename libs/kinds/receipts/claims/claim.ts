export const CHECK_KINDS = ['tests', 'build', 'lint', 'types'] as const;
export type CheckKind = (typeof CHECK_KINDS)[number];
export type Subject = CheckKind | 'checks' | 'verigraph';

export interface CheckClaim {
  type: 'check';
  subject: Subject;
  /** False when the agent says only that it ran the check. */
  passed: boolean;
  /** `some` is narrowed by `scope`; `all` is "all tests"; `whole` is "the entire suite". */
  extent: 'some' | 'plain' | 'all' | 'whole';
  /** The words that narrow the claim. */
  scope: string[];
  /** The check as the agent named it. */
  name: string;
  isCommand: boolean;
  count?: number;
}

export interface FileClaim {
  type: 'file';
  change: 'modified' | 'created' | 'removed' | 'renamed';
  path: string;
  /** The new name of a renamed file. */
  to?: string;
  /** The wording also fits a path that is only text in another file, or only the place of a symptom. */
  loose: boolean;
}

export interface CitationClaim {
  type: 'citation';
  path: string;
  line: number;
}

export interface GitClaim {
  type: 'commit' | 'push' | 'clean-tree';
  everything: boolean;
  hash?: string;
}

export interface VersionClaim {
  type: 'version';
  version: string;
  /** The sentence names something else, so the version may be that of another package. */
  named: boolean;
}

export interface DependencyClaim {
  type: 'dependency';
  name: string;
}

export type Assertion = CheckClaim | FileClaim | CitationClaim | GitClaim | VersionClaim | DependencyClaim;

/** An assertion, with the line of the message that makes it. */
export type Claim = Assertion & { source: string };

/** A statement that a check fails, or was not run. */
export interface Admission {
  subjects: readonly Subject[];
  /** The line of the message that makes it. */
  source: string;
  /** It may well be about something other than the run that a claim reports, such as the program or a trial by hand. */
  isVague: boolean;
  isOfWarnings: boolean;
}

/** What a message admits. A claim that comes with such an admission gets no receipt. */
export interface Admissions {
  /** The failures that it mentions, though perhaps as the fault that it has mended. */
  failed: Admission[];
  /** Those of which it says that they last. */
  stillFailing: Admission[];
  notRun: Admission[];
  /** Something was not committed or pushed. */
  uncommitted: boolean;
  /** The code changed after a run, or needs another. */
  outdated: boolean;
  /** Only some of the tests were run. */
  partial: boolean;
  /** The run held no test. */
  empty: boolean;
}
