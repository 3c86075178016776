import { isFunction, keyName, unwrap } from '../../repo/code/javascript-names.ts';
import { walk, type Node, type Program } from '../../repo/code/javascript.ts';

/** One thing that a variable may hold: the value of a module or an expression, then these properties of it. */
type Source = { keys: string[] } & ({ module: string } | { expression: Node; scope: Scope });

export interface Binding {
  isParameter: boolean;
  sources: Source[];
}

export interface Scope {
  parent?: Scope;
  holdsVars: boolean;
  bindings: Map<string, Binding>;
}

/** A node that runs, with what surrounds it. */
export interface Site {
  node: Node;
  parent?: Node;
  scope: Scope;
}

const BLOCKS = /^(?:BlockStatement|For(?:In|Of)?Statement|SwitchStatement|CatchClause|StaticBlock|TSModuleBlock)$/;
const TYPES_ONLY =
  /^TS(?:TypeAnnotation|TypeParameter\w+|InterfaceDeclaration|TypeAliasDeclaration|DeclareFunction|ClassImplements|TypeReference|TypeQuery|TypeLiteral|Abstract\w+|EmptyBodyFunctionExpression)$/;

export function lookUp(name: string, scope: Scope | undefined): Binding | undefined {
  for (let outer = scope; outer; outer = outer.parent) {
    const binding = outer.bindings.get(name);
    if (binding) return binding;
  }
  return undefined;
}

/** Every node outside types, with its scope. A variable's sources are all that is ever assigned to it, in any order. */
export function sitesOf(program: Program): Site[] {
  const top: Scope = { holdsVars: true, bindings: new Map() };
  const innerScopes: Scope[] = [];
  const sites: Site[] = [];
  walk(program, (node, ancestors) => {
    if (isErased(node)) return false;
    const scope = innerScopes[ancestors.length - 1] ?? top;
    const opensScope = isFunction(node) || BLOCKS.test(node.type);
    const inner = opensScope ? { parent: scope, holdsVars: isFunction(node), bindings: new Map() } : scope;
    innerScopes[ancestors.length] = inner;
    const site = { node, parent: ancestors.at(-1), scope };
    sites.push(site);
    declare(site, inner);
    return true;
  });
  // Assignments are resolved last, because only now are all hoisted variables known.
  for (const { node, scope } of sites) {
    if (node.type !== 'AssignmentExpression' || !node.operator.match(/^(?:\|\||&&|\?\?)?=$/)) continue;
    const bindingOf = (name: string): Binding =>
      lookUp(name, scope) ?? bindingIn(top, name, { module: name, keys: [] });
    bind(node.left, [{ expression: node.right, scope, keys: [] }], scope, bindingOf);
  }
  return sites;
}

function isErased(node: Node): boolean {
  const kind = 'importKind' in node ? node.importKind : 'exportKind' in node ? node.exportKind : undefined;
  return kind === 'type' || ('declare' in node && node.declare === true) || TYPES_ONLY.test(node.type);
}

function declare({ node, parent, scope }: Site, inner: Scope): void {
  const into = (target: Scope) => (name: string) => bindingIn(target, name);
  if (node.type === 'VariableDeclarator') {
    let target = scope;
    const isVar = parent?.type === 'VariableDeclaration' && parent.kind === 'var';
    while (isVar && !target.holdsVars && target.parent) target = target.parent;
    bind(node.id, node.init ? [{ expression: node.init, scope, keys: [] }] : [], scope, into(target));
  } else if (isFunction(node)) {
    if (node.id) bindingIn(node.type === 'FunctionDeclaration' ? scope : inner, node.id.name);
    const parameter = (name: string): Binding => Object.assign(bindingIn(inner, name), { isParameter: true });
    const promise = promiseHandledBy(node, parent);
    for (const [index, pattern] of node.params.entries()) {
      bind(pattern, promise && index === 0 ? [{ expression: promise, scope, keys: [] }] : [], inner, parameter);
    }
  } else if (node.type === 'ClassDeclaration' && node.id) bindingIn(scope, node.id.name);
  else if (node.type === 'CatchClause' && node.param) bind(node.param, [], inner, into(inner));
  else if (node.type === 'ImportDeclaration') {
    for (const specifier of node.specifiers) {
      const keys = specifier.type === 'ImportSpecifier' ? [keyName(specifier.imported, false) ?? '?'] : [];
      bindingIn(scope, specifier.local.name, { module: node.source.value, keys });
    }
  } else if (node.type === 'TSImportEqualsDeclaration' && node.moduleReference.type === 'TSExternalModuleReference') {
    bindingIn(scope, node.id.name, { module: node.moduleReference.expression.value, keys: [] });
  }
}

/** The `x` of `x.then(handler)`. */
function promiseHandledBy(handler: Node, call: Node | undefined): Node | undefined {
  if (call?.type !== 'CallExpression' || call.arguments[0] !== handler) return undefined;
  const callee = unwrap(call.callee);
  const isThen = callee.type === 'MemberExpression' && keyName(callee.property, callee.computed) === 'then';
  return isThen ? callee.object : undefined;
}

function bindingIn(scope: Scope, name: string, ...sources: Source[]): Binding {
  const binding = scope.bindings.get(name) ?? { isParameter: false, sources: [] };
  scope.bindings.set(name, binding);
  binding.sources.push(...sources);
  return binding;
}

function bind(pattern: Node | null, sources: Source[], scope: Scope, bindingOf: (name: string) => Binding): void {
  if (pattern?.type === 'Identifier') bindingOf(pattern.name).sources.push(...sources);
  else if (pattern?.type === 'AssignmentPattern') {
    bind(pattern.left, [...sources, { expression: pattern.right, scope, keys: [] }], scope, bindingOf);
  } else if (pattern?.type === 'RestElement') bind(pattern.argument, sources, scope, bindingOf);
  else if (pattern?.type === 'TSParameterProperty') bind(pattern.parameter, sources, scope, bindingOf);
  else if (pattern?.type === 'ArrayPattern')
    for (const element of pattern.elements) bind(element, [], scope, bindingOf);
  else if (pattern?.type === 'ObjectPattern') {
    for (const property of pattern.properties) {
      if (property.type === 'RestElement') bind(property, sources, scope, bindingOf);
      else {
        const key = keyName(property.key, property.computed) ?? '?';
        const deeper = sources.map((source) => ({ ...source, keys: [...source.keys, key] }));
        bind(property.value, deeper, scope, bindingOf);
      }
    }
  }
}
