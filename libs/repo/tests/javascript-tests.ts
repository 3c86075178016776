import { bindingsOf, textOf, type Bindings } from '../code/javascript-bindings.ts';
import { isFunction, isString, namesOf, unwrap } from '../code/javascript-names.ts';
import { parseScript, walk, type Node } from '../code/javascript.ts';
import { Lines } from '../code/lines.ts';
import type { TestSyntax } from './declared-test.ts';
import { continuesChain, testMarks } from './javascript-marks.ts';
import { hasTitleAndBody, isParameter, testFunctionNamed, type Call } from './javascript-test-api.ts';

const SUITES = /^(?:[fx]?describe|x?context|suite|module)$/;
// These are called on `test`, and declare no test.
const NOT_A_TEST =
  /^(?:(?:before|after)(?:Each|All)?|step|use|extend|scoped|override|configure|info|slow|setTimeout|macro|expect)$/;

export function javascriptTests(text: string, path: string): TestSyntax {
  const { program, comments } = parseScript(text, path);
  const lines = new Lines(text);
  const scope = { bindings: bindingsOf(program), text, lineOf: (offset: number) => lines.lineOf(offset) };
  const found: TestSyntax = {
    tests: [],
    marks: [],
    comments: comments.map(({ start, end }) => ({
      text: text.slice(start, end),
      line: lines.lineOf(start),
      endLine: lines.lineOf(end - 1),
    })),
  };
  const names = new Map<Node, string>();
  walk(program, (node, ancestors) => {
    found.marks.push(...testMarks(node, ancestors, scope));
    const chain = node.type === 'CallExpression' ? declaringChain(node, ancestors, scope.bindings) : undefined;
    if (!chain || node.type !== 'CallExpression') return;
    const name = titleOf(node, text, scope.bindings);
    found.tests.push({
      kind: chain.some((part) => SUITES.test(part)) ? 'suite' : 'test',
      name,
      suites: ancestors.flatMap((ancestor) => names.get(ancestor) ?? []),
      line: lines.lineOf(node.start),
      endLine: lines.lineOf(node.end - 1),
      modifiers: chain.slice(1).filter((part) => part !== 'test' && !SUITES.test(part)),
      syntax: { language: 'javascript', node },
    });
    names.set(node, name);
  });
  return found;
}

/** The names in `it.concurrent.each(rows)(…)`, if the call declares a test or a suite. */
function declaringChain(call: Call, ancestors: readonly Node[], bindings: Bindings): string[] | undefined {
  const parent = ancestors.at(-1);
  if (parent && continuesChain(parent, call)) return undefined;
  const [root = '', ...rest] = namesOf(call.callee);
  if (rest.includes('test') && hasTitleAndBody(call)) return ['test', ...rest];
  const known = isParameter(root, ancestors) ? undefined : testFunctionNamed(root, bindings);
  const isApiCall = NOT_A_TEST.test(rest.at(-1) ?? '') || /^(?:before|after)/.test(rest[0] ?? '');
  if (
    !known ||
    isApiCall ||
    (/^(?:Deno|QUnit)$/.test(known) && !/^(?:test|module|only|skip|todo)$/.test(rest[0] ?? ''))
  )
    return undefined;
  const [first, second] = call.arguments;
  const hasBody = call.arguments.slice(1).some((part) => isFunction(unwrap(part)));
  // With one string, `test.skip('why')` inside a test skips that test, and `it('title')` is a test still to be written.
  const isInTest = rest.some((part) => /^(?:skip|fixme|fail)$/.test(part)) && !second;
  const isTitled = isString(first) && !isInTest && (second !== undefined || /^x?(?:it|test)$/.test(known));
  const isNamedFunction = first?.type === 'FunctionExpression' && first.id !== null;
  return hasBody || isTitled || isNamedFunction ? [known, ...rest] : undefined;
}

function titleOf({ arguments: [title] }: Call, text: string, bindings: Bindings): string {
  if (!title) return '';
  if (title.type === 'FunctionExpression') return title.id?.name ?? '';
  const { start, isWhole } = textOf(title, bindings);
  return isWhole ? start : text.slice(title.start, title.end).replace(/^`|`$/g, '');
}
