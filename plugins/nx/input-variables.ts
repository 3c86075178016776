import { randomUUID } from 'node:crypto';
import type { Check } from '../../libs/core/check.ts';
import { memoised } from '../../libs/core/collections.ts';
import { digest } from '../../libs/core/digest.ts';
import { packageFile } from '../../libs/core/package-files.ts';
import { hostTargetNames } from '../../libs/engine/dependencies.ts';
import { filesDigest } from '../../libs/engine/input-digest.ts';
import { buildId, machineInputs, versionFiles } from '../../libs/engine/machine-inputs.ts';
import { withoutSandboxVariables } from '../../libs/runtime/sandbox/mode.ts';
import {
  ENVIRONMENT_VARIABLE,
  SCRIPT_VARIABLE,
  buildableInputs,
  environmentDigest,
  type BuiltFiles,
  type HookEnvironment,
} from './late-inputs.ts';
import { isCached } from './plan.ts';
import type { NxRunContext } from './run-context.ts';
import { unhashableFiles } from './unhashable-files.ts';
import { isUnreplayable } from './unreplayable.ts';
import { kindVariable, ownVariable, sharedVariable } from './variables.ts';

/** The values of the variables that the targets of these kinds list as inputs. */
export async function inputVariables(context: NxRunContext, kinds: string[]): Promise<Record<string, string>> {
  const { workspace, plan } = context;
  const checks = plan.checks.filter((check) => kinds.includes(check.kind) && isCached(plan, check));
  const sharedValueOf = sharedValues(context);
  const isUnhashable = unhashableFiles(context);
  const variables: Record<string, string> = Object.fromEntries(kinds.map((kind) => [kindVariable(kind), buildId()]));

  const sharing = new Map(checks.map((check) => [sharedVariable(check), check]));
  await Promise.all([...sharing].map(async ([name, check]) => (variables[name] = await sharedValueOf(check))));
  for (const check of checks) {
    const files = context.withoutOutputs(check, (check.inputs.files ?? []).filter(isUnhashable));
    if (files.length > 0) variables[ownVariable(check)] = filesDigest(workspace, files);
    const built = buildableInputs(workspace, check);
    if (!built || variables[built.variable]) continue;
    const outputs = context.host.tasksBehind(hostTargetNames(check)).flatMap((task) => task.outputs);
    const request: BuiltFiles = { ...built.inputs, outputs: [...new Set(outputs)].sort() };
    variables[built.variable] = JSON.stringify(request);
  }

  const names = [...new Set([...sharing.values()].flatMap(({ inputs }) => inputs.env ?? []))];
  const environment: HookEnvironment = { variables: names, digest: environmentDigest(names, workspace.env) };
  return {
    ...variables,
    [ENVIRONMENT_VARIABLE]: JSON.stringify(environment),
    [SCRIPT_VARIABLE]: packageFile('dist', 'nx-late-inputs.cjs'),
  };
}

/** The first word of a value covers what may change during the run, so that the executor can compare it afterwards. */
function sharedValues(context: NxRunContext): (check: Check) => Promise<string> {
  const { workspace, plan } = context;
  const values = new Map<string, Promise<string>>();
  let lockfiles: string | undefined;

  // Nx hashes all the tasks of a batch before it starts any, so a check's hash must cover the checks before it.
  const upstreamOf = async (before: Check): Promise<string[]> => [
    await valueOf(before),
    filesDigest(workspace, context.withoutOutputs(before, before.inputs.files ?? [])),
  ];

  const valueOf = (check: Check): Promise<string> =>
    memoised(values, sharedVariable(check), async () => {
      const { env = [], tools } = check.inputs;
      const matches = context.patternMatches(check);
      const changeable = context.changeableDigest(check, matches);
      const rest = [
        await machineInputs(workspace, check),
        tools && (lockfiles ??= filesDigest(workspace, versionFiles(workspace))),
        // Nx's own `env` input hashes an unset variable like an empty one.
        withoutSandboxVariables(env).map((name) => workspace.env[name]),
        check.after?.length && filesDigest(workspace, matches),
        await Promise.all(plan.checksBefore(check).map(upstreamOf)),
        check.writesInWorkingTree && isUnreplayable(workspace, changeable) && randomUUID(),
      ];
      return `${changeable} ${digest(JSON.stringify(rest))}`;
    });
  return valueOf;
}
