import type { Level } from '../../core/finding.ts';
import type { Run, Status } from '../../core/result.ts';
import type { JoinedTable } from '../joined-tables.ts';
import { STATUS_WORDS, examinedCounts } from '../totals.ts';

export const STATUS_LEVELS: Record<Status, Level> = {
  failed: 'error',
  'could-not-run': 'error',
  empty: 'info',
  passed: 'ok',
};

/** Every check with what it examined, or why it did not. */
export function checksTable({ results, notRun, notAffected = [] }: Run): JoinedTable {
  return {
    title: 'Checks',
    columns: ['Check', 'Result', 'Examined'],
    isPartial: false,
    rows: [
      ...results.map((result) => ({
        level: STATUS_LEVELS[result.status],
        cells: [
          result.check,
          result.status === 'empty' ? 'nothing to examine' : STATUS_WORDS[result.status],
          result.empty ?? examinedCounts([result]),
        ],
      })),
      ...notRun.map(({ check, reason }) => ({ level: 'warn' as const, cells: [check, 'not run', reason] })),
      ...notAffected.map((check) => ({ level: 'info' as const, cells: [check, 'not affected by the change', ''] })),
    ],
  };
}
