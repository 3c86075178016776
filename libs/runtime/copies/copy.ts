import {
  constants,
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  symlinkSync,
  utimesSync,
  type Dirent,
} from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { errorCodeOf } from '../../core/error.ts';
import { OUT_FOLDER, leavesRoot, relativePath } from '../../repo/files/paths.ts';

export interface CopyOptions {
  /** Whether to leave a folder empty, given its path from the root. */
  leaveEmpty?(folder: string): boolean;
}

export interface Copy {
  /** The links that lead out of the project, apart from those in installed dependencies, where they are normal. */
  outwardLinks: string[];
}

// Other checks write to these while the copy is made.
const NEVER_COPIED = new Set([OUT_FOLDER, '.nx']);

/**
 * Copies a project, with what git ignores, keeping modes and times. Links into the project lead into the copy, and
 * links out of it keep their targets. Both paths must be real: absolute, with no link in them.
 */
export function copyProject(root: string, destination: string, { leaveEmpty }: CopyOptions = {}): Copy {
  const outwardLinks: string[] = [];

  function copyFolder(folder: string, inDependencies: boolean): void {
    mkdirSync(join(destination, folder), { recursive: true });
    if (folder && leaveEmpty?.(folder)) return;
    const isInstalled = inDependencies || existsSync(join(root, folder, 'pyvenv.cfg'));
    for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
      try {
        copyEntry(entry, folder ? `${folder}/${entry.name}` : entry.name, isInstalled || entry.name === 'node_modules');
      } catch (error) {
        // It vanished after it was listed.
        if (errorCodeOf(error) !== 'ENOENT') throw error;
      }
    }
  }

  function copyEntry(entry: Dirent, path: string, inDependencies: boolean): void {
    const [from, to] = [join(root, path), join(destination, path)];
    if (NEVER_COPIED.has(path) || from === destination) return;
    if (entry.isDirectory()) return copyFolder(path, inDependencies);
    if (entry.isFile()) {
      const { atimeMs, mtimeMs } = lstatSync(from);
      copyFileSync(from, to, constants.COPYFILE_FICLONE);
      utimesSync(to, atimeMs / 1000, mtimeMs / 1000);
    } else if (entry.isSymbolicLink()) {
      const target = resolve(dirname(from), readlinkSync(from));
      const isOutward = leavesRoot(relativePath(root, target));
      if (isOutward && !inDependencies) outwardLinks.push(path);
      symlinkSync(isOutward ? target : relative(dirname(from), target) || '.', to);
    }
  }

  copyFolder('', false);
  return { outwardLinks };
}
