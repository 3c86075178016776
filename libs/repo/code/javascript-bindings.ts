import { keyName, unwrap } from './javascript-names.ts';
import { holdsOffset, walk, type Node, type Program } from './javascript.ts';

export interface Binding {
  /** For an import or a `require`: the module. */
  source?: string;
  /** The name that the module exports it under. Absent for the whole module or its default. */
  imported?: string;
  /** For a `const`: its value. */
  value?: Node;
}

export type Bindings = ReadonlyMap<string, Binding>;

const MOST_STEPS = 8;

/**
 * The file's imports, variables and functions, without scopes. A name declared twice has no known value. With
 * `offsets`, only the declarations that can be seen from one of them.
 */
export function bindingsOf(program: Program, offsets?: readonly number[]): Bindings {
  const bindings = new Map<string, Binding>();
  const declare = (name: string, binding: Binding): void => {
    const earlier = bindings.get(name);
    bindings.set(name, earlier ? { ...earlier, value: undefined } : binding);
  };
  walk(program, (node, ancestors) => {
    if (node.type === 'ImportDeclaration') {
      for (const specifier of node.specifiers) {
        const imported = specifier.type === 'ImportSpecifier' ? keyName(specifier.imported, false) : undefined;
        declare(specifier.local.name, { source: node.source.value, imported });
      }
    } else if (node.type === 'FunctionDeclaration' && node.id) declare(node.id.name, {});
    else if (node.type === 'VariableDeclarator') {
      const source = node.init ? requiredModule(node.init) : undefined;
      const parent = ancestors.at(-1);
      const value = parent?.type === 'VariableDeclaration' && parent.kind === 'const' && node.init;
      if (node.id.type === 'Identifier') declare(node.id.name, { source, value: value || undefined });
      for (const part of node.id.type === 'ObjectPattern' ? node.id.properties : []) {
        if (part.type !== 'Property' || part.value.type !== 'Identifier') continue;
        declare(part.value.name, { source, imported: keyName(part.key, part.computed) });
      }
    }
    return (
      !offsets ||
      /^(?:Program|VariableDeclaration|ExportNamedDeclaration)$/.test(node.type) ||
      holdsOffset(node, offsets)
    );
  });
  return bindings;
}

/** The number that an expression always is, if the file says. */
export function numberOf(node: Node | undefined, bindings: Bindings, steps = MOST_STEPS): number | undefined {
  if (!node || steps === 0) return undefined;
  if (node.type === 'Literal') return typeof node.value === 'number' ? node.value : undefined;
  if (node.type === 'Identifier') return numberOf(bindings.get(node.name)?.value, bindings, steps - 1);
  if (node.type !== 'BinaryExpression' || node.operator !== '*') return undefined;
  const [left, right] = [node.left, node.right].map((side) => numberOf(side, bindings, steps - 1));
  return left === undefined || right === undefined ? undefined : left * right;
}

/** As much of a string's start as the file says. */
export function textOf(
  expression: Node | undefined,
  bindings: Bindings,
  steps = MOST_STEPS,
): { start: string; isWhole: boolean } {
  const node = steps > 0 && expression ? unwrap(expression) : undefined;
  const inner = (part: Node | undefined): ReturnType<typeof textOf> => textOf(part, bindings, steps - 1);
  if (node?.type === 'Literal') return { start: String(node.value), isWhole: true };
  if (node?.type === 'Identifier') return inner(bindings.get(node.name)?.value);
  if (node?.type === 'NewExpression') return inner(node.arguments.findLast((part) => part.type !== 'ObjectExpression'));
  if (node?.type === 'BinaryExpression') return joined(inner(node.left), () => inner(node.right));
  if (node?.type !== 'TemplateLiteral') return { start: '', isWhole: false };
  const [first = '', second = ''] = node.quasis.map((quasi) => quasi.value.cooked ?? '');
  if (node.expressions.length === 0) return { start: first, isWhole: true };
  const filled = joined({ start: first, isWhole: true }, () => inner(node.expressions[0]));
  return joined(filled, () => ({ start: second, isWhole: node.expressions.length === 1 }));
}

function joined(left: ReturnType<typeof textOf>, right: () => typeof left): typeof left {
  if (!left.isWhole) return left;
  const { start, isWhole } = right();
  return { start: left.start + start, isWhole };
}

function requiredModule(expression: Node): string | undefined {
  const node = unwrap(expression);
  if (node.type === 'MemberExpression') return requiredModule(node.object);
  const isRequire = node.type === 'CallExpression' && 'name' in node.callee && node.callee.name === 'require';
  const name = isRequire ? node.arguments[0] : node.type === 'ImportExpression' ? node.source : undefined;
  return name?.type === 'Literal' ? String(name.value) : undefined;
}
