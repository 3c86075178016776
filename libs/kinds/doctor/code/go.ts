import { Lines } from '../../../repo/code/lines.ts';
import { onlyCode, withoutItems, withoutListElements } from '../../../repo/code/relevant-items.ts';
import { fieldOf, findKinds, lineOf, parseTree, type TreeNode } from '../../../repo/code/tree-sitter.ts';
import { goMarks } from '../../../repo/tests/go-tests.ts';
import { evidence, withCodeHead, type Signal } from './signal.ts';
import { isPolling, markSignal, remoteRequest, signalAt, suppressionIdentity } from './tree-signals.ts';

export const GO_SOURCE_HINT = /\/\/\s*nolint\b/;
export const GO_TEST_HINT =
  /\.Skip(?:f|Now)?\(|time\.(?:Sleep|Now)\(|math\/rand|http\.(?:Get|Post|PostForm|Head)\(|httpmock|\/gock\b|go-vcr|os\.Setenv\("TZ"/;

const NOLINT = /^\/\/\s*nolint\b(?::[\w,-]+)?/;
const TEST_SITE =
  /\.Skip(?:f|Now)?\(|\b(?:time\.(?:Sleep|Now)|rand\.\w+|http\.(?:Get|Post|PostForm|Head)|os\.Setenv)\(/;
const STRING_OR_COMMENT = /"[^"\n]*"|\/\/.*|\/\*[^]*?\*\//g;
const CALLS_OF_INTEREST = '^(?:(?:time|rand|http)\\.\\w+|os\\.Setenv)\\(';

export function scanGoSource(text: string, path: string): Signal[] {
  const code = onlyCode(text, 'go') ?? text;
  const root = parseTree(
    withoutItems(text, code, 'go', ({ start, end }) => GO_SOURCE_HINT.test(text.slice(start, end))),
    path,
    'go',
  );
  const lines = new Lines(text);
  return findKinds(root, ['comment'], 'nolint').flatMap((comment): Signal[] => {
    const directive = NOLINT.exec(comment.text())?.[0];
    if (!directive) return [];
    const line = lineOf(comment);
    const before = lines.textOf(line).split('//', 1)[0]?.trim();
    let governed = line;
    while (lines.textOf(governed).trimStart().startsWith('//')) governed += 1;
    const content = withCodeHead(directive, before || lines.textOf(line + 1));
    return [
      { kind: 'go-nolint', line, text: content, narrow: true, ...suppressionIdentity('go', root, directive, governed) },
    ];
  });
}

export function scanGoTest(text: string, path: string): Signal[] {
  const code = onlyCode(text, 'go') ?? text;
  // The only strings above the first declaration are the paths of imports.
  const imports = text.slice(0, code.search(/^(?:func|type|var|const)\b|$(?![^])/m)).match(STRING_OR_COMMENT) ?? [];
  const imported = (pattern: RegExp): boolean => imports.some((path) => path.startsWith('"') && pattern.test(path));
  const mocks = imported(/httpmock|\/gock\b|go-vcr/) ? [evidence('network-mock')] : [];
  if (!TEST_SITE.test(code)) return mocks;

  const relevant = withoutItems(text, code, 'go', ({ start, end }) => TEST_SITE.test(code.slice(start, end)));
  const root = parseTree(withoutListElements(relevant, TEST_SITE), path, 'go');
  const calls = findKinds(root, ['call_expression'], CALLS_OF_INTEREST);
  const isSeeded = calls.some((call) => /^rand\.Seed\(\d/.test(call.text()));
  const stubbed = [
    ...(imported(/"testing\/synctest"/) ? ['fixed-wait', 'real-clock'] : []),
    ...(isSeeded || !imported(/"math\/rand(?:\/v2)?"/) ? ['unseeded-random'] : []),
  ];
  return [
    ...mocks,
    ...goMarks(root).map((mark) => markSignal('go', mark)),
    ...calls.flatMap((call) => callSignal(call) ?? []).filter(({ kind }) => !stubbed.includes(kind)),
  ];
}

function callSignal(call: TreeNode): Signal | undefined {
  const name = fieldOf(call, 'function')?.text() ?? '';
  if (name === 'time.Sleep') return isPolling(call) ? undefined : signalAt('go', call, 'fixed-wait', call.text());
  if (name === 'time.Now') return signalAt('go', call, 'real-clock', 'time.Now()');
  if (/^rand\.(?!New|Seed)\w+$/.test(name)) return signalAt('go', call, 'unseeded-random', `${name}()`);
  if (/^http\.(?:Get|Post|PostForm|Head)$/.test(name)) return remoteRequest('go', call, name);
  return call.text().startsWith('os.Setenv("TZ"') ? evidence('time-zone') : undefined;
}
