import { createHash } from 'node:crypto';
import { lstatSync, readFileSync, readlinkSync } from 'node:fs';
import { memoised } from '../../core/collections.ts';
import { VerigraphError } from '../../core/error.ts';
import type { Workspace } from '../../core/workspace.ts';
import { readCode } from '../../repo/code/read-code.ts';
import { WAIVER_FOLDER, isWithin } from '../../repo/files/paths.ts';
import { MEGABYTE } from '../../repo/files/read.ts';
import { CommitWorkspace, LINK_MODE } from '../../repo/git/commit-workspace.ts';
import { gitOutput, splitOnNul } from '../../repo/git/git.ts';
import { fileRoles } from '../../repo/tests/file-roles.ts';
import { isForTests, type FileRole } from '../../repo/tests/path-roles.ts';

export interface ChangedFile {
  path: string;
  status: 'added' | 'modified' | 'removed';
  role: FileRole;
}

export type Side = 'base' | 'head';

const LARGEST_FILE = 8 * MEGABYTE;

/** The difference between the merge base and the head, which is the working tree or another commit. */
export class Change {
  readonly base: CommitWorkspace;
  readonly head: Workspace;
  /** Waivers are left out, so that writing one changes no finding. */
  readonly files: ChangedFile[];
  /** The files, or parts such as "the specs", that a rule needed and could not read, with the cause. */
  readonly unreadable = new Map<string, string>();
  readonly #texts = new Map<string, string>();

  constructor(base: CommitWorkspace, head: Workspace) {
    this.base = base;
    this.head = head;
    const [before, after] = [new Set(base.files), new Set(head.files)];
    const mayDiffer = possiblyModified(base, head);
    const statusOf = (path: string): ChangedFile['status'] | undefined => {
      if (!before.has(path)) return 'added';
      if (!after.has(path)) return 'removed';
      return mayDiffer(path) && this.#idInHead(path) !== base.entries.get(path)?.id ? 'modified' : undefined;
    };
    this.files = [...new Set([...before, ...after])].sort().flatMap((path) => {
      const status = statusOf(path);
      return status && !isWithin(WAIVER_FOLDER, path) ? { path, status, role: this.#roleOf(path, status) } : [];
    });
    const toRead = this.files.filter(({ role }) => role !== 'vendored' && role !== 'generated' && role !== 'other');
    for (const side of ['base', 'head'] as const)
      this.preload(
        side,
        toRead.map(({ path }) => path),
      );
  }

  withRole(...roles: FileRole[]): ChangedFile[] {
    return this.files.filter(({ role }) => roles.includes(role));
  }

  /** Empty for a file that the side does not have, or that is not text. */
  text(side: Side, path: string): string {
    return memoised(this.#texts, `${side}:${path}`, () => {
      if (!this[side].isFile(path)) return '';
      return this.orUnreadable(path, () => readCode(this[side], path, LARGEST_FILE)) ?? '';
    });
  }

  /** What `read` returns. If the file is at fault, that is noted in `unreadable` and the review goes on. */
  orUnreadable<Value>(path: string, read: () => Value): Value | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof VerigraphError) || error.place.file === undefined) throw error;
      this.unreadable.set(path, error.message);
      return undefined;
    }
  }

  preload(side: Side, paths: readonly string[]): void {
    const workspace = this[side];
    if (workspace instanceof CommitWorkspace) workspace.preload(paths);
  }

  /** Identifies the head's content of a file, whatever its line ends are. Empty when the file was removed. */
  contentId(path: string): string {
    if (!this.head.has(path)) return '';
    return this.head instanceof CommitWorkspace
      ? this.#idInHead(path)
      : this.#blobId(withUnixLineEnds(this.bytesOnDisk(path)));
  }

  /** For a link, the path that it points at, as git stores it. */
  bytesOnDisk(path: string): Buffer {
    const absolute = this.head.absolute(path);
    return lstatSync(absolute).isSymbolicLink() ? readlinkSync(absolute, 'buffer') : readFileSync(absolute);
  }

  isLinkInBase(path: string): boolean {
    return this.base.entries.get(path)?.mode === LINK_MODE;
  }

  /** The base's role wins, so that the change cannot relabel a test as generated or vendored. */
  #roleOf(path: string, status: ChangedFile['status']): FileRole {
    const role = fileRoles(this.base)(path);
    if (status !== 'added' || isForTests(role) || role === 'source') return role;
    return fileRoles(this.head)(path);
  }

  #idInHead(path: string): string {
    if (this.head instanceof CommitWorkspace) return this.head.entries.get(path)?.id ?? '';
    const bytes = this.bytesOnDisk(path);
    const id = this.#blobId(bytes);
    // Git may have converted the line ends when it checked the file out.
    return id === this.base.entries.get(path)?.id || !bytes.includes('\r\n')
      ? id
      : this.#blobId(withUnixLineEnds(bytes));
  }

  #blobId(bytes: Buffer): string {
    const isSha256 = this.base.entries.values().next().value?.id.length === 64;
    return createHash(isSha256 ? 'sha256' : 'sha1')
      .update(`blob ${bytes.length}\0`)
      .update(bytes)
      .digest('hex');
  }
}

/** Asks git which files need a look. `git diff` would give the exact list, but it rewrites the index. */
function possiblyModified(base: CommitWorkspace, head: Workspace): (path: string) => boolean {
  if (head instanceof CommitWorkspace) return () => true;
  const list = (...args: string[]): string[] => splitOnNul(gitOutput(head.root, args));
  const differing = list(
    'diff-index',
    '--name-only',
    '-z',
    '--relative',
    '--no-renames',
    '--ignore-submodules',
    base.commit,
    '--',
  );
  // Any tag but H marks a file whose edits git was told to overlook.
  const overlooked = list('ls-files', '-z', '-v').flatMap((record) => (record.startsWith('H') ? [] : record.slice(2)));
  const paths = new Set([...differing, ...overlooked]);
  return (path) => paths.has(path);
}

function withUnixLineEnds(bytes: Buffer): Buffer {
  return Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1');
}
