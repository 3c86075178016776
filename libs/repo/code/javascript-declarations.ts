import { isFunction, isString, keyName, namesOf, unwrap } from './javascript-names.ts';
import { walk, type Node, type Program } from './javascript.ts';

export interface Declaration {
  /** Outermost first, as in `Cart`, `total`. Empty for a statement at the top level. */
  names: string[];
  /** The index, in the given nodes, of the one that has the last name. -1 when there is none. */
  depth: number;
}

const LONGEST_TITLE = 80;

/**
 * The declaration that holds the last of some nodes, which run from the program down. Functions, classes, types,
 * imports and tests count anywhere. Variables and properties count outside functions, or when they hold a function.
 */
export function declarationOf(nodes: readonly Node[]): Declaration {
  const declaration: Declaration = { names: [], depth: -1 };
  let isInFunction = false;
  nodes.forEach((node, depth) => {
    const name = nameDeclaredBy(node, isInFunction);
    if (name !== undefined) {
      declaration.names.push(name);
      declaration.depth = depth;
    }
    isInFunction ||= isFunction(node) || 'params' in node;
  });
  return declaration;
}

/** The full name of every declaration in a program. */
export function declarationsInProgram(program: Program): string[] {
  const all: string[] = [];
  walk(program, (node, ancestors) => {
    if (nameDeclaredBy(node, false) !== undefined) all.push(declarationOf([...ancestors, node]).names.join('.'));
  });
  return all;
}

function nameDeclaredBy(node: Node, isInFunction: boolean): string | undefined {
  const counts = (value: Node | null): boolean => !isInFunction || isFunction(value ? unwrap(value) : undefined);
  switch (node.type) {
    case 'ImportDeclaration':
      return `import ${node.source.value}`;
    case 'FunctionDeclaration':
    case 'TSDeclareFunction':
    case 'ClassDeclaration':
      return node.id?.name ?? 'default';
    case 'TSInterfaceDeclaration':
    case 'TSTypeAliasDeclaration':
    case 'TSEnumDeclaration':
    case 'TSModuleDeclaration':
      return keyName(node.id, false);
    case 'VariableDeclarator':
      return counts(node.init) ? keyName(node.id, false) : undefined;
    case 'AssignmentExpression':
      return isInFunction ? undefined : namesOf(node.left).at(-1);
    case 'Property':
    case 'PropertyDefinition':
    case 'MethodDefinition':
    case 'TSAbstractMethodDefinition':
      return counts(node.value) ? keyName(node.key, node.computed) : undefined;
    case 'TSPropertySignature':
    case 'TSMethodSignature':
      return isInFunction ? undefined : keyName(node.key, node.computed);
    case 'CallExpression':
      return titleOf(node.arguments);
    default:
      return undefined;
  }
}

/** A test, a route or an event handler is a call with a title and a function. */
function titleOf([title, ...rest]: readonly Node[]): string | undefined {
  if (!title || !isString(title) || !rest.some((part) => isFunction(unwrap(part)))) return undefined;
  const text =
    title.type === 'TemplateLiteral' ? title.quasis.map(({ value }) => value.raw).join('') : keyName(title, false);
  return text?.replace(/\s+/g, ' ').trim().slice(0, LONGEST_TITLE) || undefined;
}
