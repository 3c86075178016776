import { writeFileSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join, relative } from 'node:path';
import { findProgram } from '../../../runtime/process/find-program.ts';
import { FIXED_LOCALE } from '../../../runtime/process/fixed-locale.ts';
import { toolchainHomes } from '../../../runtime/sandbox/private-view.ts';
import { isWithin } from '../../../repo/files/paths.ts';
import type { Environment, Workspace } from '../../../core/workspace.ts';
import { perWorkspace } from './per-workspace.ts';
import { pythonBehindShim, virtualEnvironmentOf } from './python.ts';

/** The folders of one document's run. All are inside `scratch`. */
export interface Places {
  scratch: string;
  /** Holds the scripts and FIFOs that run the examples. */
  control: string;
  /** Where the examples start. */
  work: string;
  home: string;
  temporary: string;
}

const BLOCKING_OUTPUT = 'blocking-output.cjs';

/** Node queues what it writes to a full pipe, and `process.exit` drops the queue. In a terminal nothing is lost. */
export function writeNodePreload(control: string): void {
  const source = 'for (const stream of [process.stdout, process.stderr]) stream._handle?.setBlocking?.(true);\n';
  writeFileSync(join(control, BLOCKING_OUTPUT), source);
}

/** The folders outside the repository where the examples find programs. */
export const hostPath = perWorkspace((workspace: Workspace, mayUsePython: boolean): string[] => {
  const { PATH = '/usr/bin:/bin' } = workspace.env;
  const own = [workspace.root, virtualEnvironmentOf(workspace) ?? workspace.root];
  const folders = PATH.split(delimiter).filter(
    (folder) => isAbsolute(folder) && !own.some((each) => isWithin(each, folder)),
  );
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
  { scratch, control, work, home, temporary }: Places,
  virtualEnvironment: string | undefined,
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
    NODE_OPTIONS: [
      `--require ${JSON.stringify(join(control, BLOCKING_OUTPUT))}`,
      ...(declared.includes('NODE_OPTIONS') ? [workspace.env.NODE_OPTIONS ?? ''] : []),
    ].join(' '),
  };
}
