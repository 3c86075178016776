import { chmodSync, existsSync, lstatSync, mkdirSync, mkdtempSync, readlinkSync, realpathSync } from 'node:fs';
import { rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, delimiter, dirname, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { VerigraphError, briefCauseOf } from '../../core/error.ts';
import type { Environment } from '../../core/workspace.ts';
import { isFile, realPath } from '../../repo/files/disk.ts';
import { isWithin, relativePath } from '../../repo/files/paths.ts';
import { withoutHookVariables } from '../../repo/git/variables.ts';
import { runCommand, type Command, type CommandResult } from '../process/run-command.ts';
import { isUntrusted } from '../sandbox/mode.ts';
import type { Sandbox, View } from '../sandbox/sandbox.ts';
import { removeFolder } from '../scratch/clean-up.ts';
import { copyFile, copyTree, type CopiedTree } from './copy-tree.ts';
import { checkoutTop } from './git-folders.ts';
import { movedVirtualEnvironment, withMovedPaths } from './moved-paths.ts';
import { changesBetween, snapshot, type Change, type Snapshot } from './snapshot.ts';

export interface CopySettings {
  /** The project's folder. */
  root: string;
  /** The caller's variables, which say whether the run is untrusted. */
  env: Environment;
  /** The folder in which the copy is made, such as a check's scratch folder. */
  parent: string;
  /** From `chooseSandbox`. It keeps commands from writing to the original by its absolute path. */
  sandbox?: Sandbox;
}

/** A command for the copy. `cwd` is from the project's folder, and the project's own paths lead into the copy. */
export type CopyCommand = Omit<Command, 'cwd'> & { cwd?: string };

/**
 * A disposable copy of the whole checkout that holds a project, with a git repository of its own. Paths are from the
 * project's folder, and start with `../` for the rest of the checkout.
 */
export class RepositoryCopy {
  /** The project's folder in the copy. */
  readonly folder: string;
  /** The top of the checkout in the copy. */
  readonly top: string;
  /** The project's links that lead out of the checkout, through which a command can change real files. */
  readonly outwardLinks: string[];
  readonly #holder: string;
  readonly #originalTop: string;
  /** The top as commands see it. A sandbox that can mount shows the copy in the original's place. */
  readonly #seenTop: string;
  readonly #confinement?: { sandbox: Sandbox; view: Omit<View, 'cwd'> };
  /** What `restore` cannot fetch from the original: rewritten files, and the targets of links. */
  readonly #rewritten = new Map<string, string>();
  readonly #links = new Map<string, string>();
  readonly #start: Snapshot;
  #latest: Snapshot;

  constructor({ root, env, parent, sandbox }: CopySettings) {
    const project = realpathSync(root);
    const top = checkoutTop(project);
    // Some people keep their home folder in git. That is no reason to copy all of it.
    this.#originalTop = top === realPath(env.HOME) ? project : top;
    let holder: string | undefined;
    try {
      mkdirSync(parent, { recursive: true });
      holder = this.#holder = mkdtempSync(join(realpathSync(parent), 'verigraph-copy-'));
      this.top = join(holder, basename(this.#originalTop) || 'project');
      this.folder = join(this.top, relativePath(this.#originalTop, project));
      this.#seenTop = sandbox?.canMount ? this.#originalTop : this.top;

      const overlaid: string[] = [];
      const tree = copyTree(this.#originalTop, this.top, this.#overlayDependencies(sandbox, overlaid));
      this.outwardLinks = tree.outwardLinks
        .map((path) => this.#fromProject(path))
        .filter((path) => !path.startsWith('../'));
      if (sandbox) this.#confinement = { sandbox, view: this.#viewOf(tree, overlaid, env) };
      if (this.#seenTop === this.top) this.#moveVirtualEnvironments(tree);
      this.#start = this.#latest = snapshot(this.top);
    } catch (error) {
      if (holder) removeFolder(holder);
      throw new VerigraphError(`The project could not be copied (${briefCauseOf(error)}).`, {
        advice: 'Check that every file is readable, and that the temporary folder has room for a copy.',
      });
    }
    for (const [path, stamp] of this.#start) {
      if (stamp.startsWith('other')) this.#links.set(path, readlinkSync(join(this.top, path)));
    }
  }

  /** An absolute path in the copy, as commands see it. */
  seen(path: string): string {
    return join(this.#seenTop, relativePath(this.top, path));
  }

  /** Runs a command in the copy. Git's variables are left out of its environment, as they name the real repository. */
  run({ argv, cwd = '.', env, ...rest }: CopyCommand): Promise<CommandResult> {
    const folder = this.seen(join(this.folder, cwd));
    const move = (text = ''): string => withMovedPaths(text, this.#originalTop, this.#seenTop);
    const given = Object.entries(withoutHookVariables(env)).filter(([, value]) => value !== undefined);
    // If a command removes the copy's repository, git must not find another one further up.
    const ceilings = [dirname(this.#seenTop), env.GIT_CEILING_DIRECTORIES ?? ''].filter(Boolean).join(delimiter);
    const variables = { ...Object.fromEntries(given.map(([name, value]) => [name, move(value)])), PWD: folder };
    const moved = argv.map(move) as [string, ...string[]];
    const { sandbox, view } = this.#confinement ?? {};
    return runCommand({
      ...rest,
      env: { ...variables, GIT_CEILING_DIRECTORIES: ceilings },
      ...(sandbox && view
        ? { argv: sandbox.confine({ ...view, cwd: folder }, moved), cwd: '/' }
        : { argv: moved, cwd: folder }),
    });
  }

  /** A command's output without colours, and with the project's path in either place written as ".". */
  withRelativePaths(output: string): string {
    const original = join(this.#originalTop, relativePath(this.top, this.folder));
    const names = new Map([
      [this.folder, '.'],
      [original, '.'],
    ]);
    for (const top of [this.top, this.#originalTop]) if (!names.has(top)) names.set(top, this.#fromProject('.'));
    return [...names].reduce(
      (text, [path, name]) => withMovedPaths(text, path, name),
      stripVTControlCharacters(output),
    );
  }

  /** Creates or replaces a file. It keeps the mode of the file that it replaces, unless `mode` is given. */
  write(path: string, content: string | Buffer, mode?: number): void {
    const target = this.#inside(path);
    const old = lstatSync(target, { throwIfNoEntry: false });
    const wantedMode = mode ?? (old?.isFile() ? old.mode : undefined);
    // The old entry goes first, since it may be read-only, or a link that leads out of the copy.
    this.remove(path);
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, content, { flag: 'wx' });
    if (wantedMode !== undefined) chmodSync(target, wantedMode);
  }

  /** Removes a file or a folder, if it is there. */
  remove(path: string): void {
    rmSync(this.#inside(path), { recursive: true, force: true });
  }

  /** The files that changed since the copy was made or restored. Installed packages are not looked at. */
  changes(): Change[] {
    return changesBetween(this.#latest, snapshot(this.top))
      .filter(({ was, now }) => [was, now].some((type) => type === 'file' || type === 'other'))
      .map((change) => ({ ...change, path: this.#fromProject(change.path) }));
  }

  /**
   * Puts the working tree back as it was copied, build output included, and gives the paths that it put back or removed.
   * It leaves git's folders as they are, and the paths for which `isKept` is true.
   */
  restore(isKept: (path: string) => boolean = () => false): string[] {
    const changed = changesBetween(this.#latest, snapshot(this.top))
      .map(({ path }) => path)
      .filter((path) => !this.#isInRepository(path) && !isKept(this.#fromProject(path)));
    if (changed.length === 0) return [];
    // Parents come first, so a link that took a folder's place is gone before anything is written through it.
    for (const path of changed) {
      const [original, copy] = [join(this.#originalTop, path), join(this.top, path)];
      const stamp = this.#start.get(path);
      if (realPath(dirname(copy)) === dirname(copy)) removeFolder(copy);
      if (stamp === 'folder') mkdirSync(copy);
      else if (this.#links.has(path)) symlinkSync(this.#links.get(path) ?? '', copy);
      else if (stamp && isFile(original)) copyFile(original, copy);
      if (this.#rewritten.has(path)) writeFileSync(copy, this.#rewritten.get(path) ?? '');
    }
    this.#latest = snapshot(this.top);
    return changed.map((path) => this.#fromProject(path));
  }

  /** Removes the copy. One that was made in a check's scratch folder also goes when the check ends. */
  dispose(): void {
    removeFolder(this.#holder);
  }

  #isInRepository(path: string): boolean {
    const gitFolder = /^(?:.*?\/)??\.git(?=\/|$)/.exec(path)?.[0];
    return gitFolder === '.git' || this.#start.get(gitFolder ?? '') === 'folder';
  }

  #fromProject(path: string): string {
    return relativePath(this.folder, join(this.top, path)) || '.';
  }

  #inside(path: string): string {
    const target = join(this.folder, path);
    let parent = dirname(target);
    while (!lstatSync(parent, { throwIfNoEntry: false })) parent = dirname(parent);
    if (isWithin(this.top, realPath(parent) ?? '/')) return target;
    throw new VerigraphError('The path leads out of the copy of the repository.', { file: path });
  }

  /** An overlay shows `node_modules` at once, where a copy takes seconds. Adds the folders it takes to `overlaid`. */
  #overlayDependencies(sandbox: Sandbox | undefined, overlaid: string[]): (folder: string) => boolean {
    let isPossible: boolean | undefined;
    return (folder) => {
      if (!sandbox || basename(folder) !== 'node_modules') return false;
      isPossible ??= sandbox.canOverlay(join(this.#originalTop, folder));
      if (isPossible) overlaid.push(join(this.#originalTop, folder));
      return isPossible;
    };
  }

  #viewOf({ gitFolders }: CopiedTree, overlaid: string[], env: Environment): Omit<View, 'cwd'> {
    const originals = [...new Set([this.#originalTop, ...gitFolders])];
    const view = {
      readOnly: originals.filter((folder) => !isWithin(this.#seenTop, folder)),
      writable: [{ source: this.top, at: this.#seenTop }],
      overlaid,
    };
    if (!isUntrusted(env)) return { ...view, network: true, openDisk: true };
    const hidden = ['/tmp', '/run', env.TMPDIR ?? ''].filter((folder) => existsSync(folder));
    return { ...view, network: false, hidden };
  }

  #moveVirtualEnvironments({ virtualEnvironments }: CopiedTree): void {
    for (const environment of virtualEnvironments) {
      for (const [path, text] of movedVirtualEnvironment(environment, this.#originalTop, this.top)) {
        this.write(this.#fromProject(path), text);
        this.#rewritten.set(path, text);
      }
    }
  }
}
