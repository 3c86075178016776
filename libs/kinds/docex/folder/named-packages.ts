import { readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { entriesAt } from '../../../core/mapping.ts';
import type { Workspace } from '../../../core/workspace.ts';
import { readJsonIfValid } from '../../../repo/packages/read-manifest.ts';

const LARGEST_FILE_READ = 1024 * 1024;
const WORD = /(?:@[\w.-]+\/)?\w[\w.-]*\w|\w/g;
const QUOTED_NAME = /(?<=["'`]|node_modules\/)(?:@[\w.-]+\/)?\w[\w.-]*(?=[/"'` ])/g;

/**
 * Tells which installed packages and commands a document's examples can be expected to use. Where packages must be
 * copied or unpacked, only those are, since doing it for all of them would take minutes.
 */
export class NamedPackages {
  readonly #workspace: Workspace;
  readonly #files: readonly string[];
  readonly #inExamples: Set<string>;
  #anywhere: Set<string> | undefined;

  /** `files` are the repository's files that the examples get. */
  constructor(workspace: Workspace, code: string, files: readonly string[]) {
    this.#workspace = workspace;
    this.#files = files;
    this.#inExamples = new Set(code.match(WORD));
  }

  /** Whether the examples, or a file that they get, mention a package or a command. */
  mentions(name: string): boolean {
    this.#anywhere ??= new Set([...this.#inExamples, ...this.#files.flatMap((file) => this.#namesIn(file))]);
    return this.#anywhere.has(name);
  }

  /** A tool also loads packages that nobody mentions: its plugins, whose names hold its own, and types. */
  includes(name: string, isCommand: (word: string) => boolean): boolean {
    if (this.mentions(name)) return true;
    if (name.startsWith('@types/')) return ['tsc', 'typescript', 'ts-node'].some((tool) => this.#inExamples.has(tool));
    return name.split(/[@/-]/).some((part) => this.#inExamples.has(part) && isCommand(part));
  }

  #namesIn(file: string): string[] {
    if (basename(file) === 'package.json') {
      const manifest = readJsonIfValid(this.#workspace, file);
      const runsScripts = ['npm', 'pnpm', 'yarn', 'bun'].some((manager) => this.#inExamples.has(manager));
      return runsScripts ? (JSON.stringify(manifest ?? {}).match(WORD) ?? []) : dependenciesOf(manifest);
    }
    const path = this.#workspace.absolute(file);
    if (/lock\b|\.map$/.test(basename(file)) || statSync(path).size > LARGEST_FILE_READ) return [];
    return readFileSync(path, 'utf8').match(/\.(?:[cm]?[jt]sx?|json)$/.test(file) ? QUOTED_NAME : WORD) ?? [];
  }
}

/** The packages that a manifest needs in order to run. */
export function dependenciesOf(manifest: unknown): string[] {
  const fields = ['dependencies', 'optionalDependencies', 'peerDependencies'];
  return fields.flatMap((field) => entriesAt(manifest, field).map(([name]) => name)).filter(isPackageName);
}

/** A name from a manifest becomes part of a path, so it must not be able to leave its folder. */
export function isPackageName(name: string): boolean {
  return /^(?:@[\w~-][\w.~-]*\/)?[\w~-][\w.~-]*$/.test(name);
}
