import { memoised } from '../../core/collections.ts';
import { VerigraphError } from '../../core/error.ts';
import type { Finding } from '../../core/finding.ts';
import { matcher, nameOf } from '../../repo/files/matcher.ts';
import { Lines } from '../../repo/code/lines.ts';
import { MEGABYTE } from '../../repo/files/read.ts';
import type { Workspace } from '../../core/workspace.ts';
import { codeFiles, type CodeFile } from './code/code-files.ts';
import { governing } from './code/signal.ts';
import { exemptionFinder, type ExemptionFinder } from './exemptions.ts';
import { ownFiles } from './own-files.ts';
import { finding } from './rules.ts';
import type { Exemption } from './settings.ts';

const LARGEST_FILE = 8 * MEGABYTE;

export type Reader<Value> = (text: string, path: string) => Value;

type Reading = { value: unknown } | { problem: Finding };

/** The project's own files among those given, each read at most once by each reader. */
export class Survey {
  readonly workspace: Workspace;
  readonly code: readonly CodeFile[];
  readonly exemptionFor: ExemptionFinder;
  readonly #files: { path: string; name: string }[];
  readonly #selections = new Map<string, string[]>();
  readonly #readings = new Map<Reader<unknown>, Map<string, Reading>>();
  #unreadable = new Set<Finding>();

  constructor(workspace: Workspace, files: readonly string[], exemptions?: readonly Exemption[]) {
    this.workspace = workspace;
    this.exemptionFor = exemptionFinder(exemptions);
    this.#files = ownFiles(workspace, files).map((path) => ({ path, name: nameOf(path) }));
    this.code = codeFiles(this.#files);
  }

  /** The files that match, nearest the root first. */
  select(...globs: (string | readonly string[])[]): string[] {
    const patterns = globs.flat();
    return memoised(this.#selections, patterns.join('\n'), () => {
      const isMatch = matcher(patterns);
      const paths = this.#files.filter(({ path }) => isMatch(path)).map(({ path }) => path);
      return paths.sort((a, b) => a.split('/').length - b.split('/').length);
    });
  }

  /** What the reader makes of the file. A file that cannot be read gives nothing, and is remembered as a finding. */
  read<Value>(path: string, reader: Reader<Value>): Value | undefined {
    const readings = memoised(this.#readings, reader, () => new Map<string, Reading>());
    const reading = memoised(readings, path, () => this.#attempt(path, reader));
    if ('value' in reading) return reading.value as Value;
    this.#unreadable.add(reading.problem);
    return undefined;
  }

  /** The findings for the files that `read` could not read since the last call. */
  takeUnreadable(): Finding[] {
    const problems = [...this.#unreadable];
    this.#unreadable = new Set();
    return problems;
  }

  #attempt(path: string, reader: Reader<unknown>): Reading {
    let text = '';
    try {
      text = this.workspace.readText(path, LARGEST_FILE);
      return { value: reader(text, path) };
    } catch (thrown) {
      const error = thrown instanceof RangeError ? new VerigraphError('The file is nested too deeply.') : thrown;
      if (!(error instanceof VerigraphError)) throw error;
      const place = { file: path, line: error.place.line };
      // Known by its fault and not by its name, so that renaming the file is no new debt.
      const code = place.line === undefined ? '' : new Lines(text).textOf(place.line);
      const content = governing(error.message.replace(/\d+/g, 'N'), code);
      const problem = finding('unreadable-file', `Not examined. ${error.message}`, place, { content });
      return {
        problem: error.place.advice ? { ...problem, advice: `${error.place.advice} ${problem.advice}` } : problem,
      };
    }
  }
}
