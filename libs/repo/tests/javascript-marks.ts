import { isFunction, isString, keyName, namesOf, unwrap } from '../code/javascript-names.ts';
import type { Node } from '../code/javascript.ts';
import { numberOf, textOf, type Bindings } from '../code/javascript-bindings.ts';
import {
  hasTitleAndBody,
  isParameter,
  isUnderCondition,
  skipsThroughContext,
  testAround,
  testFunctionNamed,
  type Call,
} from './javascript-test-api.ts';
import type { TestMark } from './test-mark.ts';

/** Matches inside every node that `testMarks` reports. */
export const MARK_HINT =
  /\.\s*(?:only|skip|fixme)\b|\b(?:only|skip|fixme)['"`]?\s*[:,}(\]]|\b(?:[fx](?:it|describe)|x(?:test|context|specify))\s*[(.]|\bretr(?:y|ies|yTimes)['"]?\s*[:(,}](?!\s*(?:false|0)\b)/;

export interface Scope {
  bindings: Bindings;
  text: string;
  lineOf(offset: number): number;
}

const NARROW_FORM = /(?:\.(?:skip|only)|\b(?:xit|xdescribe|fit|fdescribe))\($/;
const TAKES_NO_OPTIONS = /^(?:each|for|extend|use|scoped|skipIf|runIf|step)$/;

/** Focused, skipped and retried tests at this node. */
export function testMarks(node: Node, ancestors: readonly Node[], scope: Scope): TestMark[] {
  const parent = ancestors.at(-1);
  // TestCafe calls its suites "fixtures", and usually declares them with a template: fixture.only`Cart`.
  if (node.type === 'MemberExpression' && /^fixture\.(?:\w+\.)*(?:only|skip)$/.test(namesOf(node).join('.'))) {
    const isTestCafe =
      (scope.bindings.get('fixture')?.source ?? !scope.bindings.has('fixture')) && !isParameter('fixture', ancestors);
    const kind = isTestCafe && kindOf(namesOf(node), false);
    return kind ? [{ ...mark(kind, node, namesOf(node).join('.'), scope, false), narrow: false }] : [];
  }
  if (node.type === 'MemberExpression' && parent && !continuesChain(parent, node)) {
    // A mark that is chosen now and called later: `const maybe = isLinux ? it : it.skip`.
    const isChosen = /^(?:ConditionalExpression|LogicalExpression|VariableDeclarator)$/.test(parent.type);
    const names = namesOf(node);
    const [root = ''] = names;
    const isTestFunction =
      isChosen &&
      /^(?:it|test|describe)$/.test(testFunctionNamed(root, scope.bindings) ?? '') &&
      !isParameter(root, ancestors);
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

function chainMark(call: Call, names: string[], ancestors: readonly Node[], scope: Scope): TestMark[] {
  const [root = '', ...rest] = names;
  const known = testFunctionNamed(root, scope.bindings);
  const kind = kindOf([known ?? root, ...rest], known !== undefined);
  if (!kind) return [];
  const test = testAround(ancestors, scope.bindings);
  const fromContext = kind === 'test-skip' && names.length <= 2 && skipsThroughContext(root, call, ancestors);
  const fromFramework = known && !isParameter(root, ancestors) && fitsFramework(known, kind, call, scope);
  if (!fromFramework && !fromContext && !hasTitleAndBody(call)) return [];

  const [first, second] = call.arguments;
  // Playwright and Vitest take a condition where the title would be.
  const takesCondition = first && !isString(first) && first.type !== 'Literal' && (!second || isString(second));
  const isConditional = (takesCondition && !rest.includes('each')) || isUnderCondition(call, ancestors);
  const isInBody = test && !call.arguments.some(isFunction) && !(isString(first) && second);
  const title = titleOf(isInBody ? test : call, scope);
  const found = mark(kind, call.callee, `${names.join('.')}(${title})`, scope, isConditional);
  if (!found.skip) return [found];
  const reason = call.arguments.map((part) => (isString(part) ? textOf(part, scope.bindings).start : '')).join(' ');
  return [{ ...found, skip: { ...found.skip, reason, ...(isInBody && { testLine: scope.lineOf(test.start) }) } }];
}

/** `context` and `suite` are also everyday names, and `fit` an everyday verb, so the arguments must fit too. */
function fitsFramework(name: string, kind: TestMark['kind'], { arguments: parts }: Call, scope: Scope): boolean {
  const [first, second] = parts;
  if (parts.some(isFunction) || (isString(first) && second)) return true;
  if (!first && (kind === 'test-only' || name === 'it')) return false;
  return /^(?:it|test|describe|x\w+)$/.test(name) && numberOf(first, scope.bindings) === undefined;
}

function optionMarks(call: Call, names: string[], scope: Scope): TestMark[] {
  const last = names.at(-1) ?? '';
  const isTest = testFunctionNamed(names[0] ?? '', scope.bindings) || (last === 'test' && hasTitleAndBody(call));
  const isDirect = unwrap(call.callee).type !== 'MemberExpression' || !TAKES_NO_OPTIONS.test(last);
  const options =
    isTest && isDirect ? call.arguments.flatMap((part) => ('properties' in part ? part.properties : [])) : [];
  return options.flatMap((option): TestMark[] => {
    if (option.type !== 'Property') return [];
    const key = keyName(option.key, option.computed);
    const given = unwrap(option.value);
    const value = given.type === 'Literal' ? given.value : undefined;
    if (given.type === 'Literal' && !value) return [];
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

function retryCall(call: Call, names: string[], scope: Scope): TestMark[] {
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

function mark(kind: 'test-only' | 'test-skip', at: Node, text: string, scope: Scope, conditional: boolean): TestMark {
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

export function continuesChain(parent: Node, child: Node): boolean {
  if (parent.type === 'CallExpression') return parent.callee === child;
  return parent.type === 'TaggedTemplateExpression' ? parent.tag === child : parent.type === 'MemberExpression';
}
