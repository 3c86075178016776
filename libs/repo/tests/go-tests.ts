import { fieldOf, findKinds, kindOf, type TreeNode } from '../code/tree-sitter.ts';
import { nameOf, skipInBody, spanOf, type TreeMark, type TreeTest } from './tree-tests.ts';

const TEST_FUNCTION = /^(?:Test|Fuzz|Example)(?![a-z])/;

/** Test functions, the methods of testify suites, and the subtests that `t.Run` starts. */
export function goTests(root: TreeNode): TreeTest[] {
  const functions = root
    .namedChildren()
    .filter((node) => /^(?:function|method)_declaration$/.test(kindOf(node)))
    .filter((node) => TEST_FUNCTION.test(nameOf(node)) && nameOf(node) !== 'TestMain');
  return functions.flatMap((node) => {
    const receiver = /(\w+)\s*\)$/.exec(fieldOf(node, 'receiver')?.text() ?? '')?.[1];
    const suites = receiver ? [receiver] : [];
    const subtests = findKinds(node, ['call_expression'], '^\\w+\\.Run\\(').filter((call) => subtestName(call));
    return [
      { kind: 'test', name: nameOf(node), suites, modifiers: [], ...spanOf('go', node) },
      ...subtests.map((call): TreeTest => {
        const outer = call.ancestors().flatMap((ancestor) => subtestName(ancestor) ?? []);
        const around = [...suites, nameOf(node), ...outer.reverse()];
        return { kind: 'test', name: subtestName(call) ?? '', suites: around, modifiers: [], ...spanOf('go', call) };
      }),
    ];
  });
}

export function goMarks(root: TreeNode): TreeMark[] {
  const calls = findKinds(root, ['call_expression'], '^[\\w.()]+\\.Skip(?:f|Now)?\\(');
  if (calls.length === 0) return [];
  const parameters = findKinds(root, ['parameter_declaration'], '\\btesting\\.(?:T|B|F|TB)$');
  const handles = new Set(parameters.map(nameOf));
  return calls.flatMap((call) => {
    const name = fieldOf(call, 'function')?.text() ?? '';
    const receiver = /^([\w.()]+)\.Skip(?:f|Now)?$/.exec(name)?.[1];
    const isOnTest = receiver !== undefined && (handles.has(receiver) || receiver.endsWith('.T()'));
    return isOnTest ? skipInBody(call, name, name.endsWith('t.Skip')) : [];
  });
}

function subtestName(call: TreeNode): string | undefined {
  if (kindOf(call) !== 'call_expression' || !/^\w+\.Run$/.test(fieldOf(call, 'function')?.text() ?? ''))
    return undefined;
  const [title, body] = fieldOf(call, 'arguments')?.namedChildren() ?? [];
  return kindOf(body) === 'func_literal' ? title?.text().replace(/^["`]|["`]$/g, '') : undefined;
}
