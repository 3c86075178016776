// Nx hashes the files when a command starts, which can be many seconds before our first hook, and it reuses a hash for
// as long as the file keeps its modification time. Either way a check may read a file that Nx has not hashed.
import type { FileMap } from '@nx/devkit';
import type { Workspace } from '../../libs/core/workspace.ts';
import { fileHasher, readFileMap } from './nx-internals.ts';

const fileMaps = new Map<string, FileMap>();

export function keepFileMap(workspaceRoot: string, fileMap: FileMap): void {
  fileMaps.set(workspaceRoot, fileMap);
}

/** The returned function tells whether a file differs from what Nx hashed. A file that Nx does not list differs. */
export function differsFromNxHash(workspace: Workspace): (path: string) => boolean {
  // The daemon starts the plugin anew for each run, and builds the graph again only after a change.
  const fileMap = fileMaps.get(workspace.root) ?? readFileMap(workspace);
  const files = [fileMap.nonProjectFiles, ...Object.values(fileMap.projectFileMap)].flat();
  const hashes = new Map(files.map(({ file, hash }) => [file, hash]));
  const hashOf = fileHasher(workspace);
  return (path) => hashes.get(path) !== (workspace.isFile(path) ? hashOf(workspace.absolute(path)) : undefined);
}
