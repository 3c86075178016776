import { availableParallelism } from 'node:os';
import type { Check } from '../core/check.ts';
import { VerigraphError, couldNotRunFinding } from '../core/error.ts';
import { packageFile } from '../core/package-files.ts';
import { isClean, type Result } from '../core/result.ts';
import { inOrder } from '../runtime/pool/in-order.ts';
import { inlinePool, workerPool, type Pool } from '../runtime/pool/pool.ts';
import type { RunFolder } from '../runtime/scratch/run-folder.ts';
import type { Workspace } from '../core/workspace.ts';
import { withProjectsAndOwners } from './attribution.ts';
import { dependenciesOf, hostTargetNames, type ResolvedTarget } from './dependencies.ts';
import { couldNotRun, executeCheck, type CheckTask } from './execute-check.ts';
import { inputDigest } from './input-digest.ts';
import { prepareOutFolder } from '../repo/files/out-folder.ts';
import { OUT_FOLDER } from '../repo/files/paths.ts';
import { storeResult } from './result-store.ts';
import type { WorkerData } from './worker.ts';

const DEFAULT_TIMEOUT_SECONDS = 600;

export interface RunChecksOptions {
  /** How many checks run at once. Default: one for each core. 0 starts no workers. */
  jobs?: number;
  /** False runs them in this thread, which is quicker for checks that mostly wait for other processes. */
  workers?: boolean;
  signal?: AbortSignal;
  /** Write each result to `.verigraph/out`. Default true. */
  store?: boolean;
  /** Apply the baseline. Default true. */
  ratchet?: boolean;
  /** Where the checks' scratch folders are made. Default: the system's temporary folder. */
  temporaryFolder?: string;
  onStart?(check: Check): void;
  /** Sees the output of users' commands as it comes, when no workers are used. */
  onOutput?(chunk: Buffer): void;
  onResult?(result: Result, progress: { done: number; total: number }): void;
  /** Checks outside this run that those in it come after, with their results. */
  earlier?: readonly { check: Check; result: Result }[];
  /** Finds a host target's outputs. Default: read the project files, and refuse outputs that are outdated. */
  resolveTarget?(name: string): ResolvedTarget;
  /** The last word on a result, before it is stored or seen by a later check. */
  review?(check: Check, result: Result): Result;
}

export async function runInPool(
  workspace: Workspace,
  checks: readonly Check[],
  options: RunChecksOptions,
): Promise<Result[]> {
  const { jobs = availableParallelism(), signal, store = true, ratchet = true, earlier = [] } = options;
  const { resolveTarget = await targetsWithoutNx(workspace, checks, store) } = options;
  const width = Math.max(1, Math.min(jobs, checks.length));
  const ended = new Map(earlier.map((entry) => [entry.check.id, entry]));
  if (store) prepareOutFolder(workspace);

  const pool =
    jobs === 0 || options.workers === false
      ? inlinePool((task: CheckTask, stop) =>
          executeCheck(workspace, task, { signal: stop, onOutput: options.onOutput }),
        )
      : await startWorkers(workspace, width);
  const scratch = checks.every((check) => check.runsNothing)
    ? undefined
    : await import('../runtime/scratch/run-folder.ts');
  let runFolder: RunFolder | undefined;

  async function attempt(check: Check): Promise<Result> {
    const before = (check.after ?? []).flatMap((id) => ended.get(id) ?? []);
    const resolved = dependenciesOf(check, resolveTarget);
    const dependencies = resolved.map(({ target, outputs, isCurrent, hasPassed }) => ({
      target,
      outputs,
      isCurrent,
      hasPassed,
    }));
    const produced = [...dependencies, ...before.map((entry) => entry.check)].flatMap(({ outputs }) => outputs ?? []);
    const upstream = before.map((entry) => entry.result);
    const scratchFolder = scratch && (runFolder ??= new scratch.RunFolder(options.temporaryFolder)).allot();
    try {
      const blocker = check.always ? undefined : upstream.find((result) => !isClean(result));
      if (blocker) return notStarted(check, blocker.check);
      const outdated = check.always ? undefined : resolved.find((target) => target.outdated)?.outdated;
      if (outdated) throw outdated;
      const task = {
        check,
        scratchFolder,
        upstream,
        dependencies,
        ratchet,
        ...(store && { dependencyOutputs: produced }),
      };
      return await pool.run(task, check.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS, signal);
    } catch (error) {
      signal?.throwIfAborted();
      if (scratchFolder) await (await import('../runtime/scratch/clean-up.ts')).cleanUp(scratchFolder);
      return { ...couldNotRun(check, couldNotRunFinding(error)), inputDigest: inputDigest(workspace, check) };
    }
  }

  try {
    await inOrder(checks, width, async (check) => {
      options.onStart?.(check);
      const answer = await attempt(check);
      const result = options.review?.(check, answer) ?? answer;
      ended.set(check.id, { check, result });
      if (store) storeResult(workspace, result);
      options.onResult?.(result, { done: ended.size - earlier.length, total: checks.length });
    });
  } finally {
    await pool.close();
    await runFolder?.close();
  }
  const results = checks.flatMap((check) => ended.get(check.id)?.result ?? []);
  return withProjectsAndOwners(workspace, results);
}

/** Judges every build before any check starts, since a check such as the gate's command may write files. */
async function targetsWithoutNx(
  workspace: Workspace,
  checks: readonly Check[],
  remember: boolean,
): Promise<(name: string) => ResolvedTarget> {
  const resolved = new Map<string, ResolvedTarget>();
  for (const name of new Set(checks.flatMap(hostTargetNames))) {
    const { resolveWithoutNx } = await import('./builds/without-nx.ts');
    resolved.set(name, resolveWithoutNx(workspace, name, remember));
  }
  return (name) => resolved.get(name) ?? { target: name };
}

/** The result of a check that was held back by another. */
export function notStarted(check: Check, blockerId: string): Result {
  const error = new VerigraphError(`${check.id} was not run, because ${blockerId} did not pass.`);
  return { ...couldNotRun(check, couldNotRunFinding(error)), blockedBy: blockerId };
}

function startWorkers(workspace: Workspace, size: number): Promise<Pool<CheckTask, Result>> {
  const workerData: WorkerData = {
    root: workspace.root,
    env: { ...workspace.env },
    files: [...workspace.files],
    outFolder: workspace.absolute(OUT_FOLDER),
  };
  return workerPool({ workerFile: packageFile('dist', 'worker.cjs'), workerData, size });
}
