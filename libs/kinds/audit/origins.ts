import { isFunction, keyName, unwrap } from '../../repo/code/javascript-names.ts';
import type { Node } from '../../repo/code/javascript.ts';
import { lookUp, type Binding, type Scope } from './scopes.ts';

/**
 * Where a value comes from, as a module or a global and then its properties: `child_process.exec`, `eval`. Modules and
 * globals share one set of names, so `fs.rm` is the same whether `fs` was imported or came from nowhere.
 */
export type Origin = string;

const GLOBAL_OBJECTS = new Set(['globalThis', 'global', 'window', 'self']);
/** Reading these gives the same capability again. */
const SAME_THING = new Set(['default', 'promises', 'call', 'apply', 'bind']);
const FILE_SYSTEM = /^(?:fs\/promises|graceful-fs|fs-extra(?:\/esm)?|original-fs)$/;
const LOADER =
  /^(?:require|(?:module|require\.main|process\.mainModule)\.require|module\._load|process\.getBuiltinModule)$/;
/** Compilers' helpers, and functions that return their first argument's capability. */
const PASSES_THROUGH =
  /^_*(?:toESM|toModule|import(?:Default|Star)|interop\w*|getDefaultExportFromCjs|promisify)(?:\$?\d*)$/;
const MOST_ORIGINS = 32;
const LONGEST_ORIGIN = 200;
const DEEPEST_CONSTANT = 8;

export const isLoader = (origin: Origin): boolean => LOADER.test(origin);

export function moduleOrigin(specifier: string, keys: readonly string[] = []): Origin {
  const name = specifier.replace(/^node:/, '');
  return keys.reduce(property, FILE_SYSTEM.test(name) ? 'fs' : name.replace(/\/promises$/, ''));
}

function property(origin: Origin, key: string): Origin {
  if (GLOBAL_OBJECTS.has(origin)) return key;
  // `Function.call.bind(method)` borrows `call`, and makes no function from text.
  return SAME_THING.has(key) && !origin.startsWith('Function') ? origin : `${origin}.${key}`.slice(0, LONGEST_ORIGIN);
}

/** The text of an expression that is built from constants alone. */
export function constantText(expression: Node | undefined, scope: Scope, depth = 0): string | undefined {
  const node = expression && unwrap(expression);
  if (!node || depth > DEEPEST_CONSTANT) return undefined;
  if (node.type === 'Literal') return typeof node.value === 'string' ? node.value : undefined;
  if (node.type === 'TemplateLiteral' && node.expressions.length === 0)
    return node.quasis[0]?.value.cooked ?? undefined;
  if (node.type === 'BinaryExpression' && node.operator === '+') {
    const right = constantText(node.right, scope, depth + 1);
    const left = right === undefined ? undefined : constantText(node.left, scope, depth + 1);
    return left === undefined ? undefined : (left + right).slice(0, LONGEST_ORIGIN);
  }
  const sources = node.type === 'Identifier' ? lookUp(node.name, scope)?.sources : undefined;
  const only = sources?.length === 1 ? sources[0] : undefined;
  const isPlain = only && 'expression' in only && only.keys.length === 0;
  return isPlain ? constantText(only.expression, only.scope, depth + 1) : undefined;
}

/** Follows imports, variables, destructuring and wrappers within one file. */
export class Origins {
  readonly #ofNode = new Map<Node, Origin[]>();
  readonly #ofBinding = new Map<Binding, Origin[]>();

  of(expression: Node, scope: Scope): Origin[] {
    const node = unwrap(expression);
    const origins = this.#ofNode.get(node) ?? this.#trace(node, scope);
    this.#ofNode.set(node, origins);
    return origins;
  }

  #trace(node: Node, scope: Scope): Origin[] {
    switch (node.type) {
      case 'Identifier':
        return this.#ofName(node.name, scope);
      case 'MemberExpression':
        return this.#ofMember(node, scope);
      case 'ImportExpression':
        return loaded(node.source, scope);
      case 'CallExpression':
        return this.#ofCall(node, scope);
      case 'SequenceExpression':
        return node.expressions.slice(-1).flatMap((last) => this.of(last, scope));
      case 'AssignmentExpression':
        return this.of(node.right, scope);
      case 'ConditionalExpression':
        return distinct([node.consequent, node.alternate].flatMap((branch) => this.of(branch, scope)));
      case 'LogicalExpression':
        return distinct(
          (node.operator === '&&' ? [node.right] : [node.left, node.right]).flatMap((side) => this.of(side, scope)),
        );
      default:
        return isFunction(node) ? ['(function)'] : [];
    }
  }

  #ofName(name: string, scope: Scope): Origin[] {
    const binding = lookUp(name, scope);
    // Bundles pass `require` and `fs` in as parameters, and esbuild wraps the first as `__require`.
    if (!binding || (binding.isParameter && /^(?:require|fs|child_process)$/.test(name))) return [name];
    if (name === '__require' && !binding.isParameter && binding.sources.length > 0) return ['require'];
    const known = this.#ofBinding.get(binding);
    if (known) return known;
    // Two variables may be defined by each other, so this guards against an endless loop.
    this.#ofBinding.set(binding, []);
    const origins = distinct(
      binding.sources.flatMap((source) =>
        'module' in source
          ? moduleOrigin(source.module, source.keys)
          : this.of(source.expression, source.scope).map((origin) => source.keys.reduce(property, origin)),
      ),
    );
    this.#ofBinding.set(binding, origins);
    return origins;
  }

  #ofMember(node: Extract<Node, { type: 'MemberExpression' }>, scope: Scope): Origin[] {
    const key = keyName(node.property, node.computed) ?? constantText(node.property, scope) ?? '?';
    const object = unwrap(node.object);
    // The constructor of any constructor, as of any function, is `Function`.
    const isOfConstructor =
      object.type === 'MemberExpression' && keyName(object.property, object.computed) === 'constructor';
    if (key === 'constructor' && (isOfConstructor || isFunction(object))) return ['Function'];
    const origins = this.of(object, scope).map((origin) => property(origin, key));
    // `this.fs` and `options.fs` are nearly always the file system.
    return key === 'fs' ? ['fs', ...origins] : origins;
  }

  #ofCall({ callee, arguments: [first] }: Extract<Node, { type: 'CallExpression' }>, scope: Scope): Origin[] {
    const called = this.of(callee, scope);
    if (called.some(isLoader)) return loaded(first, scope);
    if (called.some((origin) => origin.endsWith('.createRequire'))) return ['require'];
    const target = unwrap(callee);
    const name =
      target.type === 'MemberExpression' ? keyName(target.property, target.computed) : keyName(target, false);
    if (name === 'bind') return called;
    const passesThrough = PASSES_THROUGH.test(name ?? '') || called.includes('util.promisify');
    return passesThrough && first ? this.of(first, scope) : [];
  }
}

function loaded(specifier: Node | undefined, scope: Scope): Origin[] {
  const name = constantText(specifier, scope);
  return name === undefined ? [] : [moduleOrigin(name)];
}

function distinct(origins: Origin[]): Origin[] {
  return [...new Set(origins)].slice(0, MOST_ORIGINS);
}
