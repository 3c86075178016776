import { isFunction, isString, namesOf, unwrap } from '../code/javascript-names.ts';
import type { Node } from '../code/javascript.ts';
import type { Bindings } from '../code/javascript-bindings.ts';

export type Call = Extract<Node, { type: 'CallExpression' }>;

const TEST_FUNCTIONS = /^(?:[fx]?(?:it|describe)|x?(?:test|context|specify)|suite|bench|QUnit|Deno)$/;
const HOOKS = /^(?:before|after)(?:Each|All)?$/;
const FRAMEWORKS = /^(?:(?:node|bun):test|vitest|@jest\/globals|@playwright\/test|mocha|ava|tape?|uvu|qunit)$/;
const MOST_ALIASES = 5;

/** The name under which a test framework knows `name`, or nothing when the file makes it something else. */
export function testFunctionNamed(name: string, bindings: Bindings, steps = MOST_ALIASES): string | undefined {
  const binding = bindings.get(name);
  if (!binding) return TEST_FUNCTIONS.test(name) ? name : undefined;
  const { source, imported = name, value } = binding;
  if (source && FRAMEWORKS.test(source)) {
    return TEST_FUNCTIONS.test(imported) ? imported : binding.imported ? undefined : 'test';
  }
  // Projects re-export and extend these three under the same names.
  if (/^(?:it|test|describe)$/.test(imported) && (source || value?.type !== 'ObjectExpression')) return imported;
  if (!value || steps === 0) return undefined;
  const [root = ''] = namesOf(value.type === 'ConditionalExpression' ? value.consequent : value);
  return testFunctionNamed(root, bindings, steps - 1) && 'test';
}

/** True for a call with a title and a body, which is how tests look whatever the function is called. */
export function hasTitleAndBody({ arguments: parts }: Call): boolean {
  return isString(parts[0]) && parts.slice(1).some((part) => isFunction(unwrap(part)));
}

/** The call that declares the nearest test, suite or hook around a node. */
export function testAround(ancestors: readonly Node[], bindings: Bindings): Call | undefined {
  return ancestors.findLast((node, index): node is Call => {
    if (node.type !== 'CallExpression' || !isFunction(ancestors[index + 1])) return false;
    const names = namesOf(node.callee);
    const [root = ''] = names;
    const isSubtest = names.at(-1) === 'test' && hasTitleAndBody(node);
    return isSubtest || HOOKS.test(root) || testFunctionNamed(root, bindings) !== undefined;
  });
}

export function isParameter(name: string, ancestors: readonly Node[]): boolean {
  return ancestors.some((node) => isFunction(node) && node.params.some((parameter) => declares(parameter, name)));
}

/** True for `this.skip()`, and for `t.skip()` or `skip()` on the context that a test's body receives. */
export function skipsThroughContext(name: string, call: Call, ancestors: readonly Node[]): boolean {
  if (call.arguments.some((part) => part.type === 'Literal' && typeof part.value === 'number')) return false;
  return ancestors.some((body, index) => {
    const declaration = ancestors[index - 1];
    if (!isFunction(body) || declaration?.type !== 'CallExpression') return false;
    const callee = namesOf(declaration.callee);
    const declarer = callee.find((part) => part !== 't') ?? '';
    if (!TEST_FUNCTIONS.test(declarer) && !HOOKS.test(declarer)) return false;
    if (name === 'this') return body.type === 'FunctionExpression' && call.arguments.length === 0;
    // The parameters of a table's body are its row, and other destructured names are fixtures.
    const contexts = callee.includes('each') ? [] : body.params.slice(0, 2);
    return contexts.some((part) => declares(part, name) && (part.type === 'Identifier' || name === 'skip'));
  });
}

/** True when the node runs only if some condition holds, within its own function. */
export function isUnderCondition(node: Node, ancestors: readonly Node[]): boolean {
  for (let index = ancestors.length - 1, child = node; index >= 0; index -= 1) {
    const parent = ancestors[index] as Node;
    if (isFunction(parent)) return false;
    const isBranch = parent.type === 'IfStatement' || parent.type === 'ConditionalExpression';
    if (isBranch && parent.test.type !== 'Literal') return true;
    if (parent.type === 'LogicalExpression' || parent.type === 'SwitchCase' || parent.type === 'CatchClause')
      return true;
    if (
      parent.type === 'BlockStatement' &&
      parent.body.some((earlier) => earlier.end <= child.start && leavesEarly(earlier))
    )
      return true;
    child = parent;
  }
  return false;
}

function declares(parameter: Node, name: string): boolean {
  if (parameter.type !== 'ObjectPattern') return parameter.type === 'Identifier' && parameter.name === name;
  return parameter.properties.some((part) => part.type === 'Property' && declares(part.value, name));
}

function leavesEarly(statement: Node): boolean {
  if (statement.type !== 'IfStatement') return false;
  const { consequent } = statement;
  return (consequent.type === 'BlockStatement' ? consequent.body.at(-1) : consequent)?.type === 'ReturnStatement';
}
