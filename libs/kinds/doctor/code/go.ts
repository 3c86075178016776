import { Lines } from '../../../repo/code/lines.ts';
import { fieldOf, findKinds, lineOf, parseTree, type TreeNode } from '../../../repo/code/tree-sitter.ts';
import { governing, type Signal } from './signal.ts';
import { isPolling, remoteRequest, signalAt, skipInBody } from './tree-facts.ts';

const NOLINT = /^\/\/\s*nolint\b(?::[\w,-]+)?/;
const TEST_HINT = /\.Skip|time\.(?:Sleep|Now)|math\/rand|http\.(?:Get|Post|Head)|httpmock|gock|go-vcr|"TZ"/;
const CALLS_OF_INTEREST = '^(?:[\\w.()]+\\.Skip(?:f|Now)?|(?:time|rand|http)\\.\\w+|\\w+\\.Setenv)\\(';

export function scanGoSource(text: string, path: string): Signal[] {
  if (!text.includes('nolint')) return [];
  const lines = new Lines(text);
  return findKinds(parseTree(text, path, 'go'), ['comment'], 'nolint').flatMap((comment) => {
    const directive = NOLINT.exec(comment.text())?.[0];
    if (!directive) return [];
    const line = lineOf(comment);
    const code = lines.textOf(line).split('//', 1)[0]?.trim() || lines.textOf(line + 1);
    return { ...signalAt(comment, 'go-nolint', governing(directive, code)), narrow: true };
  });
}

export function scanGoTest(text: string, path: string): Signal[] {
  if (!TEST_HINT.test(text)) return [];
  const root = parseTree(text, path, 'go');
  const imports = findKinds(root, ['import_spec']).map((spec) => spec.text());
  const imported = (pattern: RegExp): boolean => imports.some((spec) => pattern.test(spec));
  const handles = findKinds(root, ['parameter_declaration'], '\\btesting\\.(?:T|B|F|TB)$');
  const testHandles = new Set(handles.map((parameter) => fieldOf(parameter, 'name')?.text()));
  const calls = findKinds(root, ['call_expression'], CALLS_OF_INTEREST);
  const isSeeded = calls.some((call) => /^rand\.Seed\(\d/.test(call.text()));
  const stubbed = [
    ...(imported(/"testing\/synctest"/) ? ['fixed-wait', 'real-clock'] : []),
    ...(isSeeded || !imported(/^"math\/rand(?:\/v2)?"/) ? ['unseeded-random'] : []),
  ];
  return [
    ...(imported(/httpmock|\/gock\b|go-vcr/) ? [signalAt(root, 'network-mock')] : []),
    ...calls.flatMap((call) => callSignal(call, testHandles) ?? []).filter(({ kind }) => !stubbed.includes(kind)),
  ];
}

function callSignal(call: TreeNode, testHandles: ReadonlySet<string | undefined>): Signal | undefined {
  const name = fieldOf(call, 'function')?.text() ?? '';
  const receiver = /^([\w.()]+)\.Skip(?:f|Now)?$/.exec(name)?.[1];
  if (receiver) {
    const isTest = testHandles.has(receiver) || receiver.endsWith('.T()');
    return isTest ? skipInBody(call, name, name.endsWith('t.Skip')) : undefined;
  }
  if (name === 'time.Sleep') return isPolling(call) ? undefined : signalAt(call, 'fixed-wait', call.text());
  if (name === 'time.Now') return signalAt(call, 'real-clock', 'time.Now()');
  if (/^rand\.(?!New|Seed)\w+$/.test(name)) return signalAt(call, 'unseeded-random', `${name}()`);
  if (/^http\.(?:Get|Post|PostForm|Head)$/.test(name)) return remoteRequest(call, name);
  return call.text().startsWith('os.Setenv("TZ"') ? signalAt(call, 'time-zone') : undefined;
}
