import { basename, delimiter, dirname, isAbsolute, join, relative } from 'node:path';
import { findProgram } from '../../../runtime/process/find-program.ts';
import { FIXED_LOCALE } from '../../../runtime/process/fixed-locale.ts';
import { toolchainHomes } from '../../../runtime/sandbox/private-view.ts';
import { isWithin } from '../../../repo/files/paths.ts';
import type { Environment, Workspace } from '../../../core/workspace.ts';
import { perWorkspace } from './per-workspace.ts';
import { pythonBehindShim } from './python.ts';

export interface Places {
  scratch: string;
  control: string;
  work: string;
  home: string;
  temporary: string;
  virtualEnvironment?: string;
}

/** The folders outside the repository where the examples find programs. */
export const hostPath = perWorkspace((workspace: Workspace, mayUsePython: boolean): string[] => {
  const { PATH = '/usr/bin:/bin' } = workspace.env;
  const folders = PATH.split(delimiter).filter((folder) => isAbsolute(folder) && !isWithin(workspace.root, folder));
  const python = mayUsePython ? pythonBehindShim(workspace) : undefined;
  const ownNode = dirname(process.execPath);
  const nodeFolder = dirname(findProgram('node', PATH) ?? '');
  // A real interpreter takes the place of its version manager's shim.
  const resolved = folders.flatMap((folder) => {
    if (basename(folder) !== 'shims') return [folder];
    return [...(python ? [python] : []), ...(folder === nodeFolder ? [ownNode] : []), folder];
  });
  return [...new Set([...resolved, ownNode])];
});

/** A fixed minimum and the declared variables, so that an example prints the same on every machine. */
export function exampleEnvironment(
  workspace: Workspace,
  { scratch, control, work, home, temporary, virtualEnvironment }: Places,
  programFolders: readonly string[],
  declared: readonly string[],
): Environment {
  const ownFolders = (workspace.env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => isWithin(workspace.root, folder))
    .map((folder) => join(work, relative(workspace.root, folder)));
  const path = [
    join(scratch, 'node_modules/.bin'),
    ...(virtualEnvironment ? [join(virtualEnvironment, 'bin')] : []),
    ...ownFolders,
    ...programFolders,
  ];
  const passed = declared.flatMap((name) => (workspace.env[name] === undefined ? [] : [[name, workspace.env[name]]]));
  return {
    PATH: path.join(delimiter),
    HOME: home,
    TMPDIR: temporary,
    ...FIXED_LOCALE,
    TERM: 'dumb',
    SHELL: '/bin/sh',
    PYTHONPATH: control,
    PYTHONUNBUFFERED: '1',
    PYTHONDONTWRITEBYTECODE: '1',
    npm_config_update_notifier: 'false',
    ...toolchainHomes(workspace.env),
    ...(virtualEnvironment && { VIRTUAL_ENV: virtualEnvironment }),
    ...(Object.fromEntries(passed) as Environment),
  };
}
