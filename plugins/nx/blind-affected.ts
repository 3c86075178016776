import type { PreTasksExecutionContext } from '@nx/devkit';
import { isAskedFor } from './asked-for.ts';
import { mergedTarget, reachingDefaults } from './host-defaults.ts';
import { VERIFY, allTargetNames, projectName } from './names.ts';
import type { NxPlan } from './plan.ts';
import { hashesAllInputs, replacedByDefaults } from './target-contract.ts';

/** `nx affected` never selects a target that lost its inputs, so no task of ours would be there to complain. */
export async function refuseBlindAffected(
  { checks, targetName }: NxPlan,
  { argv, nxJsonConfiguration }: PreTasksExecutionContext,
): Promise<void> {
  if (!argv.includes('affected')) return;
  const asked = allTargetNames(targetName).filter((name) => isAskedFor(name, argv));
  if (asked.length === 0 || !reachingDefaults(nxJsonConfiguration, asked).some(({ inputs }) => inputs)) return;
  const graph = (await import('nx/src/devkit-exports')).readCachedProjectGraph();
  for (const check of checks) {
    const names = [check.kind, VERIFY].map(targetName).filter((name) => asked.includes(name));
    const targets = names.flatMap((name) => mergedTarget(graph, projectName(check.id), name) ?? []);
    if (targets.every((target) => hashesAllInputs(check, target))) continue;
    const { message, place } = replacedByDefaults(check, 'inputs');
    throw new Error(`nx.json: ${message} So nx affected would never run it. ${place.advice}`);
  }
}
