import { createHash } from 'node:crypto';
import { closeSync, openSync, readSync, statSync } from 'node:fs';
import type { Check, Inputs } from '../core/check.ts';
import { memoised } from '../core/collections.ts';
import { today } from '../core/date.ts';
import { digest } from '../core/digest.ts';
import { errorCodeOf } from '../core/error.ts';
import { withoutSandboxVariables } from '../runtime/sandbox/mode.ts';
import type { Workspace } from '../core/workspace.ts';

const contentDigests = new WeakMap<Workspace, Map<string, string>>();
const chunk = Buffer.allocUnsafe(256 * 1024);

export function inputFiles(
  workspace: Workspace,
  { files = [], globs = [], exclude, diskGlobs = [] }: Inputs,
): string[] {
  const onDisk = diskGlobs.length > 0 ? workspace.matchOnDisk(diskGlobs) : [];
  return [...new Set([...files, ...workspace.match(globs, exclude), ...onDisk])].sort();
}

/**
 * Tells whether a stored result still describes the repository. It leaves out tools and the sandbox mode, which Nx
 * hashes, so that a later step or another machine can report the result.
 */
export function inputDigest(workspace: Workspace, check: Check, dependencyOutputs: readonly string[] = []): string {
  const { env = [], date } = check.inputs;
  const produced = dependencyOutputs.length > 0 ? workspace.matchOnDisk(dependencyOutputs) : [];
  return digest(
    JSON.stringify([
      check.options,
      filesDigest(workspace, [...inputFiles(workspace, check.inputs), ...produced]),
      withoutSandboxVariables(env).map((name) => workspace.env[name]),
      date ? today() : '',
    ]),
  );
}

/** Covers the check's options, and the debt that it inherits from a renamed check. */
export function settingsDigest({ options, inherited }: Check): string {
  return digest(JSON.stringify([options, inherited]));
}

/** Covers each file's name, its content (through symlinks) and whether it is executable. */
export function filesDigest(workspace: Workspace, paths: readonly string[]): string {
  return digest(paths.map((path) => `${path}\0${fileState(workspace, path)}`).join('\0'));
}

export function fileState(workspace: Workspace, file: string): string {
  const cache = memoised(contentDigests, workspace, () => new Map<string, string>());
  const path = workspace.absolute(file);
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile()) return stats ? 'not a file' : 'absent';
    const content = memoised(cache, `${path}\0${stats.size}\0${stats.ctimeMs}`, () => contentDigest(path));
    return stats.mode & 0o100 ? `${content} executable` : content;
  } catch (error) {
    return `unreadable ${errorCodeOf(error)}`;
  }
}

function contentDigest(path: string): string {
  const hash = createHash('sha256');
  const descriptor = openSync(path, 'r');
  try {
    for (let size; (size = readSync(descriptor, chunk)) > 0;) hash.update(chunk.subarray(0, size));
  } finally {
    closeSync(descriptor);
  }
  return hash.digest('hex');
}
