import { languageOf } from '../code/languages.ts';
import { Lines } from '../code/lines.ts';
import { findKinds, lineOf, parseTree, type Grammar } from '../code/tree-sitter.ts';
import type { Comment, DeclaredTest, TestSyntax } from './declared-test.ts';
import { goMarks, goTests } from './go-tests.ts';
import { javascriptTests } from './javascript-tests.ts';
import { pythonMarks, pythonTests } from './python-tests.ts';
import { rustMarks, rustTests } from './rust-tests.ts';

const READERS = {
  python: { testsIn: pythonTests, marksIn: pythonMarks, commentKinds: ['comment'] },
  go: { testsIn: goTests, marksIn: goMarks, commentKinds: ['comment'] },
  rust: { testsIn: rustTests, marksIn: rustMarks, commentKinds: ['line_comment', 'block_comment'] },
};

/**
 * The tests and suites in a JavaScript, TypeScript, Python, Go or Rust file, in source order. Undefined for another
 * language. Throws an error that names the file when it cannot be parsed.
 */
export function readTests(text: string, path: string): DeclaredTest[] | undefined {
  const language = languageOf(path);
  if (!language) return undefined;
  const syntax = language === 'javascript' ? javascriptTests(text, path) : treeTests(text, path, language);
  const tests: DeclaredTest[] = syntax.tests.map((test) => ({ ...test, marks: [], comments: [] }));
  // An inner test comes later, and so takes its lines from the suite around it.
  const holders: (DeclaredTest | undefined)[] = [];
  for (const test of tests) for (let line = test.line; line <= test.endLine; line += 1) holders[line] = test;
  for (const mark of syntax.marks) {
    const onLine = tests.filter(({ line }) => line === mark.line);
    const named = onLine.find(({ name }) => mark.text.includes(`'${name}'`));
    (named ?? holders[mark.line])?.marks.push(mark);
  }
  attachComments(tests, holders, syntax.comments, new Lines(text));
  return tests;
}

function treeTests(text: string, path: string, grammar: Grammar): TestSyntax {
  const { testsIn, marksIn, commentKinds } = READERS[grammar];
  const root = parseTree(text, path, grammar);
  const comments = findKinds(root, commentKinds).map((node) => {
    const content = node.text().trimEnd();
    return { text: content, line: lineOf(node), endLine: lineOf(node) + content.split('\n').length - 1 };
  });
  return { tests: testsIn(root), marks: marksIn(root).map(({ mark }) => mark), comments };
}

function attachComments(
  tests: readonly DeclaredTest[],
  holders: readonly (DeclaredTest | undefined)[],
  comments: readonly Comment[],
  lines: Lines,
): void {
  const startingAt = new Map(tests.toReversed().map((test) => [test.line, test]));
  for (const comment of comments.toReversed()) {
    const isOnOwnLine = lines
      .textOf(comment.line)
      .trimStart()
      .startsWith(comment.text.split('\n', 1)[0] ?? '');
    const below = isOnOwnLine ? startingAt.get(comment.endLine + 1) : undefined;
    // The comment above this one then belongs to the same test.
    if (below) startingAt.set(comment.line, below);
    (below ?? holders[comment.line])?.comments.unshift(comment);
  }
}
