import type { Workspace } from '../../core/workspace.ts';
import { EncodingError, normaliseLineEnds } from '../files/read.ts';

/** Reads code or settings as compilers and test runners do: a stray Latin-1 letter or NUL does not stop them. */
export function readCode(workspace: Pick<Workspace, 'readText'>, path: string, maxBytes?: number): string {
  try {
    return workspace.readText(path, maxBytes);
  } catch (error) {
    if (error instanceof EncodingError && error.usableText !== undefined) return normaliseLineEnds(error.usableText);
    throw error;
  }
}
