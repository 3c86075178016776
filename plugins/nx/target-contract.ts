import type { TargetConfiguration } from '@nx/devkit';
import type { Check } from '../../libs/core/check.ts';
import { VerigraphError } from '../../libs/core/error.ts';
import { projectName } from './names.ts';
import { nxInputs } from './nx-inputs.ts';
import type { Scene } from './scene.ts';

/** Why Nx cannot be trusted to order and cache this check, as the host's settings have left its target. */
export function breachOf(check: Check, target: TargetConfiguration, scene: Scene): VerigraphError | undefined {
  const hostTargets = check.inputs.dependsOn ?? [];
  const unknown = hostTargets.find((name) => !scene.resolveTarget(name).outputs);
  if (unknown) {
    return new VerigraphError(`${check.id} depends on "${unknown}", and Nx knows no such target.`, {
      advice: 'Write it as project:target. `nx show project NAME` lists the targets of a project.',
    });
  }
  const edges = (target.dependsOn ?? []).flatMap((edge) => (typeof edge === 'string' ? edge : (edge.projects ?? [])));
  const isOrdered = [...hostTargets, ...(check.after ?? []).map(projectName)].every((name) => edges.includes(name));
  if (isOrdered && (!target.cache || (!check.always && hashesAllInputs(check, target)))) return undefined;
  return replacedByDefaults(check, isOrdered ? 'inputs' : 'dependencies');
}

export function replacedByDefaults(check: Check, part: 'inputs' | 'dependencies'): VerigraphError {
  return new VerigraphError(`The targetDefaults replace the ${part} of ${check.id}.`, {
    file: 'nx.json',
    advice: 'Run `verigraph init`, which adds entries that shield our targets. If they are there, run `nx reset`.',
  });
}

export function hashesAllInputs(check: Check, { inputs = [] }: TargetConfiguration): boolean {
  const hashed = new Set(inputs.map((input) => JSON.stringify(input)));
  const wanted = new Set(nxInputs(check).map((input) => JSON.stringify(input)));
  // In Nx a negation beats every pattern.
  const isNarrowed = [...hashed].some((input) => input.includes('"!{workspaceRoot}') && !wanted.has(input));
  return !isNarrowed && [...wanted].every((input) => hashed.has(input));
}
