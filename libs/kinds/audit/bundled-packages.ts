import { readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { VerigraphError } from '../../core/error.ts';
import { isFolder } from '../../repo/files/disk.ts';
import { unscanned, type Hit } from './hit.ts';
import { MANIFEST, readManifest, type Manifest } from './manifest.ts';

export interface BundledPackages {
  /** The folders, from the package's own, of the dependencies that ship inside it. */
  folders: string[];
  /** Code in `node_modules` that ships with the package, or may, and will not be read. */
  gaps: Hit[];
}

/** Tells what ships in the package's `node_modules` from what a package manager installed there. */
export function bundledPackages(root: string, manifest: Manifest): BundledPackages {
  const bundled = withDependencies(root, manifest.bundled);
  const installed = withDependencies(root, [...manifest.dependencies, ...manifest.devDependencies]);
  const absent = manifest.bundled.filter((name) => !bundled.has(`node_modules/${name}`));
  const undeclared = topLevelEntries(root).filter((path) => !bundled.has(path) && !installed.has(path));
  return {
    folders: [...bundled].sort(),
    gaps: [
      ...absent.map((name) => unscanned(MANIFEST, `The bundled dependency ${name} is not in node_modules.`)),
      ...undeclared.map((path) =>
        unscanned(path, 'No dependency explains this code, so it may ship with the package.'),
      ),
    ],
  };
}

/** Nothing for a folder whose package.json is absent or cannot be read. */
export function manifestIn(root: string, folder: string): Manifest | undefined {
  try {
    return readManifest(join(root, folder));
  } catch (error) {
    if (error instanceof VerigraphError) return undefined;
    throw error;
  }
}

/** The folders of the named packages, and of every package that those need, found as Node finds them. */
function withDependencies(root: string, names: readonly string[]): Set<string> {
  const found = new Set<string>();
  const add = (name: string, from: string): void => {
    if (name.split('/').includes('..')) return;
    const folder = posix.join(from, 'node_modules', name);
    if (!isFolder(join(root, folder))) return from === '.' ? undefined : add(name, posix.dirname(from));
    if (found.has(folder)) return;
    found.add(folder);
    for (const next of manifestIn(root, folder)?.dependencies ?? []) add(next, folder);
  };
  for (const name of names) add(name, '.');
  return found;
}

/** Names that start with a dot are the package manager's own. */
function topLevelEntries(root: string, folder = 'node_modules'): string[] {
  if (!isFolder(join(root, folder))) return [];
  return readdirSync(join(root, folder))
    .filter((name) => !name.startsWith('.'))
    .sort()
    .flatMap((name) => (name.startsWith('@') ? topLevelEntries(root, `${folder}/${name}`) : `${folder}/${name}`));
}
