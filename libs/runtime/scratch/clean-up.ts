import { chmodSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { endProcesses, type EndOptions } from '../process/ownership.ts';
import { putAllBack } from './set-aside.ts';

/** A temporary folder, and the owner mark on the processes that may write to it. */
export interface ScratchFolder {
  folder: string;
  owner: string;
}

export async function cleanUp({ folder, owner }: ScratchFolder, options?: EndOptions): Promise<void> {
  await endProcesses(owner, options);
  putAllBack(folder);
  removeFolder(folder);
}

export function removeFolder(folder: string): void {
  try {
    rmSync(folder, { recursive: true, force: true });
  } catch {
    // Some tools, such as Go's module cache, leave folders read-only.
    makeWritable(folder);
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

function makeWritable(folder: string): void {
  chmodSync(folder, 0o700);
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) makeWritable(join(folder, entry.name));
  }
}
