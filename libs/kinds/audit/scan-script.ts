import { keyName, unwrap } from '../../repo/code/javascript-names.ts';
import { parseScript, type Node } from '../../repo/code/javascript.ts';
import { capabilityOf } from './capabilities.ts';
import { isSecretName, isSecretVariable, secretFileIn } from './credential-names.ts';
import { Origins, constantText, isLoader, moduleOrigin, type Origin } from './origins.ts';
import { RULES, type RuleId, type Sighting } from './rules.ts';
import { sitesOf, type Scope, type Site } from './scopes.ts';

type Call = Extract<Node, { type: 'CallExpression' | 'NewExpression' }>;

/** What a JavaScript or TypeScript text can do. Throws if it does not parse. */
export function scanScript(text: string, file: string): Sighting[] {
  const sites = sitesOf(parseScript(text, file).program);
  const origins = new Origins();
  const uses = sites.flatMap((site) => usesAt(site, origins));
  // A declaration file imports only types.
  if (/\.d\.[cm]?ts$/i.test(file)) return uses;
  const used = new Set(uses.map(({ rule }) => rule));
  // An import that the file never calls may be called through an export, so it counts where no call does.
  const mentions = sites
    .flatMap((site) => capabilities(namedAt(site, origins), false, site.node))
    .filter(({ rule }) => !used.has(rule))
    .map((seen): Sighting => (RULES[seen.rule].severity === 'critical' ? { ...seen, severity: 'suspicious' } : seen));
  return [...uses, ...mentions];
}

function capabilities(origins: Origin[], isCalled: boolean, { start }: Node): Sighting[] {
  return origins.flatMap((pattern) => {
    const rule = capabilityOf(pattern, isCalled);
    return rule ? { rule, pattern, offset: start } : [];
  });
}

const sighting = (rule: RuleId, pattern: string, { start }: Node): Sighting[] => [{ rule, pattern, offset: start }];

function usesAt(site: Site, origins: Origins): Sighting[] {
  const { node, scope } = site;
  switch (node.type) {
    case 'CallExpression':
    case 'NewExpression':
      return usesInCall(node, scope, origins);
    case 'TaggedTemplateExpression':
      return capabilities(origins.of(node.tag, scope), true, node);
    case 'ImportExpression':
      return isPlainString(node.source) ? [] : sighting('dynamic-loading', 'import()', node);
    case 'Literal':
    case 'TemplateElement': {
      const text = node.type === 'Literal' ? node.value : node.value.cooked;
      if (isCodeAddress(site)) return sighting('dynamic-loading', 'a module from an address', node);
      const file = typeof text === 'string' ? secretFileIn(text) : undefined;
      return file ? sighting('credentials', file, node) : [];
    }
    case 'VariableDeclarator':
      return holdsSecretToken(node, scope, origins) ? sighting('credentials', 'token', node) : [];
    default: {
      const name = secretReadAt(site, origins);
      return name ? sighting('credentials', name, node) : [];
    }
  }
}

function usesInCall(call: Call, scope: Scope, origins: Origins): Sighting[] {
  const called = origins.of(call.callee, scope);
  const [first, second] = call.arguments;
  const calls = (pattern: RegExp): boolean => called.some((origin) => pattern.test(origin));
  const callee = unwrap(call.callee);
  if (callee.type === 'MemberExpression' && keyName(callee.property, callee.computed) === 'bind') return [];

  if (called.some(isLoader))
    return !first || isPlainString(first) ? [] : sighting('dynamic-loading', 'require()', call);
  // This is how older code reaches the global object.
  if (calls(/^Function$/) && !second && /^return this;?$/.test(constantText(first, scope) ?? '')) return [];
  if (calls(/^set(?:Timeout|Interval)$/) && constantText(first, scope) !== undefined) {
    return sighting('dynamic-execution', 'a timer given a string', call);
  }
  if (calls(/^fs\.open(?:Sync)?$/) && /[wa+]/.test(constantText(second, scope) ?? '')) {
    return sighting('disk-write', 'fs.open', call);
  }
  if (calls(/^JSON\.stringify$/) && first && origins.of(first, scope).includes('process.env')) {
    return sighting('credentials', 'the whole of process.env', call);
  }
  return capabilities(called, true, call);
}

/** The `data:` or `https:` source of an import, whose code is in none of the package's files. */
function isCodeAddress({ node, parent }: Site): boolean {
  const isSource = parent !== undefined && 'source' in parent && parent.source === node;
  return isSource && node.type === 'Literal' && /^(?:data|https?):/i.test(String(node.value));
}

function isPlainString(expression: Node): boolean {
  const node = expression.type === 'AwaitExpression' ? expression : unwrap(expression);
  return node.type === 'Literal' || (node.type === 'TemplateLiteral' && node.expressions.length === 0);
}

function secretReadAt(site: Site, origins: Origins): string | undefined {
  const { node, scope } = site;
  if (node.type !== 'MemberExpression' && !isReference(site)) return undefined;
  const variable = origins.of(node, scope).find((origin) => /^process\.env\.[^.]+$/.test(origin));
  if (variable && isSecretVariable(variable.slice('process.env.'.length))) return variable;
  const isMember = node.type === 'MemberExpression';
  const name = nameOf(node);
  return name && isSecretName(name, isMember ? nameOf(node.object) : undefined) ? name : undefined;
}

/** A variable called `token` is a parser's, unless its value comes from the environment or looks like a key. */
function holdsSecretToken(
  { id, init }: Extract<Node, { type: 'VariableDeclarator' }>,
  scope: Scope,
  origins: Origins,
): boolean {
  if (!init || nameOf(id) !== 'token') return false;
  if (origins.of(init, scope).some((origin) => origin.startsWith('process.env.'))) return true;
  return /^(?=.{0,200}[\d_-])[\w.-]{6,200}$/.test(constantText(init, scope) ?? '');
}

function nameOf(expression: Node): string | undefined {
  const node = unwrap(expression);
  return node.type === 'MemberExpression' ? keyName(node.property, node.computed) : keyName(node, false);
}

/** An identifier that stands for a variable, and not for a property or a label. */
function isReference({ node, parent }: Site): boolean {
  if (node.type !== 'Identifier' || !parent) return false;
  if (parent.type === 'MemberExpression') return parent.object === node || parent.computed;
  if ('key' in parent && parent.key === node) return 'computed' in parent && parent.computed;
  if (parent.type === 'ImportSpecifier') return parent.local === node;
  return !/^(?:ExportSpecifier|ExportAllDeclaration|TSEnumMember|(?:Labeled|Break|Continue)Statement)$/.test(
    parent.type,
  );
}

function namedAt(site: Site, origins: Origins): Origin[] {
  const { node, parent, scope } = site;
  if (node.type === 'ExportAllDeclaration' || (node.type === 'ImportDeclaration' && node.specifiers.length === 0)) {
    return [moduleOrigin(node.source.value)];
  }
  if (node.type === 'ExportSpecifier' && parent?.type === 'ExportNamedDeclaration' && parent.source) {
    return [moduleOrigin(parent.source.value, [keyName(node.local, false) ?? '?'])];
  }
  // Asking whether something exists does not use it.
  const isOnlyTested = parent?.type === 'UnaryExpression' || parent?.type === 'BinaryExpression';
  const isValue = isReference(site) || /^(?:Member|Call|Import)Expression$/.test(node.type);
  return isValue && !isOnlyTested ? origins.of(node, scope) : [];
}
