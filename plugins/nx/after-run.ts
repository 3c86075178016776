import type { PostTasksExecution, PostTasksExecutionContext } from '@nx/devkit';
import type { Check } from '../../libs/core/check.ts';
import { isClean, type Result, type Run } from '../../libs/core/result.ts';
import { readResult } from '../../libs/engine/result-store.ts';
import { prepareOutFolder } from '../../libs/repo/files/out-folder.ts';
import { runEnvelope } from '../../libs/report/json.ts';
import { jsonText } from '../../libs/report/rows.ts';
import { OUT_FOLDER } from '../../libs/repo/files/paths.ts';
import type { Workspace } from '../../libs/core/workspace.ts';
import { FolderWorkspace } from '../../libs/repo/files/folder-workspace.ts';
import { writeAtomic } from '../../libs/repo/files/write.ts';
import { isAskedFor } from './asked-for.ts';
import { failedHostTask } from './failed-host-task.ts';
import { PROJECT_PREFIX, VERIFY, projectName } from './names.ts';
import { planOfGraph, type NxPlan } from './plan.ts';

const ENDED = ['success', 'failure', 'local-cache', 'local-cache-kept-existing', 'remote-cache'];

/** Gives the checks that must always run their turn when Nx skipped them, then writes the run's merged report. */
export const postTasksExecution: PostTasksExecution = async (options, context) => {
  const tasks = Object.values(context.taskResults);
  if (!tasks.some(({ task, status }) => status === 'failure' || task.id.startsWith(PROJECT_PREFIX))) return;
  const workspace = new FolderWorkspace(context.workspaceRoot);
  const plan = await planOfGraph(workspace, options);
  const results = resultsOfRun(workspace, plan, context);

  for (const check of plan.checks.filter(({ always, id }) => always && !results.has(id))) {
    const blocker = await blockerOf(check, plan, context);
    if (!blocker) continue;
    const { notStarted, runChecks } = await import('../../libs/engine/run-checks.ts');
    const earlier = plan.checks
      .filter(({ id }) => check.after?.includes(id))
      .map((before) => ({ check: before, result: results.get(before.id) ?? notStarted(before, blocker) }));
    for (const result of await runChecks(workspace, [check], { earlier, jobs: 0 })) results.set(check.id, result);
  }

  if (results.size === 0) return;
  const run: Run = {
    root: workspace.root,
    results: plan.checks.flatMap(({ id }) => results.get(id) ?? []),
    notRun: plan.checks
      .filter(({ id, onRequest }) => !results.has(id) && !onRequest)
      .map(({ id }) => ({ check: id, reason: 'this Nx run did not reach it' })),
    notApplicable: plan.notApplicable,
    notes: plan.notes,
  };
  prepareOutFolder(workspace.root);
  const report = jsonText(runEnvelope('verify', run));
  writeAtomic(workspace.absolute(`${OUT_FOLDER}/report.json`), report, { disposable: true });
};

/** By task, since the folder also holds the results of earlier runs. */
function resultsOfRun(workspace: Workspace, plan: NxPlan, context: PostTasksExecutionContext): Map<string, Result> {
  const results = new Map<string, Result>();
  for (const check of plan.checks) {
    const status = statusOf(check, plan, context);
    const result = status && ENDED.includes(status) ? readResult(workspace.root, check.id) : undefined;
    // A batch that died fails its tasks, and leaves an earlier run's passes on disk.
    const isLeftOver = status === 'failure' && result !== undefined && isClean(result);
    if (result && !isLeftOver) results.set(check.id, result);
  }
  return results;
}

function statusOf(check: Check, plan: NxPlan, { taskResults }: PostTasksExecutionContext): string | undefined {
  const taskOf = (kind: string): string => `${projectName(check.id)}:${plan.targetName(kind)}`;
  return (taskResults[taskOf(check.kind)] ?? taskResults[taskOf(VERIFY)])?.status;
}

/** The failed task that kept the check from running. A host's failure counts only if the run asked for the check. */
async function blockerOf(check: Check, plan: NxPlan, context: PostTasksExecutionContext): Promise<string | undefined> {
  const wasAskedFor = [check.kind, VERIFY].some((kind) => isAskedFor(plan.targetName(kind), context.argv));
  const failedTask = wasAskedFor && (await failedHostTask(check.inputs.dependsOn ?? [], context));
  if (failedTask) return failedTask;
  for (const before of plan.checks.filter(({ id }) => check.after?.includes(id))) {
    const blocker = statusOf(before, plan, context) === 'failure' ? before.id : await blockerOf(before, plan, context);
    if (blocker) return blocker;
  }
  return undefined;
}
