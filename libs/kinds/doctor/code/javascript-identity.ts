// What identifies a finding in JavaScript or TypeScript: the declaration that holds it, and its syntax without layout.
// Each function takes the nodes from the program down to the code at fault.

import { declarationOf } from '../../../repo/code/javascript-declarations.ts';
import { isFunction, isString, keyName, namesOf } from '../../../repo/code/javascript-names.ts';
import { holdsOffset, walk, type Node, type Program } from '../../../repo/code/javascript.ts';
import { shapeOf, withoutLayout } from '../../../repo/code/without-layout.ts';
import type { Identity } from './signal.ts';

const MOST_STEPS_TO_ANY = 5;
const HOLDS_STATEMENTS = /^(?:Program|BlockStatement|ClassBody|SwitchCase|TSInterfaceBody|TSModuleBlock)$/;

/** For a call in a test. A test's title is its declaration, so the call's syntax leaves the title out. */
export function callIdentity(nodes: readonly Node[], text: string): Identity {
  const call = nodes.at(-1) as Node;
  const [title, next] = call.type === 'CallExpression' ? call.arguments : [];
  const hasTitle = title && next && isString(title) && declarationOf(nodes).depth === nodes.length - 1;
  const code = hasTitle
    ? text.slice(call.start, title.start) + text.slice(title.end, call.end)
    : text.slice(call.start, call.end);
  return identityOf(nodes, (reduce) => reduce(code));
}

/** For an `any`: the way to it from its declaration or statement, such as `parameter 1 > Map > 0`. */
export function anyIdentity(nodes: readonly Node[], text: string): Identity {
  const { depth } = declarationOf(nodes);
  const start = Math.max(
    depth,
    nodes.findLastIndex(({ type }) => HOLDS_STATEMENTS.test(type)),
  );
  return identityOf(nodes, (reduce) => {
    const codeOf = (node: Node | null): string => (node ? reduce(text.slice(node.start, node.end)) : '');
    const steps = nodes
      .slice(start, -1)
      .flatMap((node, at) => stepTo(nodes[start + at + 1] as Node, node, at === 0, codeOf) ?? []);
    return steps.slice(-MOST_STEPS_TO_ANY).join(' > ');
  });
}

/** For a suppression above the code at `offset`: the largest node that starts there. */
export function identityOfCodeAt(program: Program, offset: number, text: string): Identity {
  const around = nodesAround(program, offset);
  const largest = around.findIndex((node, depth) => depth > 0 && node.start === offset);
  return statementIdentity(largest === -1 ? around : around.slice(0, largest + 1), offset, text);
}

/** For a suppression at the end of a line: the statement that holds `offset`, however a formatter wraps it. */
export function identityOfStatementAt(program: Program, offset: number, text: string): Identity {
  const around = nodesAround(program, offset);
  const holder = around.slice(0, -1).findLastIndex(({ type }) => HOLDS_STATEMENTS.test(type));
  const nodes = around.slice(0, holder + 2);
  return statementIdentity(nodes, nodes.at(-1)?.start ?? offset, text);
}

function statementIdentity(nodes: Node[], start: number, text: string): Identity {
  const end = nodes.at(-1)?.end;
  // The name of `export const a = 1` lies two nodes below the statement.
  for (let node = nodes.at(-1); node;) {
    if (node.type === 'VariableDeclaration') node = node.declarations[0];
    else if (node.type === 'ExpressionStatement') node = node.expression;
    else node = node.type.startsWith('Export') && 'declaration' in node ? (node.declaration ?? undefined) : undefined;
    if (node) nodes.push(node);
  }
  return identityOf(nodes, () => shapeOf(text.slice(start, end), 'javascript'));
}

function identityOf(nodes: readonly Node[], syntaxOf: (reduce: (code: string) => string) => string): Identity {
  const { names } = declarationOf(nodes);
  const isLocal = (name: string): boolean =>
    names.includes(name) ||
    nodes.some((node) => isFunction(node) && node.params.some((parameter) => nameOfParameter(parameter) === name));
  return {
    declaration: names.join('.') || undefined,
    syntax: syntaxOf((code) => withoutLayout(code, 'javascript', isLocal)),
  };
}

function nameOfParameter(parameter: Node): string | undefined {
  return keyName(parameter.type === 'AssignmentPattern' ? parameter.left : parameter, false);
}

/** What the step from `node` to its `child` says about an `any` below, if anything. */
function stepTo(child: Node, node: Node, isFirst: boolean, codeOf: (node: Node | null) => string): string | undefined {
  if (node.type === 'TSTypeParameterInstantiation') return String((node.params as Node[]).indexOf(child));
  if (node.type === 'TSTypeReference') return codeOf(node.typeName);
  if (node.type === 'TSArrayType') return '[]';
  if (node.type === 'TSAsExpression' || node.type === 'TSTypeAssertion')
    return child === node.expression ? undefined : `${codeOf(node.expression)} as`;
  if (node.type === 'VariableDeclarator') return child === node.id ? `variable = ${codeOf(node.init)}` : undefined;
  if (node.type === 'CallExpression' || node.type === 'NewExpression') {
    const method = node.callee.type === 'MemberExpression' && child !== node.callee;
    return method ? `.${namesOf(node.callee).at(-1)}()` : undefined;
  }
  if ('params' in node && 'returnType' in node) {
    const index = (node.params as Node[]).indexOf(child);
    return index !== -1 ? `parameter ${index}` : child === node.returnType ? 'result' : undefined;
  }
  // The first node's key is the name of the declaration.
  return !isFirst && 'key' in node && 'computed' in node ? keyName(node.key, node.computed) : undefined;
}

function nodesAround(program: Program, offset: number): Node[] {
  const nodes: Node[] = [program];
  walk(program, (node, ancestors) => {
    if (node === program) return true;
    if (ancestors.at(-1) !== nodes.at(-1) || !holdsOffset(node, [offset])) return false;
    return nodes.push(node);
  });
  return nodes;
}
