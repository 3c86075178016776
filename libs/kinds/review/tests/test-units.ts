import { readTests } from '../../../repo/tests/read-tests.ts';
import type { Change, ChangedFile, Side } from '../change.ts';
import { isParsable, parseSyntax } from '../code/parse.ts';
import { rustTestRanges, rustTestsOf, type LineRange } from '../code/rust-tests.ts';
import { visit, type Syntax } from '../code/syntax.ts';
import { treeSyntaxAround } from '../code/tree-syntax.ts';
import { readBody, type TestBody } from './test-body.ts';

/** One test, or all the code of a file that lies outside its tests: helpers, set-up and shared tables. */
export interface TestUnit {
  file: string;
  /** Empty for the code outside the tests. */
  name: string;
  suites: string[];
  line: number;
  text: string;
  /** Marks that hold on every machine, its own and those of its suites. */
  isSkipped: boolean;
  isFocused: boolean;
  /** Parsed on first use. Most tests of a changed file are unchanged, and never need it. */
  readonly body: TestBody;
}

const EXPECTS_FAILURE = /(?:^|\.)(?:xfail|expectedFailure|fails|failing|todo)$/;

/** The changed files that hold test code. In Rust that can be any source file. */
export function filesWithTests(change: Change): ChangedFile[] {
  const testsOf = (side: Side, path: string): string => rustTestsOf(change.text(side, path), path);
  return change.files.filter(({ path, role }) =>
    role === 'source' && path.endsWith('.rs')
      ? testsOf('base', path) !== testsOf('head', path)
      : role === 'test' || role === 'test-support',
  );
}

/** Nothing for a language that review cannot parse. Throws when the file does not parse. */
export function testUnitsOf(text: string, { path: file, role }: Pick<ChangedFile, 'path' | 'role'>): TestUnit[] {
  if (text === '' || !isParsable(file)) return [];
  const lines = text.split('\n');
  const declared = readTests(text, file) ?? [];
  const tests = declared.filter((test) => test.kind === 'test');
  const outermost = tests.filter(
    (test) => !tests.some((other) => other !== test && holds(other, test) && !holds(test, other)),
  );
  const testCode = role === 'source' ? rustTestRanges(text, file) : [{ line: 1, endLine: lines.length }];
  let root: Syntax | undefined;
  const parsed = declared[0]?.syntax;
  const syntax = (): Syntax =>
    (root ??= parsed && parsed.language !== 'javascript' ? treeSyntaxAround(parsed.node) : parseSyntax(text, file));

  const units = outermost.map((test) => {
    const around = declared.filter((other) => holds(other, test));
    const marks = around.flatMap((other) => other.marks).filter((mark) => !mark.skip?.conditional);
    const isExpectedToFail = around.some(({ modifiers }) => modifiers.some((name) => EXPECTS_FAILURE.test(name)));
    return withBody(() => readBody(nodesWithin(syntax(), test), file), {
      file,
      name: test.name || 'unnamed',
      suites: test.suites,
      line: test.line,
      text: lines.slice(test.line - 1, test.endLine).join('\n'),
      isSkipped: isExpectedToFail || marks.some(({ kind }) => kind === 'test-skip'),
      isFocused: marks.some(({ kind }) => kind === 'test-only'),
    });
  });

  const isOutsideTests = (range: LineRange): boolean =>
    !outermost.some((test) => holds(test, range)) &&
    testCode.some(({ line, endLine }) => range.line <= endLine && range.endLine >= line);
  const rest = lines.filter(
    (line, index) => line.trim() !== '' && isOutsideTests({ line: index + 1, endLine: index + 1 }),
  );
  const outside = { file, name: '', suites: [], line: 1, text: rest.join('\n'), isSkipped: false, isFocused: false };
  return [...units, withBody(() => readBody([syntax()], file, isOutsideTests), outside)];
}

/** `the test "adds"`, for the middle of a sentence. */
export function labelOf({ name }: Pick<TestUnit, 'name'>): string {
  return name ? `the test "${name}"` : 'the code around the tests';
}

function withBody(read: () => TestBody, unit: Omit<TestUnit, 'body'>): TestUnit {
  let body: TestBody | undefined;
  return {
    ...unit,
    get body() {
      return (body ??= read());
    },
  };
}

function holds(outer: LineRange, inner: LineRange): boolean {
  return outer.line <= inner.line && inner.endLine <= outer.endLine;
}

function nodesWithin(root: Syntax, range: LineRange): Syntax[] {
  const nodes: Syntax[] = [];
  visit(root, (node) => {
    if (!holds(range, node)) return node.line <= range.endLine && node.endLine >= range.line;
    nodes.push(node);
    return false;
  });
  return nodes;
}
