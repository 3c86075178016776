import { walk, type Node, type Program } from '../../../repo/code/javascript.ts';

export interface Reference {
  name: string;
  start: number;
  /** It is `a` in `{ a }`, which names a key as well as a value. */
  isShorthand: boolean;
}

export interface Names {
  /** The names that the top level declares. Imports are not among them. */
  declared: Map<string, { isAssignable: boolean }>;
  /** The uses of names that the code does not declare. */
  free: Reference[];
}

/** The TypeScript nodes that hold code which runs. The others are types. */
const RUNNING_TYPESCRIPT =
  /^TS(?:(?:As|Satisfies|NonNull|Instantiation)Expression|TypeAssertion|Enum\w+|Module(?:Declaration|Block)|ParameterProperty)$/;
const FUNCTION = /^(?:Function(?:Declaration|Expression)|ArrowFunctionExpression)$/;
const SCOPE = /^(?:Program|BlockStatement|StaticBlock|SwitchStatement|For(?:In|Of)?Statement|TSModuleBlock)$/;

/** Works out which names a fence declares, and which it takes from elsewhere. */
export function namesIn(program: Program): Names {
  const scopes = new Map<Node, Set<string>>();
  const declared: Names['declared'] = new Map();
  const uses: { reference: Reference; ancestors: Node[] }[] = [];
  const declare = (pattern: Node | null | undefined, scope: Node | undefined, isAssignable?: boolean): void => {
    for (const name of scope ? boundNames(pattern) : []) {
      scopes.set(scope as Node, (scopes.get(scope as Node) ?? new Set<string>()).add(name));
      if (scope === program && isAssignable !== undefined) declared.set(name, { isAssignable });
    }
  };
  walk(program, (node, ancestors) => {
    if ((node.type.startsWith('TS') && !RUNNING_TYPESCRIPT.test(node.type)) || ('declare' in node && node.declare))
      return false;
    const block = ancestors.findLast(({ type }) => SCOPE.test(type));
    if (node.type === 'ImportDeclaration') {
      for (const { local } of node.specifiers) declare(local, program);
      return false;
    }
    if (node.type === 'VariableDeclaration') {
      const scope = node.kind === 'var' ? (ancestors.findLast(({ type }) => FUNCTION.test(type)) ?? program) : block;
      for (const { id } of node.declarations) declare(id, scope, node.kind === 'let' || node.kind === 'var');
    } else if (node.type === 'CatchClause') declare(node.param, node);
    else if (node.type.endsWith('Declaration') && 'id' in node) declare(node.id as Node, block, false);
    else if (node.type === 'FunctionExpression' || node.type === 'ClassExpression') declare(node.id, node);
    if (FUNCTION.test(node.type) && 'params' in node)
      for (const parameter of node.params as Node[]) declare(parameter, node);
    if ((node.type === 'Identifier' || node.type === 'JSXIdentifier') && isUse(node, ancestors.at(-1))) {
      const property = ancestors.at(ancestors.at(-1)?.type === 'AssignmentPattern' ? -2 : -1);
      const isShorthand = property?.type === 'Property' && property.shorthand && property.start === node.start;
      uses.push({ reference: { name: node.name, start: node.start, isShorthand }, ancestors: [...ancestors] });
    }
    return true;
  });
  const free = uses.filter(
    ({ reference, ancestors }) => !ancestors.some((node) => scopes.get(node)?.has(reference.name)),
  );
  return { declared, free: free.map(({ reference }) => reference) };
}

function isUse(node: Node & { name: string }, parent: Node | undefined): boolean {
  if (
    !parent ||
    /^(?:Export\w*Specifier|ExportAllDeclaration|MetaProperty|JSXAttribute|JSXNamespacedName|ImportAttribute)$/.test(
      parent.type,
    )
  )
    return false;
  const { key, property, label, id, computed } = parent as unknown as Record<string, unknown>;
  if (label === node || (parent.type === 'TSEnumMember' && id === node)) return false;
  if (key === node || property === node) return computed === true;
  // In JSX, a name in lower case is an element such as `div`.
  return node.type === 'Identifier' || parent.type === 'JSXMemberExpression' || !/^[a-z]/.test(node.name);
}

export function boundNames(pattern: Node | null | undefined): string[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern.name];
    case 'ObjectPattern':
      return pattern.properties.flatMap((part) => boundNames(part.type === 'Property' ? part.value : part));
    case 'ArrayPattern':
      return pattern.elements.flatMap(boundNames);
    case 'AssignmentPattern':
      return boundNames(pattern.left);
    case 'RestElement':
      return boundNames(pattern.argument);
    case 'TSParameterProperty':
      return boundNames(pattern.parameter);
    default:
      return [];
  }
}
