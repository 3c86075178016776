import { fieldOf, findKinds, kindOf, lineOf, type TreeNode } from '../../../repo/code/tree-sitter.ts';
import { isRemoteUrl, type Signal } from './signal.ts';

// What Python, Go and Rust have in common.

const FUNCTIONS = /^(?:function_definition|function_declaration|method_declaration|func_literal|function_item)$/;
const BRANCHES =
  /^(?:if_statement|conditional_expression|except_clause|case_clause|expression_case|type_case|default_case|communication_case)$/;
const LOOPS = /^(?:while_statement|for_statement|while_expression|loop_expression|for_expression)$/;

/** The code of each constant's value, by its name. */
export type Constants = ReadonlyMap<string, string | undefined>;

export function signalAt(node: TreeNode, kind: Signal['kind'], text = ''): Signal {
  return { kind, line: lineOf(node), text };
}

/** A skip made by a statement, named after the test that holds it. */
export function skipInBody(node: TreeNode, name: string, narrow = false): Signal {
  const test = node.ancestors().findLast((ancestor) => FUNCTIONS.test(kindOf(ancestor)));
  const testName = fieldOf(test, 'name')?.text();
  const skip = { conditional: isUnderCondition(node), reason: node.text(), testLine: test && lineOf(test) };
  return { ...signalAt(node, 'test-skip', testName ? `${name} in ${testName}` : name), narrow, skip };
}

/** True when the node runs only if some condition holds, within its own function. */
export function isUnderCondition(node: TreeNode): boolean {
  for (let child = node, parent; (parent = child.parent()) && !FUNCTIONS.test(kindOf(parent)); child = parent) {
    if (BRANCHES.test(kindOf(parent)) && !/^true$/i.test(fieldOf(parent, 'condition')?.text() ?? '')) return true;
    const mayLeave = /^(?:block|statement_list)$/.test(kindOf(parent)) && parent.text().includes('return');
    if (mayLeave && child.prevAll().some(leavesEarly)) return true;
  }
  return false;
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
export function remoteRequest(call: TreeNode, name: string, constants?: Constants): Signal | undefined {
  for (const argument of argumentsOf(call, constants).slice(0, 3)) {
    const url = /^(?:url=)?[rfb]{0,2}["'`]([^"'`]*)/.exec(argument)?.[1] ?? '';
    if (isRemoteUrl(url, true)) return signalAt(call, 'network-call', `${name}("${url}")`);
  }
  return undefined;
}

function leavesEarly(statement: TreeNode): boolean {
  const isBranching = /^(?:if|try|for|expression_switch)_statement$/.test(kindOf(statement));
  return isBranching && findKinds(statement, ['return_statement']).length > 0;
}
