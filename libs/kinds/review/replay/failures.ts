import { posix } from 'node:path';
import type { Change } from '../change.ts';
import type { Symbols } from '../code/symbols.ts';
import { identifiersIn } from '../code/tokens.ts';
import type { TestUnit } from '../tests/test-units.ts';
import { cannotLoad, isAssertionFailure, type Failure } from './runner-output.ts';
import type { TestFile } from './test-files.ts';
import type { TestRun } from './test-runner.ts';

const NAMES_A_FILE = /\.(?:[cm]?[jt]sx?|py)(?: \]|$)|^$/;
const MOST_LINES_SHOWN = 8;
/** Stack frames, quoted source, and the bookkeeping of TAP. */
const NOISE =
  /^\s*(?:at |❯ |\d*\s*\| |-{3,}$|\.{3}$|[-=_⎯]{5,}|(?:duration_ms|type|location|failureType|code|name|operator|stack): |.*\((?:node|file):|.*node:internal|.*:\d+:\d+\)$)|^\s*$/;

/** Splits the failures by whether `others` has them too. Each of the others accounts for one. */
export function compareFailures(
  failures: readonly Failure[],
  others: readonly Failure[],
): { shared: Failure[]; own: Failure[] } {
  const names = others.map(({ name }) => name);
  const shared = failures.filter(({ name }) => names.includes(name) && names.splice(names.indexOf(name), 1));
  return { shared, own: failures.filter((failure) => !shared.includes(failure)) };
}

/** The test that a failure names. Runners add files, suites and parameters to a name, so the longest part wins. */
export function testOf<Item>(
  { name }: Failure,
  items: readonly Item[],
  unitOf: (item: Item) => TestUnit | undefined,
): Item | undefined {
  const scoreOf = (item: Item): number => {
    const unit = unitOf(item);
    const at = unit?.name ? name.lastIndexOf(unit.name) : -1;
    if (
      !unit ||
      at === -1 ||
      /[\w]/.test(name[at - 1] ?? '') ||
      !/^(?:$|[/[:.]| [([>›-])/.test(name.slice(at + unit.name.length))
    )
      return 0;
    return unit.name.length + unit.suites.filter((suite) => name.includes(suite)).length;
  };
  const [best] = items.filter((item) => scoreOf(item) > 0).sort((a, b) => scoreOf(b) - scoreOf(a));
  return best;
}

/** True when no test was run at all: the runner is missing, or nothing could be loaded. */
export function ranNothing({ failures, hasPasses, timedOut, output }: TestRun): boolean {
  if (timedOut) return true;
  return (
    !hasPasses &&
    failures.length > 0 &&
    failures.every((failure) => cannotLoad(failure.output) || (NAMES_A_FILE.test(failure.name) && cannotLoad(output)))
  );
}

/** The part of a failure's output that tells its cause. */
export function causeOf({ name, output }: Failure): string {
  const lines = output.split('\n').filter((line) => !NOISE.test(line));
  // pytest marks the lines that explain a failure.
  const marked = lines.filter((line) => /^[E>] {3}/.test(line));
  const shown = marked.length > 0 ? marked : lines;
  const part = name === '' ? shown.slice(-MOST_LINES_SHOWN) : shown.slice(0, MOST_LINES_SHOWN);
  return part.map((line) => line.trim().slice(0, 200)).join('\n');
}

/** Tells a failure that shows changed behaviour from one that only shows that names or files moved. */
export class FailureReader {
  readonly #change: Change;
  readonly #goneNames: string[];
  readonly #testFiles: readonly TestFile[];

  constructor(change: Change, { removed, renamed }: Symbols, testFiles: readonly TestFile[]) {
    this.#change = change;
    this.#testFiles = testFiles.filter(
      ({ status, role }) => status !== 'added' && role !== 'fixture' && role !== 'settings',
    );
    const goneFiles = change.withRole('source').filter(({ status }) => status === 'removed');
    this.#goneNames = [...removed, ...renamed, ...goneFiles.map(({ path }) => posix.parse(path).name)];
  }

  isLoadFailure(failure: Failure, run: TestRun): boolean {
    if (run.timedOut) return false;
    if (cannotLoad(failure.output)) return true;
    if (!NAMES_A_FILE.test(failure.name) || isAssertionFailure(failure.output)) return false;
    // Some runners name only the file, and print the cause elsewhere or not at all.
    const files = failure.name === '' ? this.#testFiles.map(({ path }) => path) : this.filesNamedIn(failure.name);
    return cannotLoad(run.output) || files.some((file) => this.usesGoneName(this.#change.text('base', file)));
  }

  /** True when the test, or the error that it met, names something that the change renamed or removed. */
  failsOnGoneName({ output }: Failure, test: TestUnit | undefined): boolean {
    if (test && this.usesGoneName(test.text)) return true;
    const errors =
      output.match(
        /\b(?:Type|Reference|Attribute|Name|NoMethod)Error\b.*|.*(?:is not (?:a function|a constructor|defined)|does not exist).*/g,
      ) ?? [];
    return errors.some((line) => this.#goneNames.some((name) => line.split(/[^\w$]+/).includes(name)));
  }

  usesGoneName(code: string): boolean {
    const names = identifiersIn(code);
    return this.#goneNames.some(
      (name) =>
        names.has(name) || code.includes(`/${name}.`) || code.includes(`/${name}'`) || code.includes(`/${name}"`),
    );
  }

  /** The changed test files of the base that the text names, perhaps as compiled or as a Python module. */
  filesNamedIn(text: string): string[] {
    const words = new Set(
      text.split(/[^\w.-]+/).flatMap((word) => [word, word.replace(/\.\w+$/, ''), ...word.split('.')]),
    );
    return this.#testFiles
      .map(({ path }) => path)
      .filter((path) =>
        path.endsWith('.rs') ? text.includes(path.split('/').slice(-2).join('/')) : words.has(posix.parse(path).name),
      );
  }
}
