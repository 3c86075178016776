import { chmodSync, existsSync, lstatSync, mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import type { Workspace } from '../../../core/workspace.ts';
import { isFile } from '../../../repo/files/disk.ts';
import { leavesRoot } from '../../../repo/files/paths.ts';
import type { UsedPackage } from '../discover/used-packages.ts';
import { installationIn, ownCodeAt, type Installation } from './installed-packages.ts';
import { isPackageName, type NamedPackages } from './named-packages.ts';
import { commandFileOf, type PackageCopies } from './package-copies.ts';
import { perWorkspace } from './per-workspace.ts';

export interface PackageLinks {
  /** The document's path. The packages installed in the folders above it come before the root's. */
  file: string;
  /** Gets the `node_modules` that all examples see. It is above their folder, where Node finds it and `ls` does not. */
  scratch: string;
  used: readonly UsedPackage[];
  /** The folders whose package.json was copied. */
  packageFolders: readonly string[];
  /** Where the examples see a path of the repository. */
  placeOf(path: string): string;
  named: NamedPackages;
  /** Present when no sandbox keeps the real packages read-only. */
  copies?: PackageCopies;
}

/** Makes packages importable. A link to the repository's own code leads to its copy. Gives the installations used. */
export function linkPackages(workspace: Workspace, links: PackageLinks): Installation[] {
  const { file, scratch, used, packageFolders, placeOf, copies } = links;
  const installed = (folders: readonly string[]): Installation[] =>
    [...new Set(folders)].flatMap((folder) => installationIn(workspace, folder) ?? []);
  const top = join(scratch, 'node_modules');
  // With pnpm, a package's peers such as React are installed only beside it, though its examples import them too.
  const shared = installed([...foldersAbove(file), ...used.map(({ folder }) => folder)]);
  const [only] = shared;
  if (
    only &&
    shared.length === 1 &&
    only.linked.size === 0 &&
    used.length === 0 &&
    !copies &&
    !workspace.isFile('.pnp.cjs')
  )
    symlinkSync(only.path, top);
  else {
    for (const { names, commands, folder } of used) {
      for (const name of names.filter(isPackageName)) link(placeOf(folder), join(top, name));
      for (const [name, path] of Object.entries(commands)) linkCommand(placeOf(path), join(top, '.bin', name));
    }
    for (const installation of shared) mirror(workspace, installation, top, links);
  }
  const inner = packageFolders.filter((folder) => folder !== '.');
  for (const folder of inner) {
    const at = join(placeOf(folder), 'node_modules');
    for (const installation of existsSync(at) ? [] : installed([folder])) mirror(workspace, installation, at, links);
  }
  return [...new Set([...shared, ...installed(inner)])];
}

export function foldersAbove(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === '.' || leavesRoot(folder) ? ['.'] : [folder, ...foldersAbove(folder)];
}

function mirror(workspace: Workspace, installation: Installation, at: string, { placeOf, copies }: PackageLinks): void {
  const { path, entries, linked } = installation;
  for (const entry of entries) {
    const own =
      linked.get(entry) ?? (entry.startsWith('.bin/') ? ownCommandAt(workspace, join(path, entry)) : undefined);
    const target = own ? placeOf(own) : copies ? copies.copyOf(path, entry) : join(path, entry);
    if (target) link(target, join(at, entry));
  }
}

const ownCommandAt = perWorkspace((workspace: Workspace, command: string): string | undefined => {
  const file = commandFileOf(command);
  return file && ownCodeAt(workspace, file);
});

/** A package manager makes a command's file executable when it installs the package. */
export function linkCommand(file: string, at: string): void {
  if (isFile(file)) chmodSync(file, 0o755);
  link(file, at);
}

/** The first link of a name wins. */
export function link(target: string, at: string): void {
  if (lstatSync(at, { throwIfNoEntry: false })) return;
  mkdirSync(dirname(at), { recursive: true });
  symlinkSync(target, at);
}
