// The pre-run hook ends before any task starts, so it cannot hash what the host's builds write. Nx runs a `runtime`
// input only when a task's dependencies have ended. That input starts `late-inputs-main.ts` with the name of a
// variable, in which the hook has put what to hash.
import { delimiter } from 'node:path';
import type { Check, Inputs } from '../../libs/core/check.ts';
import { digest } from '../../libs/core/digest.ts';
import type { Environment, Workspace } from '../../libs/core/workspace.ts';
import { hostTargetNames } from '../../libs/engine/dependencies.ts';
import { BASELINE_FOLDER } from '../../libs/repo/files/paths.ts';
import { variableFor } from './variables.ts';

/** The script's address differs between machines, so it is in a variable and not in the hashed command. */
export const SCRIPT_VARIABLE = 'VERIGRAPH_LATE_INPUTS';
export const ENVIRONMENT_VARIABLE = 'VERIGRAPH_INPUT_ENVIRONMENT';

/** Nx hashes the content of `outputs`, but not their modes. A build may also write inputs that it does not declare. */
export interface BuiltFiles extends Pick<Inputs, 'files' | 'diskGlobs'> {
  outputs: string[];
}

/** What the hook saw. In a daemon that has outlived a change of environment, that is not what the tasks will see. */
export interface HookEnvironment {
  variables: string[];
  digest: string;
}

export function lateInput(variable: string): { runtime: string } {
  return { runtime: `node -e "require(process.env.${SCRIPT_VARIABLE})" ${variable}` };
}

/** The inputs that a check's builds may write, and the variable that describes them. Nothing without such builds. */
export function buildableInputs(
  workspace: Workspace,
  check: Check,
): { variable: string; inputs: Omit<BuiltFiles, 'outputs'> } | undefined {
  const targets = hostTargetNames(check);
  if (targets.length === 0) return undefined;
  const { files = [], diskGlobs } = check.inputs;
  const unlisted = files.filter((path) => !path.startsWith(BASELINE_FOLDER) && !workspace.files.includes(path));
  const inputs = { files: unlisted, diskGlobs };
  return { variable: variableFor(JSON.stringify([targets, inputs])), inputs };
}

export function environmentDigest(variables: readonly string[], env: Environment): string {
  const path = env.PATH?.split(delimiter).filter((folder) => !folder.includes('node_modules'));
  return digest(JSON.stringify([path, variables.map((name) => env[name])]));
}
