import { existsSync, readdirSync, readlinkSync } from 'node:fs';
import { basename, delimiter, dirname, join, resolve } from 'node:path';
import { findProgram } from '../../../runtime/process/find-program.ts';
import { realPath } from '../../../repo/files/disk.ts';

const INTERPRETERS = 'bash node python3 ruby perl php go java deno bun'.split(' ');
const LIBRARIES = ['lib', 'lib64', 'libexec'];
// These prefixes also hold people's data and tokens.
const SHARED_PREFIXES = ['.local', '.cargo'];
const MOST_LINKS = 10;

/** Which folders the sandbox hides. */
export interface Secrets {
  hides(path: string): boolean;
  /** The path is a hidden folder, or holds one. */
  revealedBy(path: string): boolean;
}

/** What the programs on a search path need, besides their own folders, in order to start. */
export function programNeeds(searchPath: readonly string[], more: readonly string[], secrets: Secrets): string[] {
  const installationOf = (program: string): string[] => {
    const folder = dirname(program);
    const prefix = dirname(folder);
    if (!['bin', 'shims'].includes(basename(folder))) return [folder];
    const isShared = secrets.revealedBy(prefix) || SHARED_PREFIXES.includes(basename(prefix));
    return isShared ? [folder, ...LIBRARIES.map((name) => join(prefix, name))] : [prefix];
  };
  const interpreters = [...INTERPRETERS, ...more].map((name) => findProgram(name, searchPath.join(delimiter)));
  const privateFolders = searchPath.filter((folder) => secrets.hides(folder) && !secrets.revealedBy(dirname(folder)));
  // pipx and uv link a tool's command to a virtual environment of its own.
  const toolPythons = privateFolders
    .flatMap(linksIn)
    .map((command) => dirname(dirname(command)))
    .filter((prefix) => existsSync(join(prefix, 'pyvenv.cfg')))
    .map((prefix) => join(prefix, 'bin/python'));
  return [
    ...[...interpreters, ...toolPythons].flatMap(linkChain).flatMap(installationOf),
    ...privateFolders.flatMap((folder) => LIBRARIES.map((name) => join(dirname(folder), name))),
  ];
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
    // The last one is no link.
  }
  return chain;
}
