import { readdirSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import type { Workspace } from '../../../core/workspace.ts';
import { realPath } from '../../../repo/files/disk.ts';
import { isWithin } from '../../../repo/files/paths.ts';
import { perWorkspace } from './per-workspace.ts';

/** One `node_modules` folder. */
export interface Installation {
  /** Absolute and real. */
  path: string;
  /** Package names, commands as `.bin/name`, and whatever else the folder holds. */
  entries: string[];
  /** The packages that are links to the repository's own code, with their folders from the root. */
  linked: Map<string, string>;
}

/** The `node_modules` of a folder in the repository, if it has one. */
export const installationIn = perWorkspace((workspace: Workspace, folder: string): Installation | undefined => {
  const path = realPath(workspace.absolute(join(folder, 'node_modules')));
  // A committed link of that name must not open some other folder to the sandbox.
  if (!path || basename(path) !== 'node_modules' || !workspace.isFolder(path)) return undefined;
  const linked = new Map<string, string>();
  const entriesUnder = (prefix: string): string[] =>
    readdirSync(join(path, prefix), { withFileTypes: true }).flatMap((entry) => {
      const name = prefix + entry.name;
      if (entry.isDirectory() && (name === '.bin' || /^@[^/]+$/.test(name))) return entriesUnder(`${name}/`);
      const own = entry.isSymbolicLink() && prefix !== '.bin/' ? ownCodeAt(workspace, join(path, name)) : undefined;
      if (own) linked.set(name, own);
      return [name];
    });
  return { path, entries: entriesUnder(''), linked };
});

/** Where an absolute path leads, from the root, if that is the repository's own code and not an installed package. */
export function ownCodeAt(workspace: Workspace, path: string): string | undefined {
  const [root, target] = [realPath(workspace.root) ?? workspace.root, realPath(path)];
  const own = target && isWithin(root, target) ? relative(root, target) || '.' : undefined;
  return own?.split('/').includes('node_modules') ? undefined : own;
}
