import { posix } from 'node:path';
import { groupBy } from '../../../core/collections.ts';
import { maskSecrets } from '../../../core/secrets.ts';
import { VerigraphError } from '../../../core/error.ts';
import type { Workspace } from '../../../core/workspace.ts';
import type { TestResult } from '../../../repo/results/model.ts';
import type { DeclaredTest } from '../../../repo/tests/declared-test.ts';
import { fileRoles } from '../../../repo/tests/file-roles.ts';
import { readTests } from '../../../repo/tests/read-tests.ts';
import { TEST_GLOBS } from '../../../repo/tests/test-globs.ts';
import { isSameFile } from './choose-case.ts';
import { squashed } from './words.ts';

/** A test in its source file. */
export interface SourceTest {
  file: string;
  line: number;
  name: string;
  suites: string[];
  isTodo: boolean;
  /** Its own comments, and then those above each suite around it. */
  comments: string[];
  /** What the file says before its first test. It may name a feature, but links no test. */
  header: string;
}

// `%s`, `$name` and `${name}` are filled in when the test runs.
const PLACEHOLDER = /%[a-z#]|\$\{[^}]*\}|\$[\w.]+/i;
const LAST_PART = /^.*(?: [>›] |::)/s;
const SOURCE_FILE = /^\S+\.(?:[cm]?[jt]sx?|py|go|rs)$/;

/** Finds the source of the tests in a report. */
export class SourceTests {
  /** The test files that could not be parsed, each with the cause. */
  readonly unreadable: VerigraphError[] = [];
  /** What each test file says before its first test. */
  readonly headers: Map<string, string>;
  readonly #byName: Map<string, { test: SourceTest }[]>;
  readonly #computed: { test: SourceTest; pattern: RegExp }[];

  constructor(workspace: Workspace, folder: string) {
    const roleOf = fileRoles(workspace);
    const tests = workspace
      .match(TEST_GLOBS.map((glob) => posix.join(folder, glob)))
      .filter((file) => roleOf(file) === 'test' || (file.endsWith('.rs') && roleOf(file) === 'source'))
      .flatMap((file) => this.#testsIn(workspace, file));
    this.headers = new Map(tests.map(({ file, header }) => [file, header]));
    // Some runners report a test by its own name, and others put the names of its suites first.
    const keyed = tests.flatMap((test) => {
      const keys = new Set([squashed(test.name), squashed([...test.suites, test.name].join(''))]);
      return [...keys].map((key) => ({ key, test }));
    });
    this.#byName = groupBy(keyed, ({ key }) => key);
    this.#computed = tests.flatMap((test) => {
      const parts = test.name.split(PLACEHOLDER).map(squashed);
      const isComputed = [test.name, ...test.suites].some((name) => PLACEHOLDER.test(name));
      return isComputed && parts.join('') !== '' ? { test, pattern: new RegExp(`${parts.join('.*')}$`) } : [];
    });
  }

  /** The tests that may have given this result. There are several when the report does not tell them apart. */
  find(result: TestResult, resultsFile: string): SourceTest[] {
    const name = squashed(result.name);
    const keys = [result.name, result.name.replace(LAST_PART, ''), result.name.replace(/\[.*\]$/s, '')].map(squashed);
    const places = [result.file ?? '', result.classname, ...result.suites];
    const reportedFiles = places.filter((place) => SOURCE_FILE.test(place));
    const context = squashed([...places, result.name].join(''));
    const fits = (test: SourceTest): boolean =>
      (reportedFiles.length === 0 || reportedFiles.some((file) => isSameFile(file, test.file))) &&
      (!test.file.endsWith('.py') || context.includes(squashed(posix.parse(test.file).name))) &&
      test.suites.every((suite) => suite.split(PLACEHOLDER).every((part) => context.includes(squashed(part))));

    let left = [...new Set(keys.flatMap((key) => this.#byName.get(key) ?? []).map(({ test }) => test))].filter(fits);
    if (left.length === 0)
      left = this.#computed.flatMap(({ test, pattern }) => (pattern.test(name) && fits(test) ? test : []));
    const keepBest = (score: (test: SourceTest) => number): void => {
      const best = Math.max(...left.map(score));
      left = left.filter((test) => score(test) === best);
    };
    keepBest(({ suites }) => suites.join('').length);
    keepBest(({ file }) => sharedFolders(file, resultsFile));
    // A Go package, a Python module and a Rust module are reported by the last parts of their paths.
    keepBest(({ file }) => {
      const parts = file.replace(/\/[^/]+\.go$|\.\w+$/, '').split('/');
      return parts.filter((_, from) => context.includes(squashed(parts.slice(from).join('')))).length;
    });
    return left;
  }

  #testsIn(workspace: Workspace, file: string): SourceTest[] {
    try {
      const text = workspace.readText(file);
      const declared = file.endsWith('.rs') && !/#\[[\w:]*test\b/.test(text) ? [] : (readTests(text, file) ?? []);
      const header = text
        .split('\n', Math.min(declared[0]?.line ?? 1, declared[0]?.comments[0]?.line ?? Infinity) - 1)
        .join('\n');
      const suites = declared.filter(({ kind }) => kind === 'suite').reverse();
      const mask = (name: string): string => maskSecrets(name, workspace.env);
      return declared
        .filter(({ kind }) => kind === 'test')
        .map((test) => {
          const around = suites.filter(({ line, endLine }) => line <= test.line && test.endLine <= endLine);
          const comments = [test, ...around].map(commentsOf).filter(Boolean);
          const isTodo = test.modifiers.includes('todo');
          return {
            file,
            line: test.line,
            name: mask(test.name),
            suites: test.suites.map(mask),
            isTodo,
            comments,
            header,
          };
        });
    } catch (error) {
      if (!(error instanceof VerigraphError)) throw error;
      this.unreadable.push(error);
      return [];
    }
  }
}

/** A loose comment inside a suite belongs to no test, so a suite has only those directly above it. */
function commentsOf({ kind, line, comments, syntax }: DeclaredTest): string {
  const own = comments.filter((comment) => kind === 'test' || comment.endLine < line).map(({ text }) => text);
  const docstring = syntax.language === 'python' ? /:[^\n]*\n\s*r?("""|''')([^]*?)\1/.exec(syntax.node.text()) : null;
  // The first string in a class may be the docstring of its first method.
  const isOwn =
    docstring &&
    syntax.language === 'python' &&
    (kind === 'test' || !/\bdef /.test(docstring.input.slice(0, docstring.index)));
  return [...own, ...(isOwn ? [docstring[2]] : [])].join('\n');
}

function sharedFolders(one: string, other: string): number {
  const [mine, theirs] = [posix.dirname(one).split('/'), posix.dirname(other).split('/')];
  const differing = mine.findIndex((name, index) => name !== theirs[index]);
  return differing === -1 ? mine.length : differing;
}
