import { resolve } from 'node:path';
import type { Result } from '../../libs/core/result.ts';
import { effectiveMode, type SandboxMode } from '../../libs/runtime/sandbox/mode.ts';
import { findRoot } from '../../libs/repo/files/paths.ts';
import type { Environment, Workspace } from '../../libs/core/workspace.ts';
import { FolderWorkspace } from '../../libs/repo/files/folder-workspace.ts';

export interface RootOptions {
  /** The repository. Default: the nearest folder, from the current one up, with `verigraph.json` or `.git`. */
  root?: string;
  /** Default: `process.env`. */
  env?: Environment;
  /** Where results are stored. Default: `VERIGRAPH_OUT_DIR`, or else `.verigraph/out` in the repository. */
  outDir?: string;
}

export interface RunOptions extends RootOptions {
  /** How many checks run at once. Default: one for each core. */
  jobs?: number;
  /** Overrides the configured mode. */
  sandbox?: SandboxMode;
  /** Aborting ends the run's processes, removes its temporary folders, and rejects. */
  signal?: AbortSignal;
  onResult?(result: Result, progress: { done: number; total: number }): void;
}

export function openWorkspace({
  root = findRoot('.'),
  env = process.env,
  sandbox,
  outDir = env.VERIGRAPH_OUT_DIR,
}: RunOptions): Workspace {
  const environment = { ...env, ...(sandbox && { VERIGRAPH_SANDBOX: sandbox }) };
  // Refuses a mistyped mode once, instead of once in every check.
  effectiveMode('auto', environment);
  return new FolderWorkspace(root, { env: environment, ...(outDir && { outFolder: resolve(outDir) }) });
}
