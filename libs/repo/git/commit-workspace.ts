import { posix, resolve } from 'node:path';
import { memoised } from '../../core/collections.ts';
import { VerigraphError } from '../../core/error.ts';
import type { Environment, Workspace } from '../../core/workspace.ts';
import { isListable } from '../files/file-list.ts';
import { matcher } from '../files/matcher.ts';
import { splitNegations, withContents } from '../files/patterns.ts';
import { checkSize, decode, normaliseLineEnds } from '../files/read.ts';
import { gitOutput, splitOnNul } from './git.ts';

export interface CommitOptions {
  env?: Environment;
  /** Lets a partial clone download the files that it lacks. The agent hook must not set it. */
  mayFetch?: boolean;
}

export interface TreeEntry {
  /** Git's mode: 100644, 100755 for a program, or 120000 for a link. */
  mode: string;
  id: string;
}

export const LINK_MODE = '120000';
const MOST_LINKS = 40;

/** A workspace that reads the folder `root` as it was in a commit, without checking anything out. */
export class CommitWorkspace implements Workspace {
  readonly root: string;
  readonly env: Environment;
  readonly commit: string;
  readonly #mayFetch: boolean;
  readonly #contents = new Map<string, Buffer>();
  readonly #matches = new Map<string, string[]>();
  #entries: Map<string, TreeEntry> | undefined;
  #files: string[] | undefined;
  #folders: Set<string> | undefined;

  constructor(root: string, commit: string, { env = process.env, mayFetch = false }: CommitOptions = {}) {
    this.root = resolve(root);
    this.commit = commit;
    this.env = env;
    this.#mayFetch = mayFetch;
  }

  /** Every file and link, by path. Submodules are other repositories, and are left out. */
  get entries(): ReadonlyMap<string, TreeEntry> {
    if (this.#entries) return this.#entries;
    const records = splitOnNul(this.#git(['ls-tree', '-r', '-z', '--end-of-options', this.commit]));
    this.#entries = new Map();
    for (const record of records) {
      const tab = record.indexOf('\t');
      const [mode = '', type, id = ''] = record.slice(0, tab).split(' ');
      if (type === 'blob') this.#entries.set(record.slice(tab + 1), { mode, id });
    }
    return this.#entries;
  }

  get files(): readonly string[] {
    return (this.#files ??= [...this.entries.keys()].filter(isListable).sort());
  }

  match(globs: readonly string[], exclude: readonly string[] = []): readonly string[] {
    if (globs.length === 0) return [];
    return memoised(this.#matches, JSON.stringify([globs, exclude]), () => this.files.filter(matcher(globs, exclude)));
  }

  matchOnDisk(patterns: readonly string[]): string[] {
    const { include, exclude } = splitNegations(patterns);
    const paths = include.map(normalised).map((path) => (path === '.' ? '**' : path));
    return [...this.match(withContents(paths), withContents(exclude))];
  }

  absolute(path: string): string {
    return resolve(this.root, path);
  }

  has(path: string): boolean {
    return this.entries.has(normalised(path)) || this.isFile(path) || this.isFolder(path);
  }

  isFile(path: string): boolean {
    return this.entries.has(this.#followLinks(path));
  }

  isFolder(path: string): boolean {
    if (!this.#folders) {
      this.#folders = new Set(['.']);
      for (const file of this.entries.keys()) {
        for (let up = posix.dirname(file); !this.#folders.has(up); up = posix.dirname(up)) this.#folders.add(up);
      }
    }
    return this.#folders.has(this.#followLinks(path));
  }

  linkTarget(path: string): string | undefined {
    const target = this.#followLinks(path);
    return target !== normalised(path) && this.entries.has(target) ? target : undefined;
  }

  readText(path: string, maxBytes?: number): string {
    const bytes = this.readBytes(this.#followLinks(path));
    checkSize(bytes.length, path, maxBytes);
    return normaliseLineEnds(decode(bytes, path).text);
  }

  readTextInParts(path: string): Iterable<string> {
    return [this.readText(path)];
  }

  /** The stored bytes of an entry. For a link, that is the path that it points at. */
  readBytes(path: string): Buffer {
    this.preload([path]);
    const bytes = this.#contents.get(this.entries.get(path)?.id ?? '');
    if (bytes) return bytes;
    const cause = this.entries.has(path) ? 'is missing from this clone as it was' : 'does not exist';
    throw new VerigraphError(`The file ${cause} in commit ${this.commit.slice(0, 12)}.`, { file: path });
  }

  /** Reads many files with one git process. Otherwise each file takes a process of its own. */
  preload(paths: readonly string[]): void {
    const ids = new Set(paths.flatMap((path) => this.entries.get(path)?.id ?? []));
    const wanted = [...ids].filter((id) => !this.#contents.has(id));
    if (wanted.length === 0) return;
    const output = this.#git(['cat-file', '--batch'], `${wanted.join('\n')}\n`);
    let offset = 0;
    for (const id of wanted) {
      // Each answer is "<id> blob <size>\n<bytes>\n", or "<id> missing\n".
      const start = output.indexOf('\n', offset) + 1;
      const size = Number(output.toString('latin1', offset, start).split(' ')[2]);
      if (!Number.isNaN(size)) this.#contents.set(id, output.subarray(start, start + size));
      offset = Number.isNaN(size) ? start : start + size + 1;
    }
  }

  #followLinks(path: string, followed = 0): string {
    const parts = normalised(path).split('/');
    for (let length = 1; length <= parts.length; length++) {
      const prefix = parts.slice(0, length).join('/');
      if (this.entries.get(prefix)?.mode !== LINK_MODE) continue;
      const target = this.readBytes(prefix).toString();
      if (followed === MOST_LINKS || posix.isAbsolute(target)) return '';
      return this.#followLinks(posix.join(posix.dirname(prefix), target, ...parts.slice(length)), followed + 1);
    }
    return parts.join('/');
  }

  #git(args: string[], input?: string): Buffer {
    return gitOutput(this.root, args, { input, mayFetch: this.#mayFetch });
  }
}

function normalised(path: string): string {
  return posix.normalize(path).replace(/(?<=.)\/$/, '');
}
