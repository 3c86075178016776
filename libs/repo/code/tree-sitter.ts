import type * as AstGrep from '@ast-grep/napi';
import { createRequire } from 'node:module';
import { screenNesting } from './nesting.ts';

export type Grammar = 'python' | 'go' | 'rust';
export type TreeNode = AstGrep.SgNode;

let loaded: typeof AstGrep | undefined;

/** Parses with tree-sitter, which is loaded on first use and reads on past a syntax error. */
export function parseTree(text: string, file: string, grammar: Grammar): TreeNode {
  screenNesting(text, file);
  return (loaded ??= load()).parse(grammar, text).root();
}

/** The nodes of these kinds, in source order; with `regex` (Rust syntax), only those whose text it matches. */
export function findKinds(root: TreeNode, kinds: readonly string[], regex?: string): TreeNode[] {
  return root.findAll({ rule: { any: kinds.map((kind) => ({ kind })), ...(regex && { regex }) } });
}

export function kindOf(node: TreeNode | null | undefined): string {
  return String(node?.kind() ?? '');
}

export function fieldOf(node: TreeNode | null | undefined, name: string): TreeNode | undefined {
  return node?.field(name as never) ?? undefined;
}

/** The line, from 1, where the node starts. */
export function lineOf(node: TreeNode): number {
  return node.range().start.line + 1;
}

function load(): typeof AstGrep {
  const required = createRequire(import.meta.url);
  const astGrep = required('@ast-grep/napi') as typeof AstGrep;
  // Only the first registration in a process counts, so it names every grammar.
  astGrep.registerDynamicLanguage({
    python: required('@ast-grep/lang-python'),
    go: required('@ast-grep/lang-go'),
    rust: required('@ast-grep/lang-rust'),
  });
  return astGrep;
}
