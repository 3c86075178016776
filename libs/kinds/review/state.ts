import { digest } from '../../core/digest.ts';
import { VerigraphError } from '../../core/error.ts';
import type { Workspace } from '../../core/workspace.ts';
import { WAIVER_FOLDER } from '../../repo/files/paths.ts';
import { CommitWorkspace } from '../../repo/git/commit-workspace.ts';
import { mergeBase } from '../../repo/git/merge-base.ts';
import { Change } from './change.ts';
import type { ReviewDetails } from './settings.ts';

/** A digest of all that a review judged: the merge base, the changed files and the waivers. */
export function stateOf(change: Change): string {
  const paths = [...change.files.map(({ path }) => path), ...change.head.match([`${WAIVER_FOLDER}/*.json`])];
  return digest(JSON.stringify([change.base.commit, paths.map((path) => [path, change.contentId(path)])]));
}

/** True when a stored review still describes the working tree and its merge base. */
export function isCurrent(workspace: Workspace, { base, state }: ReviewDetails): boolean {
  try {
    return (
      stateOf(new Change(new CommitWorkspace(workspace.root, mergeBase(workspace.root, base)), workspace)) === state
    );
  } catch (error) {
    if (error instanceof VerigraphError) return false;
    throw error;
  }
}
