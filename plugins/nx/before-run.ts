import type { PreTasksExecution } from '@nx/devkit';
import { randomUUID } from 'node:crypto';
import { KINDS } from '../../libs/engine/registry.ts';
import { planOfGraph } from './plan.ts';
import { RememberingWorkspace } from './remembering-workspace.ts';
import { reachableKinds } from './requested-kinds.ts';
import { STARTED_VARIABLE, kindVariable } from './variables.ts';

/** Nx calls this before every run, so it does next to nothing unless the run can reach one of our targets. */
export const preTasksExecution: PreTasksExecution = async (options, hook) => {
  // Nx passes on only what is assigned to `process.env` here.
  process.env[STARTED_VARIABLE] = String(Date.now());
  // Until a kind is hashed, its tasks miss the cache.
  for (const { name } of KINDS) process.env[kindVariable(name)] = randomUUID();
  const workspace = new RememberingWorkspace(hook.workspaceRoot);
  const plan = await planOfGraph(workspace, options);
  const kinds = reachableKinds(workspace, plan.targetName, hook.argv ?? []);
  if (kinds.length === 0) return;

  const { NxRunContext, inputVariables, refuseReplacedInputs, wantsBatchMode } = await import('./hooks-at-work.ts');
  const context = new NxRunContext(workspace, plan);
  refuseReplacedInputs(context, hook);
  try {
    Object.assign(process.env, await inputVariables(context, kinds));
    if (wantsBatchMode(context, hook.argv ?? [])) process.env.NX_BATCH_MODE = 'true';
  } catch {
    // The host's tasks must still run. Ours miss the cache, and report the cause.
  }
};
