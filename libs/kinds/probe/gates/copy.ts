import {
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { copyProject } from '../../../runtime/copies/copy.ts';
import { overlayDependencies } from '../../../runtime/copies/run-in-copy.ts';
import { changesBetween, snapshot, type Snapshot } from '../../../runtime/copies/write-audit.ts';

/** A file's bytes, or a link's target. */
type Saved = Buffer | string;

const NAMES_ITS_OWN_PATH = ['bin/*', 'lib/*/site-packages/{*.pth,*.egg-link,__editable__*.py}'];
const LARGEST_SCRIPT_BYTES = 256 * 1024;

/** A copy of the repository, without git's files, that can be put back as it was after each run of a gate. */
export class DisposableCopy {
  readonly folder: string;
  /** Dependencies that were not copied, since bubblewrap shows them through an overlay. */
  readonly overlaid: string[] = [];
  readonly #root: string;
  /** What differs from the original, and so cannot be fetched from it again. */
  readonly #saved = new Map<string, Saved>();
  readonly #folders: Set<string>;
  readonly #files: ReadonlySet<string>;
  #stamps: Snapshot;

  /** With `bubblewrap`, the gate will see the copy at the original's path. */
  constructor(root: string, folder: string, bubblewrap: string | undefined) {
    this.#root = root;
    this.folder = folder;
    const isOverlaid = overlayDependencies(root, bubblewrap, this.overlaid);
    copyProject(root, folder, { leaveEmpty: (path) => path === '.git' || isOverlaid(path) });
    // The `.git` file of a worktree or a submodule leads to the real index.
    for (const path of ['.git', ...this.#find('**/.git', { onlyFiles: true })])
      rmSync(join(folder, path), { recursive: true, force: true });
    if (!bubblewrap) this.#repointVirtualEnvironments();
    this.#folders = new Set(this.#listFolders());
    this.#stamps = this.#snapshot();
    this.#files = new Set(this.#stamps.keys());
    for (const [path, stamp] of this.#stamps) {
      const isLink = !stamp.startsWith('file') && lstatSync(join(folder, path)).isSymbolicLink();
      if (isLink) this.#saved.set(path, readlinkSync(join(folder, path)));
    }
  }

  /** Undoes the planting and all that the gate wrote, so that no fault lives on in build output or a cache. */
  restore(): void {
    for (const path of this.#listFolders()) {
      if (!this.#folders.has(path)) rmSync(join(this.folder, path), { recursive: true, force: true });
    }
    const changed = changesBetween(this.#stamps, this.#snapshot()).map(({ path }) => path);
    // Parents sort first, so a link that took a folder's place is gone before anything is removed through it.
    for (const path of changed) rmSync(join(this.folder, path), { recursive: true, force: true });
    for (const path of this.#folders) mkdirSync(join(this.folder, path), { recursive: true });
    for (const path of changed) if (this.#files.has(path)) this.#putBack(path);
    if (changed.length > 0) this.#stamps = this.#snapshot();
  }

  #putBack(path: string): void {
    const [from, to] = [join(this.#root, path), join(this.folder, path)];
    const saved = this.#saved.get(path);
    if (typeof saved === 'string') return symlinkSync(saved, to);
    if (!existsSync(from)) return;
    copyFileSync(from, to);
    if (saved) writeFileSync(to, saved);
    const { atimeMs, mtimeMs } = lstatSync(from);
    utimesSync(to, atimeMs / 1000, mtimeMs / 1000);
  }

  /** Their scripts and their editable installs hold absolute paths, which would run the original's code. */
  #repointVirtualEnvironments(): void {
    for (const home of this.#find('**/pyvenv.cfg').map((path) => dirname(path))) {
      for (const name of globSync(NAMES_ITS_OWN_PATH, { cwd: join(this.folder, home), followSymbolicLinks: false })) {
        const path = join(home, name);
        const stats = lstatSync(join(this.folder, path));
        if (!stats.isFile() || stats.size > LARGEST_SCRIPT_BYTES) continue;
        const text = readFileSync(join(this.folder, path), 'utf8');
        if (!text.includes(this.#root) || text.includes('\0')) continue;
        const repointed = Buffer.from(withRoot(text, this.#root, this.folder));
        writeFileSync(join(this.folder, path), repointed);
        this.#saved.set(path, repointed);
      }
    }
  }

  #snapshot(): Snapshot {
    return new Map([...snapshot(this.folder)].filter(([path]) => !path.startsWith('.git/')));
  }

  #listFolders(): string[] {
    return this.#find('**', { onlyDirectories: true })
      .map((path) => path.replace(/\/$/, ''))
      .filter((path) => !/^\.git(?:\/|$)/.test(path));
  }

  #find(pattern: string, options: { onlyFiles?: boolean; onlyDirectories?: boolean } = {}): string[] {
    const ignore = ['**/node_modules/**', '.git/*/**'];
    return globSync(pattern, {
      cwd: this.folder,
      dot: true,
      followSymbolicLinks: false,
      expandDirectories: false,
      ignore,
      ...options,
    });
  }
}

/** `text` with each path at or below `from` moved to `to`. */
export function withRoot(text: string, from: string, to: string): string {
  const literal = from.replace(/[^\w/]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return text.replace(new RegExp(`(?<![\\w.*)}-])${literal}(?![\\w.-])`, 'g'), () => to);
}
