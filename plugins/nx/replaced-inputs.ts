import type { PreTasksExecutionContext } from '@nx/devkit';
import { isAffectedRun, isAskedFor } from './command-line.ts';
import { mergedTarget, reachingDefaults } from './host-defaults.ts';
import { VERIFY, allTargetNames, projectName } from './names.ts';
import type { NxRunContext } from './run-context.ts';
import { hashesAllInputs, replacedByDefaults } from './target-contract.ts';

/** `nx affected` never selects a target that lost its inputs, so no task of ours would be there to complain. */
export function refuseReplacedInputs(
  context: NxRunContext,
  { argv = [], nxJsonConfiguration }: PreTasksExecutionContext,
): void {
  if (!isAffectedRun(argv)) return;
  const { checks, targetName } = context.plan;
  const asked = allTargetNames(targetName).filter((name) => isAskedFor(name, argv));
  if (asked.length === 0 || !reachingDefaults(nxJsonConfiguration, asked).some(({ inputs }) => inputs)) return;
  for (const check of checks) {
    const names = [check.kind, VERIFY].map(targetName).filter((name) => asked.includes(name));
    const targets = names.flatMap((name) => mergedTarget(context.host.graph, projectName(check.id), name) ?? []);
    if (targets.every((target) => hashesAllInputs(context, check, target))) continue;
    const { message, place } = replacedByDefaults(check, 'inputs');
    throw new Error(`nx.json: ${message} So nx affected would never run it. ${place.advice}`);
  }
}
