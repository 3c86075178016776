import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import picomatch from 'picomatch';
import type { CommandResult } from '../../../runtime/process/run-command.ts';
import type { Workspace } from '../../../core/workspace.ts';
import { FolderWorkspace } from '../../../repo/files/folder-workspace.ts';
import { writeAtomic } from '../../../repo/files/write.ts';
import { namesOneFile, resultFiles } from './result-files.ts';

/**
 * Clears the old results, so that only this run's are judged. When the command fails without writing any, as one
 * that cannot start does, the old ones are put back.
 */
export async function withFreshResults(
  root: string,
  patterns: readonly string[],
  run: () => Promise<CommandResult>,
): Promise<{ result: CommandResult; isRestored: boolean }> {
  const workspace = new FolderWorkspace(root);
  const present = (): string[] =>
    patterns
      .flatMap((pattern) => resultFiles(workspace, pattern))
      .filter((file) => workspace.isFile(file))
      .map((file) => workspace.absolute(file));
  const old = present().map((path) => ({ path, bytes: readFileSync(path) }));
  for (const { path } of old) rmSync(path, { force: true });
  for (const pattern of patterns) prepare(workspace, pattern);

  const result = await run();
  const isRestored =
    patterns.length > 0 && result.exitCode !== 0 && present().every((path) => statSync(path).size === 0);
  if (isRestored) for (const { path, bytes } of old) writeAtomic(path, bytes, { disposable: true });
  return { result, isRestored };
}

/** Some reporters make no folder, and those for JSONL append to a file. */
function prepare(workspace: Workspace, pattern: string): void {
  const isOneFile = namesOneFile(workspace, pattern);
  mkdirSync(workspace.absolute(isOneFile ? dirname(pattern) : picomatch.scan(pattern).base), { recursive: true });
  if (isOneFile && /\.(?:jsonl|ndjson|json)$/i.test(pattern)) writeFileSync(workspace.absolute(pattern), '');
}
