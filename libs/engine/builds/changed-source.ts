import { statSync } from 'node:fs';
import type { Workspace } from '../../core/workspace.ts';
import { git, splitOnNul } from '../../repo/git/git.ts';

/** A checkout or a copy writes sources and outputs at nearly the same time, in no useful order. */
const SLACK_MS = 2000;

export interface Build {
  sources: readonly string[];
  outputs: readonly string[];
  /** When Nx last ran or replayed it, in milliseconds. */
  confirmedAt?: number;
}

/** A source that changed after the build, judged by commits where the outputs are tracked, and else by file times. */
export function changedSource(workspace: Workspace, { sources, outputs, confirmedAt = 0 }: Build): string | undefined {
  const writtenAt = newestTime(workspace, outputs);
  const newerThan = (time: number): string[] => sources.filter((path) => modifiedAt(workspace, path) > time);
  const sinceCommit = changedSinceOutputsCommit(workspace, outputs);
  // Tracked outputs that are clearly newer than a source were built again, with the same result.
  if (sinceCommit) return newerThan(Math.max(writtenAt - SLACK_MS, confirmedAt)).find((path) => sinceCommit.has(path));
  const builtAt = Math.max(writtenAt, confirmedAt);
  const newer = newerThan(confirmedAt >= writtenAt ? confirmedAt : writtenAt + SLACK_MS);
  if (newer.length === 0) return undefined;
  const isRestored = restoredByCheckout(workspace, builtAt);
  return newer.find((path) => !isRestored(path));
}

export function newestTime(workspace: Workspace, paths: readonly string[]): number {
  return paths.reduce((newest, path) => Math.max(newest, modifiedAt(workspace, path)), 0);
}

function modifiedAt(workspace: Workspace, path: string): number {
  return statSync(workspace.absolute(path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

/** The files that differ from the last commit of the outputs. Nothing unless all the outputs are committed. */
function changedSinceOutputsCommit(workspace: Workspace, outputs: readonly string[]): Set<string> | undefined {
  const listed = new Set(workspace.files);
  if (!outputs.every((path) => listed.has(path))) return undefined;
  const uncommitted = changedSince(workspace, 'HEAD');
  if (!uncommitted || outputs.some((path) => uncommitted.has(path))) return undefined;
  const input = `HEAD\n--\n${outputs.join('\n')}\n`;
  const commit = git(workspace.root, ['--literal-pathspecs', 'rev-list', '-1', '--stdin'], { input }).stdout.toString();
  return commit ? changedSince(workspace, commit.trim()) : undefined;
}

/** Switching to another branch and back gives files new times, and leaves them as they were when the build ran. */
function restoredByCheckout(workspace: Workspace, builtAt: number): (path: string) => boolean {
  const reflog = git(workspace.root, ['log', '--walk-reflogs', '-200', '--date=unix', '--format=%H %gd %gs', 'HEAD']);
  const moves = [...reflog.stdout.toString().matchAll(/^(\w+) \S*\{(\d+)\} (\w+)/gm)].map(
    ([, commit = '', seconds, action]) => ({ commit, time: Number(seconds) * 1000, action }),
  );
  const later = moves.filter(({ time }) => time > builtAt);
  const atBuild = moves[later.length];
  // After a commit, a stash or a reset, the build may have seen edits that are gone now.
  if (!atBuild || later.length === 0 || later.some(({ action }) => action !== 'checkout')) return () => false;
  const changed = changedSince(workspace, atBuild.commit);
  const isFromCheckout = (path: string): boolean =>
    later.some(({ time }) => Math.abs(time - modifiedAt(workspace, path)) < SLACK_MS);
  return (path) => changed?.has(path) === false && isFromCheckout(path);
}

/** The files in the working tree that differ from a commit, untracked ones included. Nothing outside git. */
function changedSince({ root }: Workspace, commit: string): Set<string> | undefined {
  const diff = git(root, ['diff', '--name-only', '--no-renames', '--relative', '-z', commit, '--']);
  if (!diff.ok) return undefined;
  const untracked = git(root, ['ls-files', '--others', '--exclude-standard', '-z']);
  return new Set([diff, untracked].flatMap(({ stdout }) => splitOnNul(stdout)));
}
