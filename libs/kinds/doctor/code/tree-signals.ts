// What the scans of Python, Go and Rust have in common.

import { declarationNames } from '../../../repo/code/tree-declarations.ts';
import { fieldOf, kindOf, lineOf, type Grammar, type TreeNode } from '../../../repo/code/tree-sitter.ts';
import { shapeOf, withoutLayout } from '../../../repo/code/without-layout.ts';
import { itemAfter } from '../../../repo/tests/rust-tests.ts';
import type { TreeMark } from '../../../repo/tests/tree-tests.ts';
import { isRemoteUrl, type Identity, type Signal } from './signal.ts';

const LOOPS = /^(?:while_statement|for_statement|while_expression|loop_expression|for_expression)$/;
const HOLDS_STATEMENTS = /^(?:module|source_file|block|statement_list|field_declaration_list|\w+_spec_list)$/;

/** The code of each constant's value, by its name. */
export type Constants = ReadonlyMap<string, string | undefined>;

/** A signal that a node's own code identifies. */
export function signalAt(grammar: Grammar, node: TreeNode, kind: Signal['kind'], text: string): Signal {
  return { kind, line: lineOf(node), text, ...identityAt(grammar, node) };
}

export function identityAt(grammar: Grammar, node: TreeNode, code = node.text()): Identity {
  const names = declarationNames(node, grammar);
  return { declaration: names.join('.') || undefined, syntax: withoutLayout(code, grammar, localNames(node, names)) };
}

/** The names that a rename would change: those of the declaration, and of the parameters around the node. */
export function localNames(node: TreeNode, declared: readonly string[]): (name: string) => boolean {
  const parameters = [node, ...node.ancestors()].map((holder) => fieldOf(holder, 'parameters')?.text() ?? '').join(' ');
  const names = new Set([...declared.flatMap((name) => name.split('.')), ...(parameters.match(/\b[a-z_]\w*/g) ?? [])]);
  return (name) => names.has(name);
}

/** A skip or a retry is identified by its test, and by the start of the test's body in case the test is renamed. */
export function markSignal(grammar: Grammar, { mark, node }: TreeMark): Signal {
  const decorated = node
    .ancestors()
    .find((ancestor) => kindOf(ancestor) === 'decorator')
    ?.parent();
  const test = kindOf(node) === 'attribute_item' ? itemAfter(node) : fieldOf(decorated, 'definition');
  return { ...mark, ...identityAt(grammar, test ?? node, fieldOf(test, 'body')?.text()) };
}

/**
 * A suppression comment is identified by the shape of the statement on its line. A formatter may move the comment to
 * another line of that statement, and anything that the statement names may be renamed.
 */
export function suppressionIdentity(grammar: Grammar, root: TreeNode, directive: string, line: number): Identity {
  let statement: TreeNode | undefined;
  for (let node: TreeNode | undefined = root; node;) {
    const parent: TreeNode = node;
    node = parent.namedChildren().find((child) => {
      const { start, end } = child.range();
      return start.line < line && line <= end.line + 1 && kindOf(child) !== 'comment';
    });
    const isStatement = HOLDS_STATEMENTS.test(kindOf(parent)) || /^(?:assignment|\w+_spec)$/.test(kindOf(node));
    if (node && isStatement) statement = fieldOf(node, 'definition') ?? node;
  }
  const declaration = (statement && declarationNames(statement, grammar).join('.')) || undefined;
  return { declaration, syntax: `${directive.replace(/\s/g, '')} ${shapeOf(statement?.text() ?? '', grammar)}` };
}

/** A pause in a loop that ends on a condition is how a test waits for that condition. */
export function isPolling(node: TreeNode): boolean {
  const loop = node.ancestors().find((ancestor) => LOOPS.test(kindOf(ancestor)));
  if (!loop) return false;
  const isCounted = kindOf(loop).startsWith('for') && /\bin\b|\brange\b|;/.test(loop.text().split('\n', 1)[0] ?? '');
  return !isCounted || /\b(?:break|return)\b/.test(loop.text());
}

/** The code of a call's arguments, with a constant's value in place of its name. */
export function argumentsOf(call: TreeNode, constants?: Constants): string[] {
  return (fieldOf(call, 'arguments')?.namedChildren() ?? []).map(
    (argument) => constants?.get(argument.text()) ?? argument.text(),
  );
}

/** The request that a call makes, when one of its arguments is a literal URL of another machine. */
export function remoteRequest(
  grammar: Grammar,
  call: TreeNode,
  name: string,
  constants?: Constants,
): Signal | undefined {
  for (const argument of argumentsOf(call, constants).slice(0, 3)) {
    const url = /^(?:url=)?[rfb]{0,2}["'`]([^"'`]*)/.exec(argument)?.[1] ?? '';
    if (isRemoteUrl(url, true)) return signalAt(grammar, call, 'network-call', `${name}("${url}")`);
  }
  return undefined;
}
