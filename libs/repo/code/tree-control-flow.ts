// Questions about the code around a node, for Python, Go and Rust.

import { fieldOf, findKinds, kindOf, type TreeNode } from './tree-sitter.ts';

const FUNCTIONS = /^(?:function_definition|function_declaration|method_declaration|func_literal|function_item)$/;
const BRANCHES =
  /^(?:if_statement|conditional_expression|except_clause|case_clause|expression_case|type_case|default_case|communication_case)$/;

export function outermostFunction(node: TreeNode): TreeNode | undefined {
  return node.ancestors().findLast((ancestor) => FUNCTIONS.test(kindOf(ancestor)));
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

function leavesEarly(statement: TreeNode): boolean {
  const isBranching = /^(?:if|try|for|expression_switch)_statement$/.test(kindOf(statement));
  return isBranching && findKinds(statement, ['return_statement']).length > 0;
}
