import { existsSync, lstatSync } from 'node:fs';
import { join } from 'node:path';
import { VerigraphError } from '../../core/error.ts';
import { gitFolderOf } from './git-folder.ts';
import { gitOutput, splitOnNul } from './git.ts';

/** The tracked files under `root` that a sparse checkout keeps off the disk. */
export function filesLeftOut(root: string): string[] {
  const gitFolder = gitFolderOf(root);
  if (!gitFolder || !existsSync(join(gitFolder, 'info/sparse-checkout'))) return [];
  return splitOnNul(gitOutput(root, ['ls-files', '-z', '-t']))
    .filter((record) => record.startsWith('S'))
    .map((record) => record.slice(2))
    .filter((path) => !lstatSync(join(root, path), { throwIfNoEntry: false }));
}

/** A missing file could be the baseline, a spec or new debt, so no verdict is given without it. */
export function sparseCheckoutError(file: string): VerigraphError {
  return new VerigraphError('This sparse checkout leaves out a tracked file of the project, so it cannot be checked.', {
    file,
    advice: "Run `git sparse-checkout disable`, or add the project's whole folder with `git sparse-checkout add`.",
  });
}
