import type { Level } from '../../../core/finding.ts';

/** What became of one checker on one card. */
export type SpecimenStatus = 'match' | 'mismatch' | 'void' | 'skipped' | 'run_error';

export const STATUS_LEVELS: Record<SpecimenStatus, Level> = {
  match: 'ok',
  skipped: 'warn',
  mismatch: 'error',
  void: 'error',
  run_error: 'error',
};
