import { existsSync, readdirSync, readlinkSync } from 'node:fs';
import { basename, delimiter, dirname, join, resolve } from 'node:path';
import { realPath } from '../../repo/files/disk.ts';
import { findProgram } from '../process/find-program.ts';

const INTERPRETERS = 'bash node python3 ruby perl php go java deno bun'.split(' ');
/** What a program may need from beside its `bin` folder. */
const BESIDE_BIN = ['lib', 'lib64', 'libexec', 'pyvenv.cfg'];
const MOST_LINKS = 10;

/** Questions about the folders that the sandbox hides. */
export interface HiddenFolders {
  contain(path: string): boolean;
  /** Showing this path would show a whole hidden folder. */
  areRevealedBy(path: string): boolean;
}

/** What the programs on a search path need, besides their own folders, in order to start. */
export function programNeeds(searchPath: readonly string[], more: readonly string[], hidden: HiddenFolders): string[] {
  const installationOf = (program: string): string[] => {
    const folder = dirname(program);
    const prefix = dirname(folder);
    if (!['bin', 'shims'].includes(basename(folder))) return [folder];
    // Folders such as ~/.cargo, ~/.local and ~/.docker hold people's tokens next to `bin`.
    const holdsSettings = basename(folder) === 'bin' && basename(prefix).startsWith('.');
    return holdsSettings || hidden.areRevealedBy(prefix) ? [folder, ...besideBin(folder)] : [prefix];
  };
  const interpreters = [...INTERPRETERS, ...more].map((name) => findProgram(name, searchPath.join(delimiter)));
  const privateFolders = searchPath.filter(
    (folder) => hidden.contain(folder) && !hidden.areRevealedBy(dirname(folder)),
  );
  // pipx and uv link a tool's command to a virtual environment of its own.
  const toolPythons = privateFolders
    .flatMap(linksIn)
    .map((command) => dirname(dirname(command)))
    .filter((prefix) => existsSync(join(prefix, 'pyvenv.cfg')))
    .map((prefix) => join(prefix, 'bin/python'));
  return [
    ...[...interpreters, ...toolPythons].flatMap(linkChain).flatMap(installationOf),
    ...privateFolders.flatMap(besideBin),
  ];
}

function besideBin(folder: string): string[] {
  return BESIDE_BIN.map((name) => join(dirname(folder), name));
}

function linksIn(folder: string): string[] {
  try {
    const links = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isSymbolicLink());
    return links.flatMap(({ name }) => realPath(join(folder, name)) ?? []);
  } catch {
    return [];
  }
}

/** A program's path, and each path that its links lead through. */
function linkChain(program: string | undefined): string[] {
  const chain = program ? [program] : [];
  try {
    for (let path = program; path && chain.length < MOST_LINKS; chain.push(path)) {
      path = resolve(realPath(dirname(path)) ?? '/', readlinkSync(path));
    }
  } catch {
    // The last path is not a link.
  }
  return chain;
}
