import { lstatSync } from 'node:fs';
import { resolve } from 'node:path';
import { git, splitOnNul } from '../../../repo/git/git.ts';
import { readText } from '../../../repo/files/read.ts';

/** Read-only questions to the working tree and to git. Paths are from the repository's root. */
export class Repository {
  readonly folder: string;
  /** Absent outside git. */
  readonly root: string | undefined;
  #files: string[] | undefined;
  #changed: string[] | undefined;

  constructor(folder: string) {
    this.folder = folder;
    const { ok, stdout } = git(folder, ['rev-parse', '--show-toplevel']);
    this.root = ok ? stdout.toString().trimEnd() : undefined;
  }

  /** Tracked or not ignored, whether or not they are still on disk. */
  get files(): string[] {
    return (this.#files ??= this.#list('ls-files', '-z', '--cached', '--others', '--exclude-standard'));
  }

  /** What differs from HEAD, new files included. */
  get changed(): string[] {
    return (this.#changed ??= this.#list('status', '--porcelain', '-z', '--no-renames', '--untracked-files=all').map(
      (entry) => entry.slice(3),
    ));
  }

  /** The existing files that a name may mean, as absolute paths. */
  find(path: string): string[] {
    const exact = [resolve(this.folder, path), resolve(this.root ?? this.folder, path)].filter(exists);
    const tails = this.files.filter((file) => file.endsWith(`/${path}`)).map((file) => this.absolute(file));
    return [...new Set([...exact, ...tails.filter(exists)])];
  }

  absolute(file: string): string {
    return resolve(this.root ?? this.folder, file);
  }

  read(file: string): string | undefined {
    try {
      return readText(this.absolute(file));
    } catch {
      return undefined;
    }
  }

  /** What git prints, or undefined where it fails. */
  ask(...args: string[]): string | undefined {
    const { ok, stdout } = git(this.root ?? this.folder, args);
    return ok ? stdout.toString() : undefined;
  }

  #list(...args: string[]): string[] {
    return this.root === undefined ? [] : splitOnNul(git(this.root, args).stdout);
  }
}

function exists(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return false;
  }
}
