import type { TargetConfiguration } from '@nx/devkit';
import type { Check } from '../../libs/core/check.ts';
import { withoutSandboxVariables } from '../../libs/runtime/sandbox/mode.ts';
import { splitNegations } from '../../libs/repo/files/patterns.ts';
import { ownVariable, sharedVariable } from './variables.ts';

export type NxInputs = NonNullable<TargetConfiguration['inputs']>;

export function hasDependencies({ inputs, after = [] }: Check): boolean {
  return after.length > 0 || (inputs.dependsOn ?? []).length > 0;
}

/**
 * Patterns are listed for `nx affected`. The cache does not rest on Nx reading them as we do: a variable holds their
 * digest. With no `externalDependencies`, Nx also hashes every package in the lockfile.
 */
export function nxInputs(check: Check): NxInputs {
  const { files = [], globs = [], exclude = [], diskGlobs = [], env = [] } = check.inputs;
  const disk = splitNegations(diskGlobs);
  const onDisk = disk.include.flatMap(asFileOrFolder);
  const notOnDisk = disk.exclude.flatMap(asFileOrFolder);
  // In Nx a negation beats every pattern, so one list's negations must not meet the other's patterns.
  const negations = onDisk.length === 0 ? exclude : globs.length === 0 ? notOnDisk : [];
  const isDeferred = hasDependencies(check);
  return [
    ...files.map((path) => fromDisk(escapeGlob(path))),
    ...[...globs, ...onDisk].map((pattern) => `{workspaceRoot}/${pattern}`),
    ...negations.map((pattern) => `!{workspaceRoot}/${pattern}`),
    // The variables are set before any task runs, so what a dependency writes is Nx's to hash.
    ...(isDeferred ? [...onDisk.map(fromDisk), { dependentTasksOutputFiles: '**/*', transitive: true }] : []),
    ...[...withoutSandboxVariables(env), sharedVariable(check), ownVariable(check)].map((name) => ({ env: name })),
  ];
}

function fromDisk(pattern: string): NxInputs[number] {
  return { fileset: `{workspaceRoot}/${pattern}`, includeIgnored: true };
}

/** An entry may be a pattern, a folder, or a path that only looks like a pattern. */
function asFileOrFolder(entry: string): string[] {
  const path = entry.replace(/^(?:\.\/)+/, '').replace(/\/$/, '');
  if (path === '.' || path === '') return ['**/*'];
  const readings = new Set([path, /[*?]/.test(path) ? path : escapeGlob(path)]);
  return [...readings].flatMap((reading) => (reading.includes('*') ? [reading] : [reading, `${reading}/**/*`]));
}

function escapeGlob(path: string): string {
  return path.replace(/[\\*?[\]{}()!+@,|]/g, '\\$&');
}
