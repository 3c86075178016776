import { groupBy } from '../core/collections.ts';
import { verdictOf, type Verdict } from '../core/exit-code.ts';
import type { Level } from '../core/finding.ts';
import { plural } from '../core/plural.ts';
import type { Result, Run, Status } from '../core/result.ts';
import type { KindRun } from './kind-runs.ts';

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

export const VERDICT_LEVELS: Record<Verdict, Level> = {
  passed: 'ok',
  failed: 'error',
  'could-not-run': 'error',
  partial: 'warn',
  'nothing-checked': 'warn',
};

/** "Partial: 5 checks (3 passed, 2 not run)". */
export function headline(run: Run): string {
  return `${VERDICT_WORDS[verdictOf(run)]}: ${[checkCounts(run), ...caveatsOf(run)].join('. ')}`;
}

/** What a reader of the verdict alone must also be told. */
export function caveatsOf({ results }: Run): string[] {
  const waived = results.flatMap(({ findings }) => findings.filter(({ waiver }) => waiver)).length;
  const documents = results.filter(({ kind }) => kind === 'docex');
  const ranNoExample = documents.length > 0 && documents.every(({ examined }) => !examined['examples run']);
  return [
    ...(waived > 0 ? [`${plural(waived, 'finding')} waived`] : []),
    ...(ranNoExample ? ['No example was run'] : []),
  ];
}

/** "9 checks (3 passed, 2 not run, 4 not affected)". */
export function checkCounts({ results, notRun, notAffected = [] }: Omit<KindRun, 'kind'>): string {
  const counts = [
    statusCounts(results),
    notRun.length > 0 && `${notRun.length} not run`,
    notAffected.length > 0 && `${notAffected.length} not affected`,
  ].filter(Boolean);
  const total = results.length + notRun.length + notAffected.length;
  return `${plural(total, 'check')}${counts.length > 0 ? ` (${counts.join(', ')})` : ''}`;
}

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

/** No line where nothing is ratcheted. */
export function ratchetLine(results: readonly Result[]): string[] {
  const { new: added, known, fixed } = ratchetCounts(results);
  if (added + known + fixed === 0) return [];
  const hint = fixed > 0 ? ' Run `verigraph baseline tighten` to keep the gain.' : '';
  return [`Baseline: ${added} new, ${known} known, ${fixed} fixed.${hint}`];
}

/** How the change altered the baseline's files. No line where the report is not about a change. */
export function baselineSizeLine({ baselineSize }: Run): string[] {
  if (!baselineSize) return [];
  const { before, after } = baselineSize;
  const size = plural(after, 'entry', 'entries');
  if (before === undefined) return [`The change starts the baseline, with ${size} of known debt.`];
  if (before === after) return [`The change leaves the baseline at ${size}.`];
  return [`The change ${after > before ? 'grows' : 'shrinks'} the baseline from ${before} to ${size}.`];
}
