import picomatch from 'picomatch';
import type { Workspace } from '../../../core/workspace.ts';

const JUNIT_ROOT = /<(?:\w+:)?testsuites?[\s>/]/i;
const WHOLE_TAG = /<[A-Za-z][^<>]*>/;
const RESULT_FIELD = /"status" ?: ?" ?(?:pass|fail|skip)/i;

/** False for a folder or a pattern, which may stand for many files. */
export function namesOneFile(workspace: Workspace, pattern: string): boolean {
  return workspace.isFile(pattern) || !(workspace.isFolder(pattern) || picomatch.scan(pattern).isGlob);
}

/**
 * The result files that a path, a folder or a pattern stands for. Folders and patterns also catch coverage reports
 * and logs, so among their files only those that hold test results count. `isGuess` puts one file to that test too.
 */
export function resultFiles(workspace: Workspace, pattern: string, isGuess = false): string[] {
  if (!isGuess && namesOneFile(workspace, pattern)) {
    return workspace.has(pattern) ? [pattern] : [];
  }
  return workspace.matchOnDisk([pattern]).filter((file) => mayHoldResults(workspace, file));
}

export function isXml(file: string, text: string): boolean {
  return /\.xml$/i.test(file) || text.trimStart().startsWith('<');
}

/** A file that is empty, cut short or unreadable is kept, so that reading it reports the damage. */
function mayHoldResults(workspace: Workspace, file: string): boolean {
  if (!/\.(?:jsonl|ndjson|xml|junit)$/i.test(file)) return false;
  try {
    const text = workspace.readText(file);
    if (isXml(file, text)) return JUNIT_ROOT.test(text) || !WHOLE_TAG.test(text);
    return RESULT_FIELD.test(text) || !text.includes('}');
  } catch {
    return true;
  }
}
