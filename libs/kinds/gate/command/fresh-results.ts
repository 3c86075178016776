import { mkdirSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, posix } from 'node:path';
import picomatch from 'picomatch';
import type { CheckContext } from '../../../core/kind.ts';
import type { Workspace } from '../../../core/workspace.ts';
import { FolderWorkspace } from '../../../repo/files/folder-workspace.ts';
import { pathMatcher } from '../../../repo/files/patterns.ts';
import { git, splitOnNul } from '../../../repo/git/git.ts';
import { formatOf } from '../../../repo/results/formats.ts';
import { namesOneFile, resultFiles } from '../../../repo/results/result-paths.ts';
import { SET_ASIDE_SUFFIX, putBack, setAside, setAsidePath } from '../../../runtime/scratch/set-aside.ts';
import { isSampleReport } from '../checks.ts';

/**
 * Runs a command in `root`, and tells which files of results it wrote. Old results are moved out of its way, because
 * some reporters append, and some build tools skip the tests while their report exists. Nothing is lost: every file
 * that the command does not write again is put back.
 */
export async function withFreshResults<Answer>(
  root: string,
  patterns: readonly string[],
  { runFolder, signal }: Pick<CheckContext, 'runFolder' | 'signal'>,
  run: () => Promise<Answer>,
): Promise<{ answer: Answer; written: string[] }> {
  const workspace = new FolderWorkspace(root);
  const present = (): string[] =>
    [...new Set(patterns.flatMap((pattern) => resultFiles(workspace, pattern)))].filter((file) =>
      workspace.isFile(file),
    );
  for (const pattern of patterns) recover(workspace, pattern);
  // A link keeps its place, and the file that it leads to is moved.
  const moved = toMove(workspace, present(), patterns).map((file) => realpathSync(workspace.absolute(file)));
  try {
    for (const path of new Set(moved)) setAside(path, runFolder);
    for (const pattern of patterns) prepare(workspace, pattern);
    const before = new Map(present().map((file) => [file, versionOf(workspace.absolute(file))]));
    const answer = await run();
    const changed = present().filter((file) => versionOf(workspace.absolute(file)) !== before.get(file));
    return { answer, written: changed };
  } finally {
    for (const path of moved) {
      if (signal?.aborted || !hasContent(path)) putBack(path);
      else rmSync(setAsidePath(path), { force: true });
    }
  }
}

/** A folder or a pattern may also match reports that are none of this command's, and that the tests may read. */
function toMove(workspace: Workspace, files: readonly string[], patterns: readonly string[]): string[] {
  const hasOthers = files.some((file) => !patterns.includes(file));
  const tracked = new Set(hasOthers ? splitOnNul(git(workspace.root, ['ls-files', '-z']).stdout) : []);
  return files.filter((file) => {
    if (patterns.includes(file)) return true;
    const format = formatOf(workspace, file);
    if (typeof format === 'object' || isSampleReport(file)) return false;
    return format === 'jsonl' || !tracked.has(file);
  });
}

/** After a power cut, nothing was left to put the files back. */
function recover(workspace: Workspace, pattern: string): void {
  const waiting = namesOneFile(workspace, pattern)
    ? [pattern]
    : workspace
        .matchOnDisk([posix.join(picomatch.scan(pattern).base, `**/.*${SET_ASIDE_SUFFIX}`)])
        .map((file) => posix.join(posix.dirname(file), posix.basename(file, SET_ASIDE_SUFFIX).slice(1)))
        .filter(pathMatcher([pattern]));
  for (const path of waiting.map((file) => workspace.absolute(file))) if (!hasContent(path)) putBack(path);
}

/** Some reporters make no folder, and those for JSONL append to a file. */
function prepare(workspace: Workspace, pattern: string): void {
  const isOneFile = namesOneFile(workspace, pattern);
  mkdirSync(workspace.absolute(isOneFile ? dirname(pattern) : picomatch.scan(pattern).base), { recursive: true });
  if (isOneFile && /\.(?:jsonl|ndjson|json)$/i.test(pattern)) writeFileSync(workspace.absolute(pattern), '');
}

function hasContent(path: string): boolean {
  return (statSync(path, { throwIfNoEntry: false })?.size ?? 0) > 0;
}

function versionOf(path: string): string {
  const { ino, size, mtimeNs } = statSync(path, { bigint: true });
  return `${ino} ${size} ${mtimeNs}`;
}
