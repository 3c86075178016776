import type { Node } from './javascript.ts';

/** The expression inside `await`, `?.`, `!` and casts. */
export function unwrap(node: Node): Node {
  switch (node.type) {
    case 'AwaitExpression':
      return unwrap(node.argument);
    case 'ChainExpression':
    case 'TSAsExpression':
    case 'TSNonNullExpression':
    case 'TSSatisfiesExpression':
    case 'TSTypeAssertion':
    case 'TSInstantiationExpression':
      return unwrap(node.expression);
    default:
      return node;
  }
}

/** The name of a key or a property, unless it is worked out at run time. */
export function keyName(key: Node, computed: boolean): string | undefined {
  if (key.type === 'Literal') return String(key.value);
  if (key.type === 'TemplateLiteral' && key.expressions.length === 0) return key.quasis[0]?.value.raw;
  return !computed && (key.type === 'Identifier' || key.type === 'PrivateIdentifier') ? key.name : undefined;
}

/** `it.each(rows)['only']` gives `it`, `each`, `only`. A part with no name is `?`. */
export function namesOf(expression: Node): string[] {
  const names: string[] = [];
  for (let node = unwrap(expression); ; node = unwrap(node)) {
    if (node.type === 'CallExpression' || node.type === 'NewExpression') node = node.callee;
    else if (node.type === 'TaggedTemplateExpression') node = node.tag;
    else if (node.type === 'MemberExpression') {
      names.push(keyName(node.property, node.computed) ?? '?');
      node = node.object;
    } else {
      names.push(node.type === 'Identifier' ? node.name : node.type === 'ThisExpression' ? 'this' : '?');
      return names.reverse();
    }
  }
}

export function isFunction(node: Node | undefined): node is Extract<Node, { params: unknown; async: boolean }> {
  const type = node?.type;
  return type === 'ArrowFunctionExpression' || type === 'FunctionExpression' || type === 'FunctionDeclaration';
}

export function isString(node: Node | undefined): boolean {
  if (node?.type === 'BinaryExpression' && node.operator === '+') return isString(node.left) || isString(node.right);
  return node?.type === 'TemplateLiteral' || (node?.type === 'Literal' && typeof node.value === 'string');
}
