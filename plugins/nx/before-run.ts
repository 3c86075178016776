import type { PreTasksExecution } from '@nx/devkit';
import { randomUUID } from 'node:crypto';
import type { Check } from '../../libs/core/check.ts';
import type { Workspace } from '../../libs/core/workspace.ts';
import { FolderWorkspace } from '../../libs/repo/files/folder-workspace.ts';
import { refuseBlindAffected } from './blind-affected.ts';
import { Facts } from './facts.ts';
import { planOfGraph } from './plan.ts';
import { sceneOf } from './scene.ts';
import { STARTED_VARIABLE, ownVariable, sharedVariable } from './variables.ts';

export const preTasksExecution: PreTasksExecution = async (options, context) => {
  // Nx passes on only what is assigned to `process.env` here.
  process.env[STARTED_VARIABLE] = String(Date.now());
  const workspace = new FolderWorkspace(context.workspaceRoot);
  const plan = await planOfGraph(workspace, options);
  await refuseBlindAffected(plan, context);
  const { checks } = plan;
  // The host's tasks must still run. Ours miss the cache, and meet the cause themselves.
  const unknown = (): [string, string][] => checks.map((check) => [sharedVariable(check), randomUUID()]);
  Object.assign(process.env, Object.fromEntries(await variablesOf(workspace, checks).catch(unknown)));
};

async function variablesOf(workspace: Workspace, checks: readonly Check[]): Promise<[string, string][]> {
  const facts = new Facts(await sceneOf(workspace, checks));
  const cached = checks.filter((check) => !check.always);
  const sharing = new Map(cached.map((check) => [sharedVariable(check), check]));
  const own = cached.flatMap((check): [string, string][] => {
    const value = facts.own(check);
    return value === undefined ? [] : [[ownVariable(check), value]];
  });
  const shared = [...sharing].map(async ([name, check]): Promise<[string, string]> => [
    name,
    await facts.shared(check),
  ]);
  return [...own, ...(await Promise.all(shared))];
}
