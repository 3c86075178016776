import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import picomatch from 'picomatch';
import type { CommandResult } from '../../process/run-command.ts';
import { Workspace } from '../../workspace/workspace.ts';
import { writeAtomic } from '../../workspace/write.ts';
import { namesOneFile, resultFiles } from './result-files.ts';

const NOT_EXECUTABLE = 126;
const NOT_FOUND = 127;

export function couldNotStart({ exitCode, startError }: CommandResult): boolean {
  return startError !== undefined || exitCode === NOT_EXECUTABLE || exitCode === NOT_FOUND;
}

/** Clears the old results, so that only this run's are judged. A command that cannot start leaves them as they were. */
export async function withFreshResults(
  root: string,
  patterns: readonly string[],
  run: () => Promise<CommandResult>,
): Promise<CommandResult> {
  const workspace = new Workspace(root);
  const old = patterns
    .flatMap((pattern) => resultFiles(workspace, pattern))
    .filter((file) => workspace.isFile(file))
    .map((file) => ({ path: workspace.absolute(file), bytes: readFileSync(workspace.absolute(file)) }));
  for (const { path } of old) rmSync(path, { force: true });
  for (const pattern of patterns) prepare(workspace, pattern);

  const result = await run();
  if (couldNotStart(result)) for (const { path, bytes } of old) writeAtomic(path, bytes, { disposable: true });
  return result;
}

/** Some reporters make no folder, and those for JSONL append to a file. */
function prepare(workspace: Workspace, pattern: string): void {
  const isOneFile = namesOneFile(workspace, pattern);
  mkdirSync(workspace.absolute(isOneFile ? dirname(pattern) : picomatch.scan(pattern).base), { recursive: true });
  if (isOneFile && /\.(?:jsonl|ndjson|json)$/i.test(pattern)) writeFileSync(workspace.absolute(pattern), '');
}
