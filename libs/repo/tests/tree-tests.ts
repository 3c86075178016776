// What the readers of Python, Go and Rust tests have in common.

import { isUnderCondition, outermostFunction } from '../code/tree-control-flow.ts';
import { fieldOf, lineOf, type Grammar, type TreeNode } from '../code/tree-sitter.ts';
import type { TestSyntax } from './declared-test.ts';
import type { TestMark } from './test-mark.ts';

export type TreeTest = TestSyntax['tests'][number];

export interface TreeMark {
  mark: TestMark;
  node: TreeNode;
}

/** `first` is the decorator or attribute where the test starts. */
export function spanOf(language: Grammar, node: TreeNode, first = node): Pick<TreeTest, 'line' | 'endLine' | 'syntax'> {
  return { line: lineOf(first), endLine: node.range().end.line + 1, syntax: { language, node } };
}

export function nameOf(definition: TreeNode | null | undefined): string {
  return fieldOf(definition, 'name')?.text() ?? '';
}

/** A skip made by a statement, named after the test that holds it. */
export function skipInBody(node: TreeNode, name: string, narrow = false): TreeMark {
  const test = outermostFunction(node);
  const text = nameOf(test) ? `${name} in ${nameOf(test)}` : name;
  const skip = { conditional: isUnderCondition(node), reason: node.text(), testLine: test && lineOf(test) };
  return { node, mark: { kind: 'test-skip', line: lineOf(node), text, narrow, skip } };
}
