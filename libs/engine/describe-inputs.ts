import type { Check } from '../core/check.ts';
import { today } from '../core/date.ts';
import { digest } from '../core/digest.ts';
import { VerigraphError } from '../core/error.ts';
import { nearMiss } from '../core/near-miss.ts';
import { packageVersion } from '../core/package-files.ts';
import { isSecretName, maskSecrets } from '../core/secrets.ts';
import type { Workspace } from '../core/workspace.ts';
import { withoutSandboxVariables } from '../runtime/sandbox/mode.ts';
import { installedVersion } from '../setup/installed.ts';
import { resolveWithoutNx } from './builds/without-nx.ts';
import { dependenciesOf } from './dependencies.ts';
import { discover, isBroken } from './discover.ts';
import { fileState, inputFiles, settingsDigest } from './input-digest.ts';
import { buildId, machineInputs, versionFiles } from './machine-inputs.ts';

/** One part of a check's hash. The same parts on two machines give the same hash. */
export interface HashedInput {
  /** Such as `platform`, `program bash`, `variable REGION` or `file README.md`. */
  name: string;
  value: string;
}

const SHOWN_DIGITS = 16;

/** What the hash of a check is made of, with no secret and no absolute path. */
export async function describeInputs(workspace: Workspace, name: string): Promise<HashedInput[]> {
  const { checks } = await discover(workspace);
  const check = checkNamed(checks, name);
  const { env = [], tools, date } = check.inputs;
  const targets = dependenciesOf(check, (target) => resolveWithoutNx(workspace, target, false));
  const files = (label: string, paths: readonly string[]): [string, string][] =>
    paths.map((path) => [`${label} ${path}`, fileState(workspace, path)]);
  const parts: [string, string | undefined][] = [
    ['check', check.id],
    ['cached', check.always || check.uncached ? 'never' : undefined],
    ['verigraph', `${packageVersion()} ${buildId()}`],
    ['Nx', installedVersion(workspace, 'nx')],
    ...Object.entries(await machineInputs(workspace, check)),
    ['date', date ? today() : undefined],
    ...withoutSandboxVariables(env).map((it): [string, string] => [`variable ${it}`, variableState(workspace, it)]),
    ['settings', settingsDigest(check)],
    // Nx adds these to the hash of every task.
    ...files(
      'file',
      ['nx.json', '.gitignore', '.nxignore'].filter((path) => workspace.isFile(path)),
    ),
    ...files('file', inputFiles(workspace, check.inputs)),
    ...files('lockfile', tools ? versionFiles(workspace) : []),
    ...targets.flatMap(({ target, outputs = [] }): [string, string][] => [
      ['depends on', target],
      ...files('built file', workspace.matchOnDisk(outputs)),
    ]),
    ...(check.after ?? []).map((id): [string, string] => ['comes after', id]),
  ];
  return parts.flatMap(([part, value]) => (value === undefined ? [] : { name: part, value: shown(workspace, value) }));
}

function shown({ env }: Workspace, value: string): string {
  const shortened = value.replace(/\b[\da-f]{32,}\b/g, (digits) => digits.slice(0, SHOWN_DIGITS));
  return maskSecrets(shortened, env).replace(/\s+/g, ' ');
}

/** Even the digest of a secret is left out, since a short password can be found from it. */
function variableState({ env }: Workspace, name: string): string {
  const value = env[name];
  if (!value) return value === undefined ? 'unset' : 'empty';
  return isSecretName(name) || maskSecrets(value, env) !== value ? 'set, and secret' : digest(value);
}

/** Takes a check's id, the name of its Nx project, or the file that it examines. */
function checkNamed(checks: readonly Check[], name: string): Check {
  const check = checks.find(({ id, file }) => [id, `verigraph:${id}`, file].includes(name));
  const broken = checks.filter(isBroken).find(({ kind }) => name.includes(`${kind}:`))?.broken;
  if (broken) throw new VerigraphError(broken.message, broken);
  if (check) return check;
  const ids = checks.map(({ id }) => id);
  const close = nearMiss(name, ids);
  throw new VerigraphError(`There is no check called "${name}".`, {
    advice: close ? `Did you mean "${close}"?` : `Give a check's id, such as ${ids.at(0)} or ${ids.at(-1)}.`,
  });
}
