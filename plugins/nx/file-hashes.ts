// Nx hashes the files when a command starts, which can be many seconds before our first hook, and it reuses a hash for
// as long as the file keeps its modification time. Either way a check may read a file that Nx has not hashed.
import type { FileMap } from '@nx/devkit';
import { statSync } from 'node:fs';
import type { Workspace } from '../../libs/core/workspace.ts';
import { fileHasher } from './nx-internals.ts';

/** How long before this process Nx may have started. */
const NX_HEAD_START_MS = 10_000;

const fileMaps = new Map<string, FileMap>();

export function keepFileMap(workspaceRoot: string, fileMap: FileMap): void {
  fileMaps.set(workspaceRoot, fileMap);
}

/** The returned function tells whether a file differs from what Nx hashed. A file that Nx does not list differs. */
export function differsFromNxHash(workspace: Workspace): (path: string) => boolean {
  const fileMap = fileMaps.get(workspace.root);
  // Another Nx command built the graph, so any recent change may have come too late.
  if (!fileMap) {
    const since = performance.timeOrigin - NX_HEAD_START_MS;
    return (path) => workspace.isFile(path) && statSync(workspace.absolute(path)).ctimeMs > since;
  }
  const files = [fileMap.nonProjectFiles, ...Object.values(fileMap.projectFileMap)].flat();
  const hashes = new Map(files.map(({ file, hash }) => [file, hash]));
  const hashOf = fileHasher(workspace);
  return (path) => hashes.get(path) !== (workspace.isFile(path) ? hashOf(workspace.absolute(path)) : undefined);
}
