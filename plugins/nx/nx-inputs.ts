import type { TargetConfiguration } from '@nx/devkit';
import type { Check } from '../../libs/core/check.ts';
import { memoised } from '../../libs/core/collections.ts';
import type { Workspace } from '../../libs/core/workspace.ts';
import { hostTargetNames } from '../../libs/engine/dependencies.ts';
import { VERSION_FILES_GLOB } from '../../libs/engine/machine-inputs.ts';
import { matcher } from '../../libs/repo/files/matcher.ts';
import { leavesRoot } from '../../libs/repo/files/paths.ts';
import { splitNegations, withContents } from '../../libs/repo/files/patterns.ts';
import { withoutSandboxVariables } from '../../libs/runtime/sandbox/mode.ts';
import { ENVIRONMENT_VARIABLE, buildableInputs, lateInput } from './late-inputs.ts';
import { linkTargetsIn } from './link-targets.ts';
import { asFileOrFolder, escapeGlob, forEarlyNx } from './nx-patterns.ts';
import type { NxPlan } from './plan.ts';
import { kindVariable, ownVariable, sharedVariable } from './variables.ts';

export type NxInputs = NonNullable<TargetConfiguration['inputs']>;

export interface InputContext {
  workspace: Workspace;
  isEarlyNx: boolean;
  linkTargetsOf(inputs: Check['inputs']): string[];
}

/** A lockfile that exists is listed by name. This also selects a check when one of the usual ones was deleted. */
const DELETED_LOCKFILES = '**/*{.lock,-lock.json,-lock.yaml}';

const contexts = new WeakMap<NxPlan, InputContext>();

export function inputContext(workspace: Workspace, plan: NxPlan): InputContext {
  return memoised(contexts, plan, () => ({
    workspace,
    isEarlyNx: plan.isEarlyNx,
    linkTargetsOf: linkTargetsIn(workspace),
  }));
}

export function hasDependencies(check: Check): boolean {
  return (check.after ?? []).length > 0 || hostTargetNames(check).length > 0;
}

export function nxInputs(check: Check, context: InputContext): NxInputs {
  const { env = [], tools } = check.inputs;
  const built = buildableInputs(context.workspace, check);
  const variables = [kindVariable(check.kind), sharedVariable(check), ownVariable(check)];
  // Early Nx would hash an earlier check's result before their batch has written it. A variable covers that check.
  const hashesOutputs = context.isEarlyNx ? built !== undefined : hasDependencies(check);
  return [
    ...fileInputs(check, context),
    ...(hashesOutputs ? [{ dependentTasksOutputFiles: '**/*', transitive: true }] : []),
    ...(built ? [lateInput(built.variable)] : []),
    ...(context.isEarlyNx && (tools || env.length > 0) ? [lateInput(ENVIRONMENT_VARIABLE)] : []),
    ...[...withoutSandboxVariables(env), ...variables].map((name) => ({ env: name })),
    // Without this, Nx hashes every package in the lockfile. The checks that run commands hash the lockfiles whole.
    { externalDependencies: [] },
  ];
}

/**
 * Nx hashes the exact files. The patterns are listed for `nx affected` alone: the cache does not rely on Nx reading
 * them as we do, because a variable holds their digest.
 */
function fileInputs({ inputs }: Check, { workspace, isEarlyNx, linkTargetsOf }: InputContext): NxInputs {
  const { files = [], globs = [], exclude = [], diskGlobs = [], tools } = inputs;
  const disk = splitNegations(diskGlobs);
  const linked = linkTargetsOf(inputs).filter((path) => !leavesRoot(path));
  const lockfiles = tools ? workspace.match([VERSION_FILES_GLOB]) : [];
  const patterns = [
    ...globs,
    ...[...disk.include, ...linked].flatMap(asFileOrFolder),
    ...[...lockfiles, ...(isEarlyNx ? files : [])].map(escapeGlob),
    ...(tools && !isEarlyNx ? [DELETED_LOCKFILES] : []),
  ];
  // In Nx a negation beats every pattern, so one that would hide a file that we do read is left out.
  let read = [...linked, ...lockfiles, ...(isEarlyNx ? files : [])];
  if (globs.length > 0 && diskGlobs.length > 0) {
    const onDisk = workspace.match(withContents(disk.include), withContents(disk.exclude));
    read = [...read, ...workspace.match(globs, exclude), ...onDisk];
  }
  const negations = [...exclude, ...disk.exclude.flatMap(asFileOrFolder)].filter((it) => !read.some(matcher([it])));
  const spell = (list: string[]): string[] => [...new Set(isEarlyNx ? list.flatMap(forEarlyNx) : list)];
  return [
    ...(isEarlyNx
      ? []
      : files.map((path) => ({ fileset: `{workspaceRoot}/${escapeGlob(path)}`, includeIgnored: true }))),
    ...spell(patterns).map((pattern) => `{workspaceRoot}/${pattern}`),
    ...spell(negations).map((pattern) => `!{workspaceRoot}/${pattern}`),
  ];
}
