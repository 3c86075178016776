import type { Check } from '../../core/check.ts';
import type { Finding } from '../../core/finding.ts';
import type { Kind } from '../../core/kind.ts';
import type { Workspace } from '../../core/workspace.ts';
import type { CommitWorkspace } from '../../repo/git/commit-workspace.ts';
import { SANDBOX_VARIABLES } from '../../runtime/sandbox/mode.ts';
import type { OtherKinds } from './other-kinds.ts';
import { reviewSettings, type ReviewDetails, type ReviewOptions, type ReviewSettings } from './settings.ts';

export { isLoosening } from './rules.ts';
export type { ExampleRun } from './other-kinds.ts';
export type { OtherKinds, ReviewDetails };

export const REVIEW_CHECK = 'review:change';

export function reviewKind(otherKinds: () => Promise<OtherKinds>): Kind<ReviewSettings, ReviewOptions, ReviewDetails> {
  return {
    name: 'review',
    settings: reviewSettings,
    ratchetedRules: [],
    isOptIn: true,
    discover: async (workspace, settings) => ({ checks: settings ? [await nxCheck(workspace, settings)] : [] }),
    run: async (check, context) =>
      (await import('./review-change.ts')).reviewChange(check.options, context, await otherKinds()),
  };
}

/** Its result records what it judged, so it declares no inputs: see `isReviewCurrent`. */
export function reviewCheck(options: ReviewOptions): Check<ReviewOptions> {
  const description = 'Judge the change by the tests and settings of its merge base';
  // Each run of the tests has a time limit of its own.
  return {
    id: REVIEW_CHECK,
    kind: 'review',
    description,
    options,
    inputs: {},
    onRequest: true,
    uncached: true,
    timeoutSeconds: 0,
  };
}

/** Tests may read anything, so Nx caches a review only when the configuration says what they read. */
async function nxCheck(
  workspace: Workspace,
  { inputs: diskGlobs, env = [] }: ReviewSettings,
): Promise<Check<ReviewOptions>> {
  const programs = diskGlobs ? (await import('./base-settings.ts')).programsOfTests(workspace) : [];
  const inputs = {
    globs: ['**/*'],
    mergeBase: true,
    diskGlobs,
    env: [...env, ...SANDBOX_VARIABLES],
    tools: [...programs, 'bwrap'],
  };
  return { ...reviewCheck({ run: true }), inputs, uncached: !diskGlobs };
}

export async function isReviewCurrent(workspace: Workspace, details: ReviewDetails): Promise<boolean> {
  return (await import('./state.ts')).isCurrent(workspace, details);
}

export async function reviewWithoutRunning(
  base: CommitWorkspace,
  head: Workspace,
  kinds: OtherKinds,
): Promise<Finding[]> {
  return (await import('./review-change.ts')).reviewWithoutRunning(base, head, kinds);
}

export async function writeWaiver(workspace: Workspace, details: ReviewDetails, reason: string): Promise<string> {
  return (await import('./waivers/edit-waivers.ts')).writeWaiver(workspace, details, reason);
}

export async function removeSpentWaivers(workspace: Workspace): Promise<string[]> {
  return (await import('./waivers/edit-waivers.ts')).removeSpentWaivers(workspace);
}
