import { VerigraphError } from '../../core/error.ts';
import type { Workspace } from '../../core/workspace.ts';
import { parseJsonc } from '../settings/jsonc.ts';

/** All that a reader of single files needs. The watchdog's hook supplies it without listing the repository. */
export type FileReader = Pick<Workspace, 'readText'>;

const LARGEST_MANIFEST = 4 * 1024 * 1024;

/**
 * A parsed file, or nothing if it is missing or broken. One broken manifest must not stop the checks of other
 * projects, and the doctor is the check that reports it.
 */
export function readIfValid<Value>(
  workspace: FileReader,
  path: string,
  parse: (text: string, path: string) => Value,
): Value | undefined {
  try {
    return parse(workspace.readText(path, LARGEST_MANIFEST), path);
  } catch (error) {
    // The TOML parser's errors carry the line of the mistake.
    if (error instanceof VerigraphError || (error instanceof Error && 'line' in error)) return undefined;
    throw error;
  }
}

export function readJsonIfValid(workspace: FileReader, path: string): unknown {
  return readIfValid(workspace, path, parseJsonc);
}
