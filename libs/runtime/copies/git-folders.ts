import { constants, copyFileSync, existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { errorCodeOf } from '../../core/error.ts';
import { isFile, isFolder, realPath } from '../../repo/files/disk.ts';
import { git, gitOutput } from '../../repo/git/git.ts';

/** These lead to other checkouts or run the user's programs. Each submodule is copied with its own working tree. */
const LEFT_OUT = /^(?:worktrees|modules|hooks|commondir|gitdir|locked|lfs)$/;
/** Of the folder that a linked worktree shares with the main one, only these apply to both. */
const SHARED = /^(?:objects|refs|reftable|packed-refs|shallow|config|info|logs)$/;

/** The top of the checkout that holds `root`. A folder that is outside git, or that git ignores, is its own top. */
export function checkoutTop(root: string): string {
  if (existsSync(join(root, '.git'))) return root;
  const answer = git(root, ['rev-parse', '--show-toplevel']);
  if (!answer.ok || git(root, ['check-ignore', '--quiet', '--', root]).ok) return root;
  return realPath(answer.stdout.toString().replace(/\n$/, '')) ?? root;
}

/**
 * Gives each checkout in a copy a `.git` folder of its own, as a plain clone has. In a linked worktree or a submodule,
 * `.git` is a file that names the real repository, so a copy of that file would let a command commit there.
 */
export class GitFolderCopier {
  readonly originals: string[] = [];
  /** Where each repository's objects were copied to, so that worktrees inside the tree need no second copy. */
  readonly #objects = new Map<string, string>();

  /** False when the folder is not the top of a checkout. */
  copy(checkout: string, destination: string): boolean {
    const own = gitFolderIn(checkout);
    if (!own) return false;
    const shared = namedIn(join(own, 'commondir'), '') ?? own;
    const target = join(destination, '.git');
    const copiedObjects = this.#objects.get(shared);
    const isLinked = shared !== own;
    this.originals.push(own, shared);

    const isWanted = (name: string): boolean => (isLinked ? SHARED.test(name) : !LEFT_OUT.test(name));
    copyContents(shared, target, (name) => isWanted(name) && !(copiedObjects && name === 'objects'));
    if (isLinked) copyContents(own, target, (name) => !LEFT_OUT.test(name) && name !== 'reftable');
    const objects = join(target, 'objects');
    if (!copiedObjects) this.#objects.set(shared, objects);
    setAlternates(objects, copiedObjects ? [relative(objects, copiedObjects)] : alternatesOf(join(shared, 'objects')));
    for (const name of ['config', 'config.worktree']) forgetWorkingTree(join(target, name));
    if (isLinked && isFolder(join(own, 'reftable'))) copyHead(checkout, destination);
    return true;
  }
}

function gitFolderIn(checkout: string): string | undefined {
  const entry = join(checkout, '.git');
  const folder = isFile(entry) ? namedIn(entry, 'gitdir:') : realPath(entry);
  return folder && isFile(join(folder, 'HEAD')) ? folder : undefined;
}

/** The folder that one of git's pointer files names. */
function namedIn(file: string, prefix: string): string | undefined {
  if (!isFile(file)) return undefined;
  return realPath(resolve(dirname(file), readFileSync(file, 'utf8').replace(prefix, '').trim()));
}

/** Follows links, which would lead back to the original. Locks are left out: one is held while a git hook runs. */
function copyContents(from: string, to: string, isWanted: (name: string) => boolean = () => true): void {
  mkdirSync(to, { recursive: true });
  for (const name of readdirSync(from).filter((name) => isWanted(name) && !name.endsWith('.lock'))) {
    try {
      if (isFolder(join(from, name))) copyContents(join(from, name), join(to, name));
      else if (isFile(join(from, name))) copyFileSync(join(from, name), join(to, name), constants.COPYFILE_FICLONE);
    } catch (error) {
      // Git removed it in the meantime.
      if (errorCodeOf(error) !== 'ENOENT') throw error;
    }
  }
}

/** The other object stores that a repository reads from, which git may name by relative paths. */
function alternatesOf(objects: string): string[] {
  const file = join(objects, 'info/alternates');
  const lines = isFile(file) ? readFileSync(file, 'utf8').split('\n') : [];
  return lines.filter((line) => line && !line.startsWith('#')).map((line) => resolve(objects, line));
}

function setAlternates(objects: string, stores: readonly string[]): void {
  if (stores.length === 0) return;
  mkdirSync(join(objects, 'info'), { recursive: true });
  writeFileSync(join(objects, 'info/alternates'), `${stores.join('\n')}\n`);
}

/** A submodule's settings name its real working tree, and those of a bare repository's worktree say that it has none. */
function forgetWorkingTree(config: string): void {
  if (!isFile(config) || !/worktree\s*=|bare\s*=\s*true/i.test(readFileSync(config, 'utf8'))) return;
  for (const key of ['core.worktree', 'core.bare']) git('/', ['config', '--file', config, '--unset-all', key]);
}

/** In the reftable format, a worktree's HEAD is kept in a table that cannot be laid over the shared one. */
function copyHead(checkout: string, destination: string): void {
  const branch = git(checkout, ['symbolic-ref', '--quiet', 'HEAD']).stdout.toString().trim();
  if (branch) gitOutput(destination, ['symbolic-ref', 'HEAD', branch]);
  else
    gitOutput(destination, [
      'update-ref',
      '--no-deref',
      'HEAD',
      gitOutput(checkout, ['rev-parse', 'HEAD']).toString().trim(),
    ]);
}
