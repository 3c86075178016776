import { posix } from 'node:path';
import { leavesRoot } from '../files/paths.ts';
import { MEGABYTE } from '../files/read.ts';
import { parseJsonc } from './jsonc.ts';
import type { Workspace } from '../../core/workspace.ts';
import { memoised } from '../../core/collections.ts';
import { folderOf, nearest } from '../files/folders.ts';

export interface Link {
  name: string;
  /** Absent when the file cannot be found. */
  path?: string;
}

/**
 * Finds the files that a tsconfig names, as TypeScript does, and remembers every path that it looked at. Libraries for
 * this read the disk and throw at a missing base, and this must also work on a commit and before an install.
 */
export class TsconfigResolver {
  /** The paths that were looked up. A cached check declares them, since creating a missing one changes the answer. */
  readonly consulted = new Set<string>();
  readonly #workspace: Workspace;
  readonly #manifests: readonly string[];
  readonly #contents = new Map<string, Record<string, unknown>>();
  readonly #isFile = new Map<string, boolean>();
  #packageFolders: Map<unknown, string> | undefined;

  constructor(workspace: Workspace, manifests: readonly string[]) {
    this.#workspace = workspace;
    this.#manifests = manifests;
  }

  /** The files that it extends, the weakest first. */
  basesOf(file: string): Link[] {
    const names = [this.#json(file).extends].flat().filter((name) => typeof name === 'string');
    return names.map((name) => ({ name, path: this.#resolve(name.replaceAll('\\', '/'), folderOf(file)) }));
  }

  referencesOf(file: string): Link[] {
    const names = [this.#json(file).references].flat().map((reference): unknown => Object(reference).path);
    return names
      .filter((name) => typeof name === 'string')
      .map((name) => ({ name, path: this.#fileAt(posix.join(folderOf(file), name)) }));
  }

  /** Looks at everything that the files extend or refer to, so that `consulted` is complete. */
  followAll(files: readonly string[]): this {
    const reached = new Set(files);
    for (const file of reached) {
      for (const { path } of [...this.basesOf(file), ...this.referencesOf(file)]) {
        if (path) reached.add(path);
      }
    }
    return this;
  }

  #resolve(name: string, folder: string): string | undefined {
    if (/^\.\.?(?:\/|$)/.test(name)) return this.#fileAt(posix.join(folder, name));
    const [, packageName, subpath = ''] = /^((?:@[^/]+\/)?[^/]+)(\/.*)?$/.exec(name) ?? [];
    if (!packageName) return undefined;
    // The repository's own packages are found whether or not they are installed.
    this.#packageFolders ??= new Map(this.#manifests.map((path) => [this.#json(path).name, folderOf(path)]));
    const own = this.#packageFolders.get(packageName);
    if (own !== undefined) return this.#inPackage(own, subpath);
    return nearest(folder, (above) => {
      const installed = posix.join(above, 'node_modules', packageName);
      // Declaring every folder on the way up would make thousands of inputs in a large repository.
      const isCandidate = above === '' || this.#manifests.includes(`${above}/package.json`);
      return isCandidate ? this.#inPackage(installed, subpath) : undefined;
    });
  }

  #inPackage(folder: string, subpath: string): string | undefined {
    const manifest = posix.join(folder, 'package.json');
    const { exports, tsconfig } = this.#exists(manifest) ? this.#json(manifest) : {};
    let target: unknown = Object(exports)[`.${subpath}`] ?? (subpath ? undefined : (tsconfig ?? exports));
    while (typeof target === 'object' && target !== null) target = Object.values(target)[0];
    const named = typeof target === 'string' && target.endsWith('.json') ? target : `.${subpath}`;
    return this.#fileAt(posix.join(folder, named));
  }

  #fileAt(path: string): string | undefined {
    const candidates = path.endsWith('.json') ? [path] : [`${path}.json`, posix.join(path, 'tsconfig.json')];
    return candidates.find((candidate) => !leavesRoot(candidate) && this.#exists(candidate));
  }

  #exists(path: string): boolean {
    this.consulted.add(path);
    return memoised(this.#isFile, path, () => this.#workspace.isFile(path));
  }

  #json(path: string): Record<string, unknown> {
    return memoised(this.#contents, path, () => {
      try {
        return Object(parseJsonc(this.#workspace.readText(path, MEGABYTE), path));
      } catch {
        // The check reads the file too, and reports what is wrong with it.
        return {};
      }
    });
  }
}
