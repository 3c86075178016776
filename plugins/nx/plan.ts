import { brokenCheck, discover, type Plan } from '../../libs/engine/discover.ts';
import { KINDS } from '../../libs/engine/registry.ts';
import { CONFIG_FILE } from '../../libs/repo/files/paths.ts';
import type { Workspace } from '../../libs/core/workspace.ts';
import { targetNames, type TargetNames } from './names.ts';

export interface NxPlan extends Plan {
  targetName: TargetNames;
}

const latest = new Map<string, NxPlan>();

/** Never throws: a bad configuration fails our targets, and leaves the host's graph and tasks alone. */
export async function makePlan(workspace: Workspace, pluginOptions: unknown): Promise<NxPlan> {
  let targetName: TargetNames = (kind) => kind;
  let plan: Plan = { checks: [], notApplicable: [], notes: [] };
  try {
    targetName = targetNames(pluginOptions);
    if (workspace.isFile(CONFIG_FILE)) plan = await discover(workspace);
  } catch (error) {
    plan.checks = KINDS.map((kind) => brokenCheck(kind.name, error));
  }
  const made = { ...plan, targetName };
  latest.set(workspace.root, made);
  return made;
}

/** The plan that the graph was built from, where this process built it. */
export async function planOfGraph(workspace: Workspace, pluginOptions: unknown): Promise<NxPlan> {
  return latest.get(workspace.root) ?? makePlan(workspace, pluginOptions);
}
