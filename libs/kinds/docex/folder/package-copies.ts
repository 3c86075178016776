import { constants, cpSync, existsSync, lstatSync, mkdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Workspace } from '../../../core/workspace.ts';
import { isFile, realPath } from '../../../repo/files/disk.ts';
import { readJsonIfValid } from '../../../repo/packages/read-manifest.ts';
import { ownCodeAt } from './installed-packages.ts';
import { dependenciesOf, type NamedPackages } from './named-packages.ts';

const LARGEST_SHIM = 64 * 1024;
const PACKAGE_FOLDER = /^.*\/node_modules\/(?:@[^/]+\/)?[^/]+/;
/** pnpm writes a command as a script that starts the package's file. */
const SHIM_TARGET = /"\$basedir\/(\.\.\/[^"]+)"/;

/** Private copies of installed packages, for examples that run without a sandbox and could change the real ones. */
export class PackageCopies {
  readonly #workspace: Workspace;
  readonly #folder: string;
  readonly #placeOf: (path: string) => string;
  readonly #named: NamedPackages;
  readonly #copied = new Set<string>();

  /** `placeOf` says where the examples see a path of the repository. */
  constructor(workspace: Workspace, folder: string, placeOf: (path: string) => string, named: NamedPackages) {
    this.#workspace = workspace;
    this.#folder = folder;
    this.#placeOf = placeOf;
    this.#named = named;
  }

  /** The copy of an entry of a `node_modules` folder. Nothing when no example can be expected to use it. */
  copyOf(installation: string, entry: string): string | undefined {
    const path = join(installation, entry);
    const isCommand = (word: string): boolean => existsSync(join(installation, '.bin', word));
    if (!entry.startsWith('.bin/')) return this.#named.includes(entry, isCommand) ? this.#copyPackage(path) : undefined;
    const file = this.#named.mentions(basename(entry)) ? commandFileOf(path) : undefined;
    if (!file) return undefined;
    const packageFolder = PACKAGE_FOLDER.exec(file)?.[0];
    this.#copyPackage(packageFolder && !packageFolder.endsWith('/.bin') ? packageFolder : file);
    return join(this.#folder, file);
  }

  /** A copy keeps its real path below our folder, so that packages find each other as they do in the original. */
  #copyPackage(path: string): string | undefined {
    const real = realPath(path);
    if (!real) return undefined;
    const copy = join(this.#folder, real);
    if (this.#copied.has(real)) return copy;
    this.#copied.add(real);
    const filter = (source: string): boolean => source !== join(real, 'node_modules') && existsSync(source);
    cpSync(real, copy, { recursive: true, dereference: true, mode: constants.COPYFILE_FICLONE, filter });
    const manifest = isFile(real) ? undefined : readJsonIfValid(this.#workspace, join(real, 'package.json'));
    for (const name of dependenciesOf(manifest)) this.#copyDependency(real, name);
    return copy;
  }

  #copyDependency(from: string, name: string): void {
    const path = join(from, 'node_modules', name);
    if (!existsSync(path)) return from === dirname(from) ? undefined : this.#copyDependency(dirname(from), name);
    const own = ownCodeAt(this.#workspace, path);
    const target = own ? this.#placeOf(own) : this.#copyPackage(path);
    const link = join(this.#folder, path);
    if (!target || target === link || lstatSync(link, { throwIfNoEntry: false })) return;
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(target, link);
  }
}

/** The real file that a command in `node_modules/.bin` starts. */
export function commandFileOf(command: string): string | undefined {
  if (!isFile(command)) return undefined;
  const isShim = !lstatSync(command).isSymbolicLink() && statSync(command).size < LARGEST_SHIM;
  const target = isShim ? SHIM_TARGET.exec(readFileSync(command, 'utf8'))?.[1] : undefined;
  return realPath(target ? resolve(dirname(command), target) : command);
}
