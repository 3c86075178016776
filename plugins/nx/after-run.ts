import type { PostTasksExecution } from '@nx/devkit';
import { hostTargetNames } from '../../libs/engine/dependencies.ts';
import { targetReadings } from '../../libs/repo/projects/target-names.ts';
import { PROJECT_PREFIX } from './names.ts';
import { planOfGraph } from './plan.ts';
import { RememberingWorkspace } from './remembering-workspace.ts';
import { askedKinds } from './requested-kinds.ts';

/** Nx calls this after every run, so it does next to nothing unless the run concerned our checks or their builds. */
export const postTasksExecution: PostTasksExecution = async (options, hook) => {
  const workspace = new RememberingWorkspace(hook.workspaceRoot);
  const plan = await planOfGraph(workspace, options);
  const tasks = Object.values(hook.taskResults);
  const needed = new Set(
    plan.checks
      .flatMap(hostTargetNames)
      .flatMap(targetReadings)
      .map(({ target }) => target),
  );
  const builds = tasks.filter(({ task }) => needed.has(task.target.target));
  const asked = askedKinds(plan.targetName, hook.argv ?? []);
  const ranOurs = tasks.some(({ task }) => task.id.startsWith(PROJECT_PREFIX));
  if (builds.length === 0 && asked.length === 0 && !ranOurs) return;

  const { NxRunContext, recordBuilds, reportRun } = await import('./hooks-at-work.ts');
  const context = new NxRunContext(workspace, plan);
  recordBuilds(context, builds);
  if (asked.length > 0 || ranOurs) await reportRun(context, hook, asked);
};
