import type { Level } from '../../../core/finding.ts';

/** What became of one checker on one card. */
export type CheckerStatus = 'match' | 'mismatch' | 'void' | 'skipped' | 'run_error';

export const STATUS_LEVELS: Record<CheckerStatus, Level> = {
  match: 'ok',
  skipped: 'warn',
  mismatch: 'error',
  void: 'error',
  run_error: 'error',
};
