import { readFileSync, readdirSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { isFile, isFolder } from '../files/disk.ts';

/**
 * The folder in which git keeps the state of the checkout that holds `start`, or nothing outside a checkout. It does not
 * start git, so it also answers for a repository that git refuses to read.
 */
export function gitFolderOf(start: string): string | undefined {
  const ceilings = process.env.GIT_CEILING_DIRECTORIES?.split(delimiter) ?? [];
  for (let folder = resolve(start); ; folder = dirname(folder)) {
    const entry = join(folder, '.git');
    // In a linked worktree or a submodule, `.git` is a file that names the folder.
    if (isFile(entry)) return resolve(folder, readFileSync(entry, 'utf8').replace('gitdir:', '').trim());
    if (isFolder(entry) && !isEmpty(entry)) return entry;
    if (folder === dirname(folder) || ceilings.includes(dirname(folder))) return undefined;
  }
}

function isEmpty(folder: string): boolean {
  try {
    return readdirSync(folder).length === 0;
  } catch {
    return false;
  }
}
