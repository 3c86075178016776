import picomatch from 'picomatch';
import type { Workspace } from '../../core/workspace.ts';
import { formatOf } from './formats.ts';

const RESULT_NAME = /\.(?:jsonl|ndjson|json|xml|junit|trx|tap)$/i;

/** False for a folder or a pattern, which may stand for many files. */
export function namesOneFile(workspace: Workspace, pattern: string): boolean {
  return workspace.isFile(pattern) || !(workspace.isFolder(pattern) || picomatch.scan(pattern).isGlob);
}

/** The file that a path names, or the files with test results among those in a folder or a pattern. */
export function resultFiles(workspace: Workspace, pattern: string): string[] {
  if (namesOneFile(workspace, pattern)) return workspace.has(pattern) ? [pattern] : [];
  return resultFilesAmong(workspace, [pattern]);
}

/** Folders and patterns also catch coverage reports and logs, which this leaves out. */
export function resultFilesAmong(workspace: Workspace, patterns: readonly string[]): string[] {
  return workspace.matchOnDisk(patterns).filter((file) => RESULT_NAME.test(file) && formatOf(workspace, file));
}
