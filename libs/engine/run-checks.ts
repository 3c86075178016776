import type { Check } from '../core/check.ts';
import type { Result } from '../core/result.ts';
import type { Workspace } from '../core/workspace.ts';
import type { RunChecksOptions } from './run-in-pool.ts';

export type { RunChecksOptions };

/** Runs the checks in parallel. Gives one result for each, in their order, whatever goes wrong in one of them. */
export async function runChecks(
  workspace: Workspace,
  checks: readonly Check[],
  options: RunChecksOptions = {},
): Promise<Result[]> {
  if (checks.length === 0) return [];
  // Every Nx command loads the package's API, and with it this file. Few of them run a check.
  const [{ withLocks }, { runInPool }] = await Promise.all([import('../runtime/lock.ts'), import('./run-in-pool.ts')]);
  const locks = checks.flatMap((check) => check.lock ?? []);
  return withLocks(workspace, locks, () => runInPool(workspace, checks, options), options.signal);
}
