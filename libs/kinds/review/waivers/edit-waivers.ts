import { rmSync } from 'node:fs';
import type { Workspace } from '../../../core/workspace.ts';
import { writeAtomic } from '../../../repo/files/write.ts';
import { CommitWorkspace } from '../../../repo/git/commit-workspace.ts';
import { defaultBranch } from '../../../repo/git/default-branch.ts';
import { git } from '../../../repo/git/git.ts';
import type { ReviewDetails } from '../settings.ts';
import { newWaiver, waiverFiles } from './waiver-file.ts';

/** Writes a waiver for the errors that a review left standing. Gives its path. */
export function writeWaiver(workspace: Workspace, { errors, mergeBase }: ReviewDetails, reason: string): string {
  const { file, text } = newWaiver(reason.trim(), errors, mergeBase);
  writeAtomic(workspace.absolute(file), text);
  return file;
}

/** Removes the waivers that have been merged into the default branch, and gives their paths. Those of an open change stay. */
export function removeSpentWaivers(workspace: Workspace): string[] {
  const { root } = workspace;
  const files = waiverFiles(workspace);
  const branch = files.length > 0 ? defaultBranch(root) : undefined;
  if (!branch) return [];
  const ask = (...args: string[]): string => git(root, args).stdout.toString().trim();
  const commit = ask('branch', '--show-current') === branch.name ? 'HEAD' : ask('merge-base', branch.ref, 'HEAD');
  if (commit === '') return [];
  const merged = new CommitWorkspace(root, commit, { mayFetch: true });
  const spent = files.filter((file) => merged.has(file) && merged.readText(file) === workspace.readText(file));
  for (const file of spent) rmSync(workspace.absolute(file));
  return spent;
}
