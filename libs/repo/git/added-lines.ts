import { diffLines } from 'diff';
import { memoised } from '../../core/collections.ts';
import { VerigraphError } from '../../core/error.ts';
import type { Workspace } from '../../core/workspace.ts';
import type { CommitWorkspace } from './commit-workspace.ts';
import { gitOutput, splitOnNul } from './git.ts';

/** Tells whether a line, or with no line a whole file, is new since a commit. A renamed file is not new. */
export function addedSince(base: CommitWorkspace, now: Workspace): (file: string, line?: number) => boolean {
  const oldPaths = changedFiles(base);
  const addedLines = new Map<string, Set<number>>();
  return (file, line) => {
    const oldPath = oldPaths.get(file) ?? file;
    if (!base.isFile(oldPath)) return now.isFile(file);
    if (line === undefined || !oldPaths.has(file)) return false;
    try {
      return memoised(addedLines, file, () => linesAdded(base.readText(oldPath), now.readText(file))).has(line);
    } catch (error) {
      // A changed file that cannot be compared may have gained any of its lines.
      if (error instanceof VerigraphError) return true;
      throw error;
    }
  };
}

/** The edited and the renamed files, each with its path at the commit. */
function changedFiles({ root, commit }: CommitWorkspace): Map<string, string> {
  const options = ['--name-status', '-z', '--relative', '--find-renames', '--diff-filter=MR'];
  const fields = splitOnNul(gitOutput(root, ['diff', ...options, commit], { mayFetch: true })).reverse();
  const oldPaths = new Map<string, string>();
  for (let status; (status = fields.pop());) {
    const oldPath = fields.pop() ?? '';
    oldPaths.set(status.startsWith('R') ? (fields.pop() ?? '') : oldPath, oldPath);
  }
  return oldPaths;
}

function linesAdded(before: string, after: string): Set<number> {
  const added = new Set<number>();
  let line = 1;
  for (const part of diffLines(before, after, { ignoreWhitespace: true }).filter(({ removed }) => !removed)) {
    for (const end = line + part.count; line < end; line += 1) if (part.added) added.add(line);
  }
  return added;
}
