// Without the entries that `init` writes, the host's `targetDefaults` for a name such as `verify` reach our targets.
import type { NxJsonConfiguration, ProjectGraph, TargetConfiguration } from '@nx/devkit';
import { CHECK_EXECUTOR, VERIFY_EXECUTOR } from '../../libs/setup/executor-names.ts';
import type { NxInputs } from './nx-inputs.ts';

/** The defaults that may reach our targets with these names. */
export function reachingDefaults(
  { targetDefaults = {} }: NxJsonConfiguration,
  targets: readonly string[],
): TargetConfiguration[] {
  if (targetDefaults[CHECK_EXECUTOR] && targetDefaults[VERIFY_EXECUTOR]) return [];
  return Object.entries(targetDefaults)
    .filter(([key]) => targets.includes(key) || /[*?{[(]/.test(key))
    .flatMap(([, entries]) => (entries ?? []) as TargetConfiguration | TargetConfiguration[]);
}

/** The name, if this stands for one of the project's own named inputs, such as `default`. */
export function nameOfInput(input: NxInputs[number]): string | undefined {
  if (typeof input === 'string') return /^[\w-][\w:.-]*$/.test(input) ? input : undefined;
  return 'input' in input && !('projects' in input) && !('dependencies' in input) ? input.input : undefined;
}

/** A target as the host's defaults have left it, with the inputs that its project names written out. */
export function mergedTarget({ nodes }: ProjectGraph, project: string, name: string): TargetConfiguration | undefined {
  const { targets = {}, namedInputs = {} } = nodes[project]?.data ?? {};
  const target = targets[name];
  const inputs = target?.inputs?.flatMap((input) => namedInputs[nameOfInput(input) ?? ''] ?? [input]);
  return target && { ...target, inputs };
}
