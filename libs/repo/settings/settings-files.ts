import { memoised } from '../../core/collections.ts';
import { VerigraphError } from '../../core/error.ts';
import type { Workspace } from '../../core/workspace.ts';
import { readCode } from '../code/read-code.ts';
import { matcher } from '../files/matcher.ts';
import { MEGABYTE } from '../files/read.ts';
import { fileRoles } from '../tests/file-roles.ts';
import { isMaintained } from '../tests/path-roles.ts';

export type Reader<Value> = (text: string, path: string) => Value;

export interface Place {
  file: string;
  /** Absent for a whole file, or one that is missing. */
  line?: number;
}

const LARGEST_FILE = 8 * MEGABYTE;

const parsed = new WeakMap<Workspace, Map<Reader<unknown>, Map<string, unknown>>>();

/** Finds and parses the settings of a project, leaving out fixtures and vendored code. Each file is parsed once. */
export class SettingsFiles {
  readonly workspace: Workspace;
  /** The files that `read` could not read, with the reason. Nothing is known about their settings. */
  readonly unreadable = new Map<string, VerigraphError>();
  /** The files that `select` chooses from. */
  readonly paths: readonly string[];
  readonly #selections = new Map<string, string[]>();

  constructor(workspace: Workspace, files = workspace.files) {
    const roleOf = fileRoles(workspace);
    this.workspace = workspace;
    this.paths = files.filter((path) => isMaintained(roleOf(path)));
  }

  /** The files that match, nearest the root first. */
  select(...globs: (string | readonly string[])[]): string[] {
    const patterns = globs.flat();
    return memoised(this.#selections, patterns.join('\n'), () =>
      this.paths.filter(matcher(patterns)).sort((a, b) => a.split('/').length - b.split('/').length),
    );
  }

  /** What the reader makes of the file, or nothing if the file cannot be read. */
  read<Value>(path: string, reader: Reader<Value>): Value | undefined {
    const byReader = memoised(parsed, this.workspace, () => new Map());
    const values = memoised(byReader, reader, () => new Map<string, unknown>());
    const value = memoised(values, path, () => this.#attempt(path, reader));
    if (!(value instanceof VerigraphError)) return value as Value;
    this.unreadable.set(path, value);
    return undefined;
  }

  #attempt(path: string, reader: Reader<unknown>): unknown {
    try {
      return reader(readCode(this.workspace, path, LARGEST_FILE), path);
    } catch (error) {
      if (error instanceof RangeError) return new VerigraphError('The file is nested too deeply.', { file: path });
      if (error instanceof VerigraphError) return error;
      throw error;
    }
  }
}
