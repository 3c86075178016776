import type { Check } from '../../libs/core/check.ts';
import { VerigraphError } from '../../libs/core/error.ts';
import type { Workspace } from '../../libs/core/workspace.ts';
import { brokenCheck, discover, type Plan } from '../../libs/engine/discover.ts';
import { KINDS } from '../../libs/engine/registry.ts';
import { CONFIG_FILE } from '../../libs/repo/files/paths.ts';
import { nxIsOlderThan, outdatedNx } from '../../libs/setup/installed.ts';
import { targetNames, type TargetNames } from './names.ts';

export interface NxPlan extends Plan {
  targetName: TargetNames;
  /** Nx before 23.3 cannot hash ignored files, misreads some patterns, and keeps its daemon's first environment. */
  isEarlyNx: boolean;
  /** The checks that this one comes after. */
  checksBefore(check: Check): Check[];
}

const latest = new Map<string, NxPlan>();

/** Never throws: a bad configuration fails our targets, and leaves the host's graph and tasks alone. */
export async function makePlan(workspace: Workspace, pluginOptions: unknown, kinds?: string[]): Promise<NxPlan> {
  let targetName: TargetNames = (kind) => kind;
  let plan: Plan = { checks: [], notApplicable: [], notes: [] };
  try {
    targetName = targetNames(pluginOptions);
    requireSetUp(workspace);
    plan = await discover(workspace, kinds);
  } catch (error) {
    plan.checks = KINDS.map((kind) => brokenCheck(kind.name, error));
  }
  const byId = new Map(plan.checks.map((check) => [check.id, check]));
  const made: NxPlan = {
    ...plan,
    targetName,
    isEarlyNx: nxIsOlderThan(workspace, 23, 3),
    checksBefore: ({ after = [] }) => after.flatMap((id) => byId.get(id) ?? []),
  };
  if (!kinds) latest.set(workspace.root, made);
  return made;
}

/** The plan that the graph was built from, where this process built it. */
export async function planOfGraph(workspace: Workspace, pluginOptions: unknown): Promise<NxPlan> {
  return latest.get(workspace.root) ?? makePlan(workspace, pluginOptions);
}

/** A check that reads the outputs of an uncached one is not cached either, since it inherits the undeclared inputs. */
export function isCached(plan: NxPlan, check: Check): boolean {
  return !check.always && !check.uncached && plan.checksBefore(check).every((before) => isCached(plan, before));
}

function requireSetUp(workspace: Workspace): void {
  const outdated = outdatedNx(workspace);
  if (outdated) throw new VerigraphError(outdated, { advice: 'Upgrade Nx, or run `verigraph verify` without it.' });
  if (workspace.has(CONFIG_FILE)) return;
  throw new VerigraphError(`The verigraph plugin is registered, but there is no ${CONFIG_FILE} beside nx.json.`, {
    file: CONFIG_FILE,
    advice: 'Restore the file, or run `verigraph init`. To stop using verigraph, remove it from "plugins" in nx.json.',
  });
}
