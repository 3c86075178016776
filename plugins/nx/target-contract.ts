import type { TargetConfiguration } from '@nx/devkit';
import type { Check } from '../../libs/core/check.ts';
import { VerigraphError } from '../../libs/core/error.ts';
import { hostTargetNames } from '../../libs/engine/dependencies.ts';
import { targetPattern } from '../../libs/repo/projects/target-names.ts';
import { projectName } from './names.ts';
import { inputContext, nxInputs } from './nx-inputs.ts';
import { isCached } from './plan.ts';
import type { NxRunContext } from './run-context.ts';
import { ownVariable } from './variables.ts';

/** Why Nx cannot be trusted to order and cache this check, given what the host's settings made of its target. */
export function targetProblem(
  context: NxRunContext,
  check: Check,
  target: TargetConfiguration,
): VerigraphError | undefined {
  const unknown = check.inputs.dependsOn?.find((name) => !context.host.resolveTarget(name).outputs);
  if (unknown) {
    return new VerigraphError(`${check.id} depends on "${unknown}", and Nx knows no such target.`, {
      advice: 'Write it as project:target. `nx show project NAME` lists the targets of a project.',
    });
  }
  // Nx 22 may have replaced an edge's pattern by the projects that it matches, so a pattern is known by its target.
  const edges = (target.dependsOn ?? []).flatMap((edge) =>
    typeof edge === 'string' ? edge : edge.projects ? [edge.projects, edge.target].flat() : [],
  );
  const hostEdges = hostTargetNames(check).map((name) => targetPattern(name)?.target ?? name);
  const isOrdered = [...hostEdges, ...(check.after ?? []).map(projectName)].every((name) => edges.includes(name));
  if (!isOrdered) return replacedByDefaults(check, 'dependencies');
  const isSafe = !target.cache || (isCached(context.plan, check) && hashesAllInputs(context, check, target));
  return isSafe ? undefined : replacedByDefaults(check, 'inputs');
}

export function replacedByDefaults(check: Check, part: 'inputs' | 'dependencies'): VerigraphError {
  return new VerigraphError(`The targetDefaults replace the ${part} of ${check.id}.`, {
    file: 'nx.json',
    advice: 'Run `verigraph init`, which adds entries that shield our targets. If they are there, run `nx reset`.',
  });
}

export function hashesAllInputs(
  { workspace, plan }: NxRunContext,
  check: Check,
  { inputs = [] }: TargetConfiguration,
): boolean {
  const hashed = inputs.map((input) => JSON.stringify(input));
  const wanted = nxInputs(check, inputContext(workspace, plan)).map((input) => JSON.stringify(input));
  // In Nx a negation beats every pattern.
  const isNarrowed = hashed.some((input) => input.includes('"!{workspaceRoot}') && !wanted.includes(input));
  // Defaults replace the whole list. Its variables show that it is ours, even if a build has since added a file.
  return !isNarrowed && hashed.includes(JSON.stringify({ env: ownVariable(check) }));
}
