import type { Check } from '../core/check.ts';
import { memoised } from '../core/collections.ts';
import type { Result, Run } from '../core/result.ts';
import type { Workspace } from '../core/workspace.ts';
import { REVIEW_CHECK, isReviewCurrent, type ReviewDetails } from '../kinds/review/index.ts';
import { discover } from './discover.ts';
import { inputDigest } from './input-digest.ts';
import { completeRun } from './nx-record.ts';
import { readResult } from './result-store.ts';

/** The stored results that still describe the repository. Every other check that applies is listed as not run. */
export async function storedRun(workspace: Workspace): Promise<Run> {
  const { checks, notApplicable, notes } = await discover(workspace);
  const byId = new Map(checks.map((check) => [check.id, check]));
  const states = new Map<string, Result | string>();

  const stateOf = (check: Check): Result | string =>
    memoised(states, check.id, () => {
      const result = readResult(workspace, check.id);
      if (!result) return 'it has no stored result';
      if (result.blockedBy) return `${result.blockedBy} did not pass`;
      const outdated = check.after?.flatMap((id) => byId.get(id) ?? []).find((earlier) => isOutdated(earlier));
      if (outdated && !check.always) return `${outdated.id} has no current result`;
      const isCurrent = result.inputDigest === inputDigest(workspace, check, result.dependencyOutputs);
      if (isCurrent && !(outdated && result.status === 'passed')) return result;
      // A job that runs across midnight meets this with no file changed.
      return check.inputs.date ? 'its inputs or the UTC date changed after it ran' : 'its inputs changed after it ran';
    });
  const isOutdated = (check: Check): boolean => typeof stateOf(check) === 'string';

  const run: Run = { root: workspace.root, results: [], notRun: [], notApplicable, notes };
  for (const check of checks.filter(({ id }) => id !== REVIEW_CHECK)) {
    const state = stateOf(check);
    if (typeof state !== 'string') run.results.push(state);
    else if (!check.onRequest) run.notRun.push({ check: check.id, reason: state });
  }
  // A review is made against a base that only its result names. Without a current one, a report says nothing of review.
  const review = readResult(workspace, REVIEW_CHECK) as Result<ReviewDetails> | undefined;
  if (review?.details && (await isReviewCurrent(workspace, review.details))) run.results.push(review);
  return completeRun(workspace, checks, run);
}
