import {
  constants,
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  statSync,
  symlinkSync,
  utimesSync,
  type Dirent,
} from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { errorCodeOf } from '../../core/error.ts';
import { OUT_FOLDER, isWithin } from '../../repo/files/paths.ts';
import { GitFolderCopier } from './git-folders.ts';

/** What the copying came across. Paths are from the top of the tree, except for `gitFolders`. */
export interface CopiedTree {
  /** The links that lead out of the tree, apart from those in installed dependencies, where they are normal. */
  outwardLinks: string[];
  /** Python's virtual environments. */
  virtualEnvironments: string[];
  /** The real git folders that the copy's were made from. Absolute. */
  gitFolders: string[];
}

/**
 * Copies a working tree, with what git ignores, keeping modes and times. Links into the tree lead into the copy, and
 * links out of it keep their targets. Both paths must be real: absolute, with no link in them.
 */
export function copyTree(top: string, destination: string, leaveEmpty: (folder: string) => boolean): CopiedTree {
  const outwardLinks: string[] = [];
  const virtualEnvironments: string[] = [];
  const git = new GitFolderCopier();

  function copyFolder(folder: string, inDependencies: boolean): void {
    mkdirSync(join(destination, folder), { recursive: true });
    if (folder && leaveEmpty(folder)) return;
    const isVirtualEnvironment = existsSync(join(top, folder, 'pyvenv.cfg'));
    if (isVirtualEnvironment) virtualEnvironments.push(folder);
    const hasRepository = git.copy(join(top, folder), join(destination, folder));
    for (const entry of readdirSync(join(top, folder), { withFileTypes: true })) {
      if (entry.name === '.git' && hasRepository) continue;
      const isInstalled = inDependencies || isVirtualEnvironment || entry.name === 'node_modules';
      try {
        copyEntry(entry, folder ? `${folder}/${entry.name}` : entry.name, isInstalled);
      } catch (error) {
        // The entry vanished after it was listed.
        if (errorCodeOf(error) !== 'ENOENT') throw error;
      }
    }
  }

  function copyEntry(entry: Dirent, path: string, inDependencies: boolean): void {
    const [from, to] = [join(top, path), join(destination, path)];
    // Other checks write to the first two while the copy is made.
    if (entry.name === '.nx' || `/${path}`.endsWith(`/${OUT_FOLDER}`) || from === destination) return;
    if (entry.isDirectory()) copyFolder(path, inDependencies);
    else if (entry.isFile()) copyFile(from, to);
    else if (entry.isSymbolicLink()) {
      const target = resolve(dirname(from), readlinkSync(from));
      const isOutward = !isWithin(top, target);
      if (isOutward && !inDependencies) outwardLinks.push(path);
      symlinkSync(isOutward ? target : relative(dirname(from), target) || '.', to);
    }
  }

  copyFolder('', false);
  return { outwardLinks, virtualEnvironments, gitFolders: git.originals };
}

/** Keeps the file's times, since build tools and git's index compare them. */
export function copyFile(from: string, to: string): void {
  const { atimeMs, mtimeMs } = statSync(from);
  copyFileSync(from, to, constants.COPYFILE_FICLONE);
  utimesSync(to, atimeMs / 1000, mtimeMs / 1000);
}
