import { VerigraphError } from '../../libs/core/error.ts';
import type { Finding } from '../../libs/core/finding.ts';
import type { Result, Run } from '../../libs/core/result.ts';
import { otherKinds } from '../../libs/engine/registry.ts';
import { runChecks } from '../../libs/engine/run-checks.ts';
import { reviewCheck, reviewWithoutRunning, writeWaiver, type ReviewDetails } from '../../libs/kinds/review/index.ts';
import { CommitWorkspace } from '../../libs/repo/git/commit-workspace.ts';
import { openWorkspace, type RootOptions, type RunOptions } from './run-options.ts';

export interface ReviewOptions extends Omit<RunOptions, 'jobs'> {
  /** The branch or commit that the change will be merged into. Default: the default branch. */
  base?: string;
  /** False keeps to the parts that run none of the repository's code. Default true. */
  run?: boolean;
}

export interface DifferenceOptions extends RootOptions {
  /** The commit whose rules count. No merge base is looked for. */
  from: string;
  /** Default: the working tree. */
  to?: string;
}

export interface WaiverReport {
  /** The waiver that was written. Absent when no error stood. */
  file?: string;
  /** The errors that it waives. */
  findings: Finding[];
}

/** Judges the working tree by the tests and settings of its merge base, and stores the result for `report`. */
export function review(options: ReviewOptions = {}): Promise<Run> {
  return runReview(options, true);
}

/**
 * The findings of the parts that run nothing, between one commit and another or the working tree. It stores nothing,
 * and never reaches the network.
 */
export async function reviewDifference(options: DifferenceOptions): Promise<Finding[]> {
  const workspace = openWorkspace(options);
  const at = (commit: string): CommitWorkspace => new CommitWorkspace(workspace.root, commit, { env: workspace.env });
  return reviewWithoutRunning(
    at(options.from),
    options.to === undefined ? workspace : at(options.to),
    await otherKinds(),
  );
}

/** Records a reason for the errors that `review` finds now. */
export async function acceptReview(options: ReviewOptions & { reason: string }): Promise<WaiverReport> {
  if (options.reason.trim() === '')
    throw new VerigraphError('The reason is empty.', { advice: 'Say why the change is right.' });
  const [result] = (await runReview(options, false)).results as Result<ReviewDetails>[];
  const errors = result?.findings.filter(({ level }) => level === 'error') ?? [];
  const failure = errors.find(({ rule }) => rule === 'could-not-run');
  if (failure || !result?.details)
    throw new VerigraphError(failure?.message ?? 'The review could not be run.', failure);
  if (errors.length === 0) return { findings: [] };
  return { file: await writeWaiver(openWorkspace(options), result.details, options.reason), findings: errors };
}

async function runReview(options: ReviewOptions, store: boolean): Promise<Run> {
  const workspace = openWorkspace(options);
  const check = reviewCheck({ base: options.base, run: options.run ?? true });
  const results = await runChecks(workspace, [check], { ...options, workers: false, ratchet: false, store });
  return { root: workspace.root, results, notRun: [], notApplicable: [], notes: [] };
}
