import { isFunction, isString, keyName, namesOf, unwrap } from '../../syntax/javascript-names.ts';
import type { Node } from '../../syntax/javascript.ts';
import { numberOf, textOf, type Bindings } from './js-bindings.ts';
import { declarationAround, hasTitleAndBody, isUnderCondition, testFunctionNamed, type Call } from './js-test-api.ts';
import type { Signal } from './signal.ts';

/** Matches inside every node that `testMarks` reports. */
export const MARK_HINT =
  /\.\s*(?:only|skip|fixme)\b|\b(?:only|skip|fixme)['"]?\s*[:,}(\]]|\b(?:[fx](?:it|describe)|x(?:test|context|specify))\s*[(.]|\bretr(?:y|ies|yTimes)['"]?\s*[:(,}](?!\s*(?:false|0)\b)/;

export interface Scope {
  bindings: Bindings;
  text: string;
  lineOf(offset: number): number;
}

const NARROW_FORM = /(?:\.(?:skip|only)|\b(?:xit|xdescribe|fit|fdescribe))\($/;
const TAKES_NO_OPTIONS = /^(?:each|for|extend|use|scoped|skipIf|runIf|step)$/;

/** Focused, skipped and retried tests at this node. */
export function testMarks(node: Node, ancestors: readonly Node[], scope: Scope): Signal[] {
  const parent = ancestors.at(-1);
  if (node.type === 'MemberExpression' && parent && !continuesChain(parent, node)) {
    // A mark that is chosen now and called later: `const maybe = isLinux ? it : it.skip`.
    const isChosen = /^(?:ConditionalExpression|LogicalExpression|VariableDeclarator)$/.test(parent.type);
    const names = namesOf(node);
    const isTestFunction = isChosen && testFunctionNamed(names[0] ?? '', scope.bindings);
    const kind = isTestFunction && /^(?:only|skip)$/.test(names.at(-1) ?? '') && kindOf(names);
    return kind ? [mark(kind, node, names.join('.'), scope, isUnderCondition(node, ancestors))] : [];
  }
  if (node.type !== 'CallExpression' || (parent && continuesChain(parent, node))) return [];
  const names = namesOf(node.callee);
  return [
    ...chainMark(node, names, ancestors, scope),
    ...optionMarks(node, names, scope),
    ...retryCall(node, names, scope),
  ];
}

function chainMark(call: Call, names: string[], ancestors: readonly Node[], scope: Scope): Signal[] {
  const [root = '', ...rest] = names;
  const known = testFunctionNamed(root, scope.bindings);
  const kind = kindOf([known ?? root, ...rest], known !== undefined);
  if (!kind) return [];
  const [first, second] = call.arguments;
  const body = ancestors.findLastIndex((_, index) => isBodyOfTest(ancestors, index, scope));
  const test = body === -1 ? undefined : declarationAround(ancestors, body, scope.bindings);
  const isDeclared = isString(first) || call.arguments.some((part) => isFunction(part));
  const fromContext = test && kind === 'test-skip' && names.length <= 2 && isContext(root, ancestors, call);
  // `context` and `suite` are also everyday names, and `fit` is an everyday verb.
  const isSure = /^(?:it|test|describe|x\w+)$/.test(known ?? '') && numberOf(first, scope.bindings) === undefined;
  if (!(isSure || (known && isDeclared) || hasTitleAndBody(call) || fromContext)) return [];

  const hasCondition =
    first !== undefined && !isString(first) && first.type !== 'Literal' && (!second || isString(second));
  const isConditional =
    (hasCondition && !rest.includes('each') && !known?.startsWith('x')) || isUnderCondition(call, ancestors);
  const isInBody = test && call.arguments.every((part) => !isFunction(part)) && !(isString(first) && second);
  const title = titleOf(isInBody ? test : call, scope);
  const signal = mark(kind, call.callee, `${names.join('.')}(${title})`, scope, isConditional);
  if (!signal.skip) return [signal];
  const reason = call.arguments.map((part) => (isString(part) ? textOf(part, scope.bindings).start : '')).join(' ');
  return [{ ...signal, skip: { ...signal.skip, reason, ...(isInBody && { testLine: scope.lineOf(test.start) }) } }];
}

function optionMarks(call: Call, names: string[], scope: Scope): Signal[] {
  const last = names.at(-1) ?? '';
  const isTest = testFunctionNamed(names[0] ?? '', scope.bindings) || (last === 'test' && hasTitleAndBody(call));
  const isDirect = unwrap(call.callee).type !== 'MemberExpression' || !TAKES_NO_OPTIONS.test(last);
  const options =
    isTest && isDirect ? call.arguments.flatMap((part) => ('properties' in part ? part.properties : [])) : [];
  return options.flatMap((option): Signal[] => {
    if (option.type !== 'Property') return [];
    const key = keyName(option.key, option.computed);
    const value = option.value.type === 'Literal' ? option.value.value : undefined;
    if (option.value.type === 'Literal' && !value) return [];
    const text = `${names.join('.')}(${titleOf(call, scope)}, { ${key} })`;
    const line = scope.lineOf(option.start);
    if (key === 'retry' || key === 'retries') return [{ kind: 'test-retry', line, text }];
    if (key === 'only' && value) return [{ kind: 'test-only', line, text }];
    if (key !== 'skip') return [];
    const isFixed = value !== undefined || isString(option.value);
    const reason = textOf(option.value, scope.bindings).start;
    return [
      { kind: 'test-skip', line, text, skip: { conditional: !isFixed, reason, testLine: scope.lineOf(call.start) } },
    ];
  });
}

function retryCall(call: Call, names: string[], scope: Scope): Signal[] {
  const name = names.join('.');
  if (name !== 'this.retries' && name !== 'jest.retryTimes') return [];
  const isOff = call.arguments.length === 0 || numberOf(call.arguments[0], scope.bindings) === 0;
  return isOff ? [] : [{ kind: 'test-retry', line: scope.lineOf(call.start), text: `${name}()` }];
}

function kindOf([root = '', ...rest]: string[], isKnown = true): 'test-only' | 'test-skip' | undefined {
  if (rest.includes('only') || (isKnown && root.startsWith('f'))) return 'test-only';
  const isSkip = rest.includes('skip') || rest.includes('fixme') || (isKnown ? root.startsWith('x') : root === 'skip');
  return isSkip ? 'test-skip' : undefined;
}

function mark(kind: 'test-only' | 'test-skip', at: Node, text: string, scope: Scope, conditional: boolean): Signal {
  const narrow = NARROW_FORM.test(scope.text.slice(Math.max(at.end - 12, 0), at.end + 1));
  const skip = kind === 'test-skip' ? { conditional, reason: '' } : undefined;
  return { kind, line: scope.lineOf(at.start), text, narrow, skip };
}

function titleOf({ arguments: [title] }: Call, { text }: Scope): string {
  if (!title || isFunction(title) || title.type === 'ObjectExpression') return '';
  return title.type === 'Literal'
    ? `'${title.value}'`
    : text.slice(title.start, Math.min(title.end, title.start + 100));
}

function isBodyOfTest(ancestors: readonly Node[], index: number, scope: Scope): boolean {
  return isFunction(ancestors[index]) && declarationAround(ancestors, index, scope.bindings) !== undefined;
}

/** True when `name` is `this`, or the test context that a function around the call receives. */
function isContext(name: string, ancestors: readonly Node[], call: Call): boolean {
  if (call.arguments.some((part) => part.type === 'Literal' && typeof part.value === 'number')) return false;
  return ancestors.some((node, index) => {
    const declaration = ancestors[index - 1];
    if (!isFunction(node) || declaration?.type !== 'CallExpression') return false;
    const callee = namesOf(declaration.callee);
    if (!/^(?:it|test|describe|context|specify|(?:before|after)\w*)$/.test(callee.find((part) => part !== 't') ?? ''))
      return false;
    if (name === 'this') return node.type === 'FunctionExpression' && call.arguments.length === 0;
    // The parameters of a table's body are its row.
    return !callee.includes('each') && node.params.slice(0, 2).some((parameter) => declares(parameter, name));
  });
}

function declares(parameter: Node, name: string): boolean {
  if (parameter.type !== 'ObjectPattern') return parameter.type === 'Identifier' && parameter.name === name;
  return (
    name === 'skip' && parameter.properties.some((part) => 'key' in part && keyName(part.key, part.computed) === name)
  );
}

function continuesChain(parent: Node, child: Node): boolean {
  if (parent.type === 'CallExpression') return parent.callee === child;
  return parent.type === 'TaggedTemplateExpression' ? parent.tag === child : parent.type === 'MemberExpression';
}
