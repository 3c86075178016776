import { constants, cpSync, existsSync, lstatSync, mkdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { entriesAt } from '../../../core/mapping.ts';
import type { Workspace } from '../../../core/workspace.ts';
import { isFile, realPath } from '../../../repo/files/disk.ts';
import { readJsonIfValid } from '../../../repo/packages/read-manifest.ts';
import { ownCodeAt } from './installed-packages.ts';

const LARGEST_FILE_READ = 1024 * 1024;
const WORD = /(?:@[\w.-]+\/)?\w[\w.-]*\w|\w/g;
const QUOTED_NAME = /(?<=["'`]|node_modules\/)(?:@[\w.-]+\/)?\w[\w.-]*(?=[/"'` ])/g;
const PACKAGE_FOLDER = /^.*\/node_modules\/(?:@[^/]+\/)?[^/]+/;
/** pnpm writes a command as a script that starts the package's file. */
const SHIM_TARGET = /"\$basedir\/(\.\.\/[^"]+)"/;
const NEEDED = ['dependencies', 'optionalDependencies', 'peerDependencies'];

/**
 * Private copies of installed packages, for examples that run without a sandbox and could otherwise change the real
 * ones. Copying all of `node_modules` would take minutes, so only the packages that are named somewhere are copied,
 * with those that they depend on.
 */
export class PackageCopies {
  readonly #workspace: Workspace;
  readonly #folder: string;
  readonly #placeOf: (path: string) => string;
  readonly #named: Set<string>;
  /** The words of the examples themselves. A tool among them may load plugins whose names hold its own. */
  readonly #spoken: Set<string>;
  readonly #copied = new Set<string>();

  /** `placeOf` says where the examples see a path of the repository. `files` are the repository's files that they get. */
  constructor(
    workspace: Workspace,
    folder: string,
    placeOf: (path: string) => string,
    code: string,
    files: readonly string[],
  ) {
    this.#workspace = workspace;
    this.#folder = folder;
    this.#placeOf = placeOf;
    this.#spoken = new Set(code.match(WORD));
    this.#named = new Set([...this.#spoken, ...files.flatMap((file) => this.#namesIn(file))]);
  }

  /** The copy of an entry of a `node_modules` folder. Nothing when no example can be expected to use it. */
  copyOf(installation: string, entry: string): string | undefined {
    const path = join(installation, entry);
    if (!entry.startsWith('.bin/')) return this.#isWanted(installation, entry) ? this.#copyPackage(path) : undefined;
    const file = this.#named.has(basename(entry)) ? commandFileOf(path) : undefined;
    if (!file) return undefined;
    const packageFolder = PACKAGE_FOLDER.exec(file)?.[0];
    this.#copyPackage(packageFolder && !packageFolder.endsWith('/.bin') ? packageFolder : file);
    return join(this.#folder, file);
  }

  #isWanted(installation: string, name: string): boolean {
    if (this.#named.has(name)) return true;
    if (name.startsWith('@types/')) return ['tsc', 'typescript', 'ts-node'].some((tool) => this.#named.has(tool));
    return name.split(/[@/-]/).some((part) => this.#spoken.has(part) && existsSync(join(installation, '.bin', part)));
  }

  #namesIn(file: string): string[] {
    const path = this.#workspace.absolute(file);
    if (basename(file) === 'package.json') {
      const manifest = readJsonIfValid(this.#workspace, file);
      const runsScripts = ['npm', 'pnpm', 'yarn', 'bun'].some((manager) => this.#spoken.has(manager));
      const needed = NEEDED.flatMap((field) => entriesAt(manifest, field)).map(([name]) => name);
      return runsScripts ? (JSON.stringify(manifest ?? {}).match(WORD) ?? []) : needed;
    }
    if (/lock\b|\.map$/.test(basename(file)) || statSync(path).size > LARGEST_FILE_READ) return [];
    return readFileSync(path, 'utf8').match(/\.(?:[cm]?[jt]sx?|json)$/.test(file) ? QUOTED_NAME : WORD) ?? [];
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
    for (const [name] of NEEDED.flatMap((field) => entriesAt(manifest, field))) this.#copyDependency(real, name);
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
  const isShim = !lstatSync(command).isSymbolicLink() && statSync(command).size < LARGEST_FILE_READ;
  const target = isShim ? SHIM_TARGET.exec(readFileSync(command, 'utf8'))?.[1] : undefined;
  return realPath(target ? resolve(dirname(command), target) : command);
}
