import { readlinkSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { basename, delimiter, dirname, join, resolve } from 'node:path';
import { findProgram } from '../../process/find-program.ts';
import type { View } from '../../sandbox/bubblewrap.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { Places } from './environment.ts';
import { isWithin, realPath } from './real-paths.ts';

export interface Exposure {
  network: boolean;
  programFolders: readonly string[];
  /** The programs that need the rest of their installation. */
  interpreters: readonly string[];
  /** Folders of installed packages. */
  packages: readonly string[];
}

// Besides people's files, these hold sockets, which a read-only mount and a cut network leave usable.
const PRIVATE_FOLDERS = ['/home', '/root', '/tmp', '/var/tmp', '/run', '/mnt', '/media'];
const PARTS_OF_A_PREFIX = ['bin', 'lib', 'lib64', 'libexec', 'include', 'pyvenv.cfg'];
const MOST_LINKS = 10;

export function sandboxView(workspace: Workspace, places: Places, exposure: Exposure): View {
  const { scratch, control, work, virtualEnvironment } = places;
  const { network, programFolders, interpreters, packages } = exposure;
  const homes = [workspace.env.HOME, homedir()].flatMap((home) => realPath(home) ?? []);
  const secret = [...new Set([...homes, ...[workspace.root, tmpdir(), ...PRIVATE_FOLDERS].map(realPath)])].filter(
    (folder): folder is string => folder !== undefined && folder !== '/',
  );
  const revealsSecret = (path: string): boolean => secret.some((folder) => isWithin(realPath(path) ?? path, folder));
  const isHidden = (path: string): boolean => secret.some((folder) => isWithin(folder, path));

  const searchPath = [...(virtualEnvironment ? [join(virtualEnvironment, 'bin')] : []), ...programFolders];
  const prefixes = interpreters
    .flatMap((name) => linkChain(findProgram(name, searchPath.join(delimiter))))
    .map(dirname)
    .flatMap((folder) => {
      const prefix = dirname(folder);
      if (!['bin', 'shims'].includes(basename(folder))) return [folder];
      const isShared = revealsSecret(prefix) || ['.local', '.cargo'].includes(basename(prefix));
      return isShared ? PARTS_OF_A_PREFIX.map((part) => join(prefix, part)) : [prefix];
    });
  const wanted = [...searchPath, ...prefixes, ...packages, ...(virtualEnvironment ? [virtualEnvironment] : [])];
  const shown = [...wanted, ...(network ? ['/etc/resolv.conf'] : [])]
    .flatMap((path) => (realPath(path) ? [path, realPath(path) ?? path] : []))
    .filter((path) => isHidden(path) && !revealsSecret(path));
  const readOnly = outermost(shown, secret);
  return {
    cwd: work,
    network,
    hidden: secret,
    // The scripts and FIFOs stay out of the examples' reach, since they are also used from outside.
    readOnly: [...readOnly, control],
    writable: [{ source: scratch }],
  };
}

/** A program's path, and each path that its links lead through. */
function linkChain(program: string | undefined): string[] {
  const chain = program ? [program] : [];
  try {
    for (let path = program; path && chain.length < MOST_LINKS; chain.push(path)) {
      path = resolve(realPath(dirname(path)) ?? '/', readlinkSync(path));
    }
  } catch {
    // The last one is no link.
  }
  return chain;
}

/** Drops the paths that another one already shows. */
function outermost(paths: readonly string[], hidden: readonly string[]): string[] {
  const shows = (outer: string, path: string): boolean =>
    outer !== path && isWithin(outer, path) && !hidden.some((folder) => isWithin(outer, folder));
  return [...new Set(paths)].filter((path) => !paths.some((outer) => shows(outer, path)));
}
