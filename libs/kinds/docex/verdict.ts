import type { Finding } from '../../core/finding.ts';

const LABEL_VIOLATIONS = ['unlabelled', 'missing-owner', 'bad-option', 'orphan-output', 'unparsed-fence'] as const;
const SOUND = ['pass', 'parsed', 'typechecked', 'saved', 'illustrative', 'markup'] as const;

/** The message of a fence whose output `--update` rewrote. */
export const UPDATED = 'Its output was rewritten from this run: review the change.';

export type FenceStatus =
  | (typeof SOUND)[number]
  | 'nonzero-exit'
  | 'timeout'
  | 'output-mismatch'
  | 'unsupported-language'
  | 'syntax-error'
  | 'type-error'
  | (typeof LABEL_VIOLATIONS)[number];

/** The answer for one fence. */
export interface Verdict extends Pick<Finding, 'message' | 'advice' | 'content' | 'expected' | 'actual'> {
  /** The fence's first line, or the line inside it that states a wrong result. */
  line: number;
  status: FenceStatus;
}

/** What a document's result holds besides its findings. */
export interface Details {
  /** The fences that are in order. Each of the others is a finding, whose rule is its status. */
  sound: Verdict[];
}

export function isSound({ status }: Pick<Verdict, 'status'>): boolean {
  return SOUND.some((sound) => sound === status);
}

export function isLabelViolation(rule: string): boolean {
  return LABEL_VIOLATIONS.some((status) => status === rule);
}
