// Nx hashes what this prints and ignores its exit code. A random value is therefore the way to force a cache miss.
import { randomUUID } from 'node:crypto';
import { statSync } from 'node:fs';
import { digest } from '../../libs/core/digest.ts';
import { filesDigest, inputFiles } from '../../libs/engine/input-digest.ts';
import { FolderWorkspace } from '../../libs/repo/files/folder-workspace.ts';
import { environmentDigest, type BuiltFiles, type HookEnvironment } from './late-inputs.ts';

function lateDigest(request: BuiltFiles | HookEnvironment): string {
  if ('variables' in request)
    return request.digest === environmentDigest(request.variables, process.env) ? 'as hashed' : randomUUID();
  const workspace = new FolderWorkspace('.');
  const isExecutable = (path: string): boolean => (statSync(workspace.absolute(path)).mode & 0o100) !== 0;
  const programs = request.outputs.flatMap((output) => workspace.matchOnDisk([output])).filter(isExecutable);
  return digest(JSON.stringify([programs, filesDigest(workspace, inputFiles(workspace, request))]));
}

try {
  console.log(lateDigest(JSON.parse(process.env[process.argv[1] ?? ''] ?? '') as BuiltFiles | HookEnvironment));
} catch {
  console.log(randomUUID());
}
