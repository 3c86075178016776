import { readFileSync, statSync } from 'node:fs';
import { RESULT_VERSION, type Result } from '../core/result.ts';
import type { Workspace } from '../core/workspace.ts';
import { OUT_FOLDER, checkFileName } from '../repo/files/paths.ts';
import { writeAtomic } from '../repo/files/write.ts';

export function resultPath(checkId: string): string {
  return `${OUT_FOLDER}/results/${checkFileName(checkId)}.json`;
}

export function storeResult(workspace: Workspace, result: Result): void {
  const path = workspace.absolute(resultPath(result.check));
  const text = `${JSON.stringify(result)}\n`;
  // Replacing a file waits for the disk, and most results are the same as last time.
  if (statSync(path, { throwIfNoEntry: false })?.isFile() && readFileSync(path, 'utf8') === text) return;
  writeAtomic(path, text, { disposable: true });
}

/** Nothing for a result that is absent, damaged or from a later release: its check counts as not run. */
export function readResult(workspace: Workspace, checkId: string): Result | undefined {
  try {
    const result = JSON.parse(readFileSync(workspace.absolute(resultPath(checkId)), 'utf8')) as Result;
    const isWhole = Array.isArray(result.findings) && Array.isArray(result.fixed) && result.examined && result.status;
    return result.version === RESULT_VERSION && result.check === checkId && isWhole ? result : undefined;
  } catch {
    return undefined;
  }
}
