import { groupBy } from '../core/collections.ts';
import type { Verdict } from '../core/exit-code.ts';
import type { Result, Status } from '../core/result.ts';

export const STATUS_WORDS: Record<Status, string> = {
  passed: 'passed',
  failed: 'failed',
  'could-not-run': 'could not run',
  empty: 'with nothing to examine',
};

export const VERDICT_WORDS: Record<Verdict, string> = {
  passed: 'Passed',
  failed: 'Failed',
  'could-not-run': 'Could not run',
  partial: 'Partial',
  'nothing-checked': 'Nothing was checked',
};

/** "3 passed, 1 failed". */
export function statusCounts(results: readonly Result[]): string {
  const groups = groupBy(results, (result) => result.status);
  return Object.entries(STATUS_WORDS)
    .flatMap(([status, words]) => {
      const count = groups.get(status as Status)?.length;
      return count ? `${count} ${words}` : [];
    })
    .join(', ');
}

/** "documents: 2, fences: 7". */
export function examinedCounts(results: readonly Result[]): string {
  const sums = new Map<string, number>();
  for (const { examined } of results) {
    for (const [label, count] of Object.entries(examined)) sums.set(label, (sums.get(label) ?? 0) + count);
  }
  return [...sums].map(([label, count]) => `${label}: ${count}`).join(', ');
}

export function ratchetCounts(results: readonly Result[]): { new: number; known: number; fixed: number } {
  const findings = results.flatMap((result) => result.findings);
  return {
    new: findings.filter(({ ratchet }) => ratchet === 'new').length,
    known: findings.filter(({ ratchet }) => ratchet === 'known').length,
    fixed: results.reduce((sum, { fixed }) => sum + fixed.length, 0),
  };
}
