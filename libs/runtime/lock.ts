import { setTimeout as sleep } from 'node:timers/promises';
import { VerigraphError, briefCauseOf, errorCodeOf } from '../core/error.ts';
import type { Workspace } from '../core/workspace.ts';
import { prepareOutFolder } from '../repo/files/out-folder.ts';
import { OUT_FOLDER } from '../repo/files/paths.ts';

/** A holder refreshes its lock. One that was not refreshed for this long belongs to a process that was killed. */
const STALE_MS = 30_000;
const LONGEST_WAIT_MS = 60_000;
const RETRY_MS = 100;

/**
 * Does the work while no other verigraph process holds one of the named locks in this repository. It waits a minute
 * for its turn, and then refuses. Call it on the main thread, since a worker that is stopped releases nothing.
 */
export async function withLocks<Value>(
  workspace: Workspace,
  names: readonly string[],
  work: () => Promise<Value>,
  signal?: AbortSignal,
): Promise<Value> {
  // Every process takes its locks in the same order, so that two never wait for each other.
  const [first, ...rest] = [...new Set(names)].sort();
  if (first === undefined) return work();
  const release = await acquire(workspace, first, signal);
  try {
    return await withLocks(workspace, rest, work, signal);
  } finally {
    // This fails only when the lock is gone already, as when the work removed the output folder.
    await release().catch(() => undefined);
  }
}

async function acquire(workspace: Workspace, name: string, signal?: AbortSignal): Promise<() => Promise<void>> {
  const { default: lockfile } = await import('proper-lockfile');
  prepareOutFolder(workspace);
  const file = `${OUT_FOLDER}/${name}.lock`;
  const deadline = Date.now() + LONGEST_WAIT_MS;
  while (Date.now() < deadline) {
    signal?.throwIfAborted();
    try {
      // The library's default for a lost lock is to crash the process, which would skip the work's own clean-up.
      const options = { stale: STALE_MS, realpath: false, onCompromised: (): void => undefined };
      return await lockfile.lock(workspace.absolute(`${OUT_FOLDER}/${name}`), options);
    } catch (error) {
      if (errorCodeOf(error) !== 'ELOCKED') {
        throw new VerigraphError(`The lock cannot be taken (${briefCauseOf(error)}).`, {
          file,
          advice: 'Make sure that you can write to the folder of this file.',
        });
      }
    }
    await sleep(RETRY_MS);
  }
  throw new VerigraphError(`Another verigraph command is still working on the ${name} in this repository.`, {
    file,
    advice: 'Run this command again when that one has ended.',
  });
}
