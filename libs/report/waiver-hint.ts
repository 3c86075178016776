import type { Result } from '../core/result.ts';

/** How to waive the review's errors. No line where none stands. */
export function waiverHint(results: readonly Result[]): string[] {
  const review = results.find(({ kind, status }) => kind === 'review' && status === 'failed');
  const { base } = (review?.details ?? {}) as { base?: string };
  if (base === undefined) return [];
  return [
    `If what the review found is intended, run \`verigraph review accept --base ${base} --reason "…"\`, and commit the waiver that it writes.`,
  ];
}
