import type { Check } from '../core/check.ts';
import type { VerigraphError } from '../core/error.ts';
import type { Dependency } from '../core/kind.ts';

export interface ResolvedTarget extends Dependency {
  /** Why its outputs must not be used. */
  outdated?: VerigraphError;
}

/** The names of the host's targets that a check waits for, whether or not they exist. */
export function hostTargetNames({ inputs: { dependsOn = [], dependsOnIfPresent = [] } }: Check): string[] {
  return [...new Set([...dependsOn, ...dependsOnIfPresent])];
}

/** The check's dependencies, without the optional ones that do not exist. */
export function dependenciesOf<Target extends Dependency>(check: Check, resolve: (name: string) => Target): Target[] {
  return hostTargetNames(check)
    .map(resolve)
    .filter(({ target, outputs }) => outputs !== undefined || check.inputs.dependsOn?.includes(target));
}
