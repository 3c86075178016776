import { lstatSync, realpathSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { globSync } from 'tinyglobby';
import { memoised } from '../../core/collections.ts';
import { VerigraphError } from '../../core/error.ts';
import type { Environment, Workspace } from '../../core/workspace.ts';
import { filesLeftOut, sparseCheckoutError } from '../git/sparse-checkout.ts';
import { withoutHookVariables } from '../git/variables.ts';
import { isFile, isFolder } from './disk.ts';
import { listFiles } from './file-list.ts';
import { matcher } from './matcher.ts';
import { OUT_FOLDER, isWithin } from './paths.ts';
import { splitNegations, withContents } from './patterns.ts';
import { readText, readTextInParts } from './read.ts';

export interface WorkspaceOptions {
  env?: Environment;
  /** The file list, where the caller has it already. */
  files?: string[];
  /** Where the paths under `.verigraph/out` really are, for a checkout that cannot be written. */
  outFolder?: string;
}

/** A workspace that reads a folder on disk. */
export class FolderWorkspace implements Workspace {
  readonly root: string;
  readonly env: Environment;
  readonly #outFolder: string;
  #files: string[] | undefined;
  #leftOut: string[] | undefined;
  readonly #matches = new Map<string, string[]>();

  constructor(root: string, { env = process.env, files, outFolder = OUT_FOLDER }: WorkspaceOptions = {}) {
    this.root = resolve(root);
    this.env = withoutHookVariables(env);
    this.#files = files;
    this.#outFolder = resolve(this.root, outFolder);
    if (!isFolder(this.root)) throw new VerigraphError(`${this.root} is not a directory.`);
  }

  get files(): readonly string[] {
    return (this.#files ??= listFiles(this.root));
  }

  match(globs: readonly string[], exclude: readonly string[] = []): readonly string[] {
    if (globs.length === 0) return [];
    return memoised(this.#matches, JSON.stringify([globs, exclude]), () => this.files.filter(matcher(globs, exclude)));
  }

  matchOnDisk(patterns: readonly string[]): string[] {
    const { include, exclude } = splitNegations(patterns);
    const isKept = matcher(['**'], withContents(exclude));
    this.#refuseLeftOut((file) => isKept(file) && matcher(withContents(include))(file));
    const found = include.flatMap((pattern) => this.#onDisk(pattern));
    return [...new Set(found)].filter(isKept).sort();
  }

  absolute(path: string): string {
    return isWithin(OUT_FOLDER, path) ? resolve(this.#outFolder, relative(OUT_FOLDER, path)) : resolve(this.root, path);
  }

  has(path: string): boolean {
    return lstatSync(this.absolute(path), { throwIfNoEntry: false }) !== undefined || this.#falseUnlessLeftOut(path);
  }

  isFile(path: string): boolean {
    return isFile(this.absolute(path)) || this.#falseUnlessLeftOut(path);
  }

  isFolder(path: string): boolean {
    return isFolder(this.absolute(path)) || this.#falseUnlessLeftOut(path);
  }

  linkTarget(path: string): string | undefined {
    const isLink = lstatSync(this.absolute(path), { throwIfNoEntry: false })?.isSymbolicLink();
    if (!isLink || !isFile(this.absolute(path))) return undefined;
    return relative(realpathSync(this.root), realpathSync(this.absolute(path))).replaceAll(sep, '/');
  }

  readText(path: string, maxBytes?: number): string {
    return readText(this.absolute(path), { name: path, maxBytes });
  }

  readTextInParts(path: string): Iterable<string> {
    return readTextInParts(this.absolute(path), path);
  }

  /** Returns false, or throws where the path is absent only because the checkout is sparse. */
  #falseUnlessLeftOut(path: string): false {
    this.#refuseLeftOut((file) => isWithin(path, file));
    return false;
  }

  #refuseLeftOut(isNeeded: (file: string) => boolean): void {
    const file = (this.#leftOut ??= filesLeftOut(this.root)).find(isNeeded);
    if (file) throw sparseCheckoutError(file);
  }

  #onDisk(pattern: string): string[] {
    const path = pattern.replace(/^(?:\.\/)+/, '').replace(/\/$/, '');
    if (this.isFile(path)) return [path];
    const unnamed = ['**/node_modules', '**/.git', '.nx', OUT_FOLDER].filter(
      (folder) => !`/${path}/`.includes(`/${folder.replace('**/', '')}/`),
    );
    const options = { dot: true, ignore: unnamed.map((folder) => `${folder}/**`) };
    if (!this.isFolder(path)) return globSync(path, { ...options, cwd: this.root });
    const prefix = path === '.' || path === '' ? '' : `${path}/`;
    return globSync('**', { ...options, cwd: this.absolute(path) }).map((file) => prefix + file);
  }
}
