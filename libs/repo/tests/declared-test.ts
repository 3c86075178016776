import type { Node } from '../code/javascript.ts';
import type { Grammar, TreeNode } from '../code/tree-sitter.ts';
import type { TestMark } from './test-mark.ts';

/** A test, or a suite of tests, as its file declares it. */
export interface DeclaredTest {
  kind: 'test' | 'suite';
  /** The title or the function's name. A title that is worked out at run time is given as its code. */
  name: string;
  /** The names of the suites, classes, modules and tests around it, outermost first. */
  suites: string[];
  /** Its first and last line, with its decorators or attributes. */
  line: number;
  endLine: number;
  /** What is chained to it or put on it: `each` and `todo`, `pytest.mark.xfail`, `should_panic`. */
  modifiers: string[];
  /** Its own marks. A mark on a suite around it is on that suite. */
  marks: TestMark[];
  /** The comments directly above it and those inside it, except inside a test that it holds. */
  comments: Comment[];
  /**
   * The call or the function. The offsets of a JavaScript node index the file's text, and the offsets of the others
   * are in `node.range()`.
   */
  syntax: { language: 'javascript'; node: Node } | { language: Grammar; node: TreeNode };
}

export interface Comment {
  /** With the characters that open and close it. */
  text: string;
  line: number;
  endLine: number;
}

/** What the reader of one language finds. The tests are in source order, so a suite comes before its tests. */
export interface TestSyntax {
  tests: Omit<DeclaredTest, 'marks' | 'comments'>[];
  marks: TestMark[];
  comments: Comment[];
}
