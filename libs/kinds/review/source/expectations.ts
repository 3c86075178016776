import { memoised } from '../../../core/collections.ts';
import { fileRoles } from '../../../repo/tests/file-roles.ts';
import type { Change } from '../change.ts';
import { isParsable } from '../code/parse.ts';
import { testUnitsOf, type TestUnit } from '../tests/test-units.ts';

/** A place where a test of the head holds some values. */
export interface Expectation {
  file: string;
  line: number;
  text: string;
  /** The base's test had that line too. */
  isOld: boolean;
}

const CASE_HEIGHT = 3;

/** Searches the head's tests. Only the files that hold the wanted words are parsed. */
export class Expectations {
  readonly #change: Change;
  readonly #units = new Map<string, TestUnit[]>();
  #files: string[] | undefined;

  constructor(change: Change) {
    this.#change = change;
  }

  /** The tests that hold all the values together, and one of the names. Each is placed at the first of the values. */
  find(values: readonly string[], names: readonly string[]): Expectation[] {
    const words = values.flatMap((value) =>
      /^(?:true|false|null)$/.test(value) ? [] : (value.match(/\p{L}+/gu) ?? []),
    );
    return this.#testsWith(words, names).flatMap((test) => this.#expectationIn(test, values) ?? []);
  }

  /** An assertion in a test that uses one of the names, provided that the change edits no such test. */
  findUnchanged(names: readonly string[]): Expectation | undefined {
    const tests = this.#testsWith([], names).filter(({ name }) => name !== '');
    if (tests.some(({ file, text }) => !this.#change.text('base', file).includes(text))) return undefined;
    return tests.flatMap((test) => this.#expectationIn(test, test.body.assertions[0]?.values ?? []) ?? [])[0];
  }

  #testsWith(words: readonly string[], names: readonly string[]): TestUnit[] {
    if (names.length === 0) return [];
    const mention = new RegExp(
      `(?<![\\w$])(?:${names.map((name) => name.replaceAll('$', '\\$')).join('|')})(?![\\w$])`,
    );
    const mayHold = (text: string): boolean => words.every((word) => text.includes(word)) && mention.test(text);
    return this.#testFiles()
      .filter((file) => mayHold(this.#change.text('head', file)))
      .flatMap((file) => this.#unitsOf(file))
      .filter(({ text }) => mayHold(text));
  }

  #expectationIn({ file, body }: TestUnit, [first = '', ...others]: readonly string[]): Expectation | undefined {
    const places = [...body.assertions, ...body.values.map(({ line, value }) => ({ line, values: [value] }))];
    // In a table, or before an assertion, the values of one case stand on neighbouring lines.
    const isNear = (line: number, value: string): boolean =>
      body.values.some((it) => it.value === value && Math.abs(it.line - line) <= CASE_HEIGHT);
    const place = places.find(
      ({ line, values }) =>
        values.includes(first) && others.every((value) => values.includes(value) || isNear(line, value)),
    );
    if (!place) return undefined;
    const text = this.#change.text('head', file).split('\n')[place.line - 1]?.trim() ?? '';
    return { file, line: place.line, text, isOld: this.#change.text('base', file).includes(text) };
  }

  #testFiles(): string[] {
    if (this.#files) return this.#files;
    const { head } = this.#change;
    const roleOf = fileRoles(head);
    const mayHoldTests = (file: string): boolean =>
      roleOf(file) === 'test' || (roleOf(file) === 'source' && file.endsWith('.rs'));
    this.#files = head.files.filter((file) => isParsable(file) && mayHoldTests(file));
    this.#change.preload('head', this.#files);
    return this.#files;
  }

  #unitsOf(path: string): TestUnit[] {
    const change = this.#change;
    const read = (): TestUnit[] => testUnitsOf(change.text('head', path), { path, role: fileRoles(change.head)(path) });
    return memoised(this.#units, path, () => change.orUnreadable(path, read) ?? []);
  }
}
