import type { Finding } from '../../core/finding.ts';

const LABEL_VIOLATIONS = ['unlabelled', 'missing-owner', 'bad-option', 'orphan-output'] as const;

/** The message of a fence whose output `--update` rewrote. */
export const UPDATED = 'Its output was rewritten from this run: review the change.';

export type FenceStatus =
  | 'pass'
  | 'illustrative'
  | 'nonzero-exit'
  | 'timeout'
  | 'output-mismatch'
  | 'unsupported-language'
  | (typeof LABEL_VIOLATIONS)[number];

/** The answer for one fence. */
export interface Verdict extends Pick<Finding, 'message' | 'advice' | 'content' | 'expected' | 'actual'> {
  line: number;
  status: FenceStatus;
}

/** What a document's result holds besides its findings. */
export interface Details {
  /** The fences that are in order. Each of the others is a finding, whose rule is its status. */
  sound: Verdict[];
}

export function isSound({ status }: Verdict): boolean {
  return status === 'pass' || status === 'illustrative';
}

export function isLabelViolation(rule: string): boolean {
  return LABEL_VIOLATIONS.some((status) => status === rule);
}
