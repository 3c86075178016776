import { existsSync, mkdirSync, readdirSync, readlinkSync, symlinkSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { realPath } from '../../../repo/files/disk.ts';
import { isWithin } from '../../../repo/files/paths.ts';
import type { Workspace } from '../../../core/workspace.ts';
import { perWorkspace } from './per-workspace.ts';

/** One `node_modules` folder. */
export interface Installation {
  /** Absolute and real. */
  path: string;
  /** Package names, and what else the folder holds. A scope is one entry unless it holds repository code. */
  entries: string[];
  /** The packages that are links to repository code, with their folders from the root. */
  linked: Map<string, string>;
}

/** The `node_modules` of a folder in the repository, if it has one. */
export const installationIn = perWorkspace((workspace: Workspace, folder: string): Installation | undefined => {
  const path = realPath(workspace.absolute(join(folder, 'node_modules')));
  // A committed link of that name must not open some other folder to the sandbox.
  if (!path || basename(path) !== 'node_modules' || !workspace.isFolder(path)) return undefined;
  const linked = new Map<string, string>();
  return { path, entries: scan(realPath(workspace.root) ?? workspace.root, path, '', linked), linked };
});

/** Makes the packages importable from `at`, with links to repository code leading to the copies under `work`. */
export function mirror({ path, entries, linked }: Installation, at: string, work: string): void {
  if (existsSync(at)) return;
  if (linked.size === 0) return symlinkSync(path, at);
  mkdirSync(at);
  for (const entry of entries) {
    if (entry.includes('/')) mkdirSync(dirname(join(at, entry)), { recursive: true });
    const folder = linked.get(entry);
    symlinkSync(folder === undefined ? targetOf(path, entry) : join(work, folder), join(at, entry));
  }
}

/** The linked package that a name in an error message stands for: by its own name, or by that of its command. */
export function linkedPackageNamed({ path, linked }: Installation, word: string): [string, string] | undefined {
  const target = targetOf(path, `.bin/${word}`);
  const named = target.startsWith('../') ? target : word;
  return [...linked].find(([name]) => `/${named}/`.includes(`/${name}/`));
}

/** A command's link is relative, and so follows its package into the mirror. */
function targetOf(path: string, entry: string): string {
  const source = join(path, entry);
  if (!entry.startsWith('.bin/')) return source;
  try {
    const target = readlinkSync(source);
    return isWithin(path, resolve(dirname(source), target)) ? target : source;
  } catch {
    return source;
  }
}

function scan(root: string, path: string, prefix: string, linked: Map<string, string>): string[] {
  return readdirSync(join(path, prefix), { withFileTypes: true }).flatMap((entry) => {
    const name = prefix + entry.name;
    if (entry.isDirectory() && (name === '.bin' || /^@[^/]+$/.test(name))) {
      const before = linked.size;
      const inner = scan(root, path, `${name}/`, linked);
      return name === '.bin' || linked.size > before ? inner : [name];
    }
    const target = entry.isSymbolicLink() && prefix !== '.bin/' ? realPath(join(path, name)) : undefined;
    const folder = target && isWithin(root, target) ? relative(root, target) || '.' : undefined;
    if (folder && !folder.split('/').includes('node_modules')) linked.set(name, folder);
    return [name];
  });
}
