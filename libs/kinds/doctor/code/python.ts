import { groupBy } from '../../../core/collections.ts';
import { Lines } from '../../../repo/code/lines.ts';
import { fieldOf, findKinds, kindOf, lineOf, parseTree, type TreeNode } from '../../../repo/code/tree-sitter.ts';
import { governing, type Signal } from './signal.ts';
import {
  argumentsOf,
  isPolling,
  isUnderCondition,
  remoteRequest,
  signalAt,
  skipInBody,
  type Constants,
} from './tree-facts.ts';

const SUPPRESSION =
  /#\s*(?:(?:type|pyright|ty):\s*ignore(?:\[[^\]#]*\])?|(?:(?:ruff|flake8):\s*)?noqa\b(?::[ ,]*[A-Z]+\d+(?:[ ,]+[A-Z]+\d+)*)?)/gi;
const TEST_HINT =
  /skip(?:if|If|Unless|Test)?\b|SkipTest|flaky|sleep\(|\b(?:time(?:_ns)?|now|utcnow|today|uuid[14])\(|\brandom\b|urlopen|\b(?:requests|httpx)\.|\bTZ\b|\b(?:import|from) +(?:re(?:quests|sp)|httpx|vcr|httpretty|pytest_httpx|aioresponses)/;
const CALLS_OF_INTEREST =
  '^[\\w.]*(?i:skip|sleep|time|now|today|uuid|rand|choice|shuffle|sample|uniform|get|post|put|patch|delete|head|request|urlopen|seed)\\w*\\s*\\(';
const CLOCKS = /^(?:time\.time(?:_ns)?|(?:datetime\.)?(?:datetime|date)\.(?:now|utcnow|today))$/;
const RANDOMNESS = /^(?:(?:uuid\.)?uuid[14]|random\.(?:random|randint|randrange|choices?|shuffle|sample|uniform))$/;
const REQUESTS = /^(?:(?:requests|httpx)\.(?:get|post|put|patch|delete|head|request)|urllib\.request\.urlopen)$/;
const MOCK_LIBRARY = /^(?:responses|vcr|httpretty|respx|requests_mock|pytest_httpx|aioresponses)(?:\.|$)/;
const FAKE_CLOCK = /^(?:freezegun|time_machine)(?:\.|$)/;
const SKIP_MARK = /^(?:pytest\.mark\.skip(if)?|unittest\.skip(If|Unless)?)$/;

export function scanPythonSource(text: string, path: string): Signal[] {
  if (text.search(SUPPRESSION) === -1) return [];
  const lines = new Lines(text);
  return findKinds(parseTree(text, path, 'python'), ['comment'], '(?i)ignore|noqa').flatMap((comment) => {
    const code = lines.textOf(lineOf(comment)).split('#', 1)[0] ?? '';
    return [...comment.text().matchAll(SUPPRESSION)].map(([directive]) => ({
      ...signalAt(comment, 'py-type-ignore', governing(directive, code)),
      narrow: /^#\s*(?:type:|noqa)/.test(directive),
    }));
  });
}

export function scanPythonTest(text: string, path: string): Signal[] {
  if (!TEST_HINT.test(text)) return [];
  const root = parseTree(text, path, 'python');
  const imports = importsOf(root);
  const resolve = (node: TreeNode | undefined): string =>
    (node?.text() ?? '').replace(/^\w+/, (name) => imports.get(name) ?? name);
  const calls = findKinds(root, ['call'], CALLS_OF_INTEREST).map((call) => ({
    call,
    name: resolve(fieldOf(call, 'function')),
  }));
  const constants = constantsOf(root);
  const modules = [...imports.values()];
  const patched = calls.flatMap(({ call, name }) => (/(?:^|\.)patch$/.test(name) ? call.text() : [])).join(' ');
  const fakesClock = modules.some((name) => FAKE_CLOCK.test(name)) || /\b(?:date)?time\b/.test(patched);
  const stubbed = [
    ...(fakesClock ? ['real-clock'] : []),
    ...(/\bsleep\b/.test(patched) ? ['fixed-wait'] : []),
    ...(/\b(?:requests|httpx|urlopen)\b/.test(patched) ? ['network-call'] : []),
    ...(calls.some(({ name }) => name === 'random.seed') ? ['unseeded-random'] : []),
  ];
  return [
    ...(modules.some((name) => MOCK_LIBRARY.test(name)) ? [signalAt(root, 'network-mock')] : []),
    ...findKinds(root, ['assignment'], '^os\\.environ\\[.TZ.\\]').map((node) => signalAt(node, 'time-zone')),
    ...marks(root, resolve),
    ...calls
      .flatMap(({ call, name }) => callSignal(call, name, constants) ?? [])
      .filter(({ kind }) => !stubbed.includes(kind)),
  ];
}

function callSignal(call: TreeNode, name: string, constants: Constants): Signal | undefined {
  if (/^(?:pytest\.skip|self\.skipTest|(?:unittest\.(?:case\.)?)?SkipTest)$/.test(name)) return skipInBody(call, name);
  if (CLOCKS.test(name)) return signalAt(call, 'real-clock', `${name}()`);
  if (RANDOMNESS.test(name)) return signalAt(call, 'unseeded-random', `${name}()`);
  if (REQUESTS.test(name)) return remoteRequest(call, name, constants);
  const seconds = Number(argumentsOf(call, constants)[0]?.replaceAll('_', ''));
  // An event loop is often given a turn with a very short sleep.
  const isWait = name === 'time.sleep' ? seconds > 0 : name === 'asyncio.sleep' && seconds >= 0.1;
  return isWait && !isPolling(call) ? signalAt(call, 'fixed-wait', `${name}(${seconds})`) : undefined;
}

/** Marks, whether they decorate a test, a parameter or the module. */
function marks(root: TreeNode, resolve: (node: TreeNode) => string): Signal[] {
  return findKinds(root, ['attribute', 'identifier'], '^[\\w.]*(?:skip(?:if|If|Unless)?|flaky)$').flatMap((node) => {
    const parent = node.parent();
    if (!parent || /^(?:attribute|dotted_name|aliased_import)$/.test(kindOf(parent))) return [];
    const use = kindOf(parent) === 'call' ? parent : node;
    const decorator = kindOf(use.parent()) === 'decorator' ? use.parent() : undefined;
    const definition = fieldOf(decorator?.parent(), 'definition');
    const name = resolve(node);
    const text = definition ? `@${name} on ${fieldOf(definition, 'name')?.text()}` : name;
    if (decorator && /(?:^|\.)flaky$/.test(name)) return signalAt(node, 'test-retry', text);
    const match = SKIP_MARK.exec(name);
    if (!match) return [];
    const hasCondition =
      Boolean(match[1] ?? match[2]) && !/^\(\s*True\s*[,)]/.test(fieldOf(use, 'arguments')?.text() ?? '');
    const testLine = decorator ? lineOf(decorator.parent() ?? decorator) : undefined;
    const skip = { conditional: hasCondition || isUnderCondition(node), reason: use.text(), testLine };
    return { ...signalAt(node, 'test-skip', text), narrow: decorator?.text().startsWith('@pytest.mark.skip'), skip };
  });
}

/** The names in capitals that the file assigns once. */
function constantsOf(root: TreeNode): Constants {
  const byName = groupBy(
    findKinds(root, ['assignment'], '^[A-Z][A-Z\\d_]*\\s*[:=]'),
    (node) => fieldOf(node, 'left')?.text() ?? '',
  );
  return new Map(
    [...byName].flatMap(([name, [first, second]]) => (second ? [] : [[name, fieldOf(first, 'right')?.text()]])),
  );
}

/** The full dotted name of everything that the file imports, by the name that the file uses. */
function importsOf(root: TreeNode): Map<string, string> {
  const imports = new Map<string, string>();
  for (const statement of findKinds(root, ['import_statement', 'import_from_statement'])) {
    const module = fieldOf(statement, 'module_name')?.text();
    for (const item of statement.namedChildren().slice(module ? 1 : 0)) {
      const [name = '', alias = name] = item.text().split(/\s+as\s+/);
      imports.set(alias, module ? `${module}.${name}` : name);
    }
  }
  return imports;
}
