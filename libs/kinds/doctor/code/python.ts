import { groupBy } from '../../../core/collections.ts';
import { Lines } from '../../../repo/code/lines.ts';
import { pythonImports } from '../../../repo/code/python-imports.ts';
import { fieldOf, findKinds, lineOf, parseTree, type TreeNode } from '../../../repo/code/tree-sitter.ts';
import { pythonMarks } from '../../../repo/tests/python-tests.ts';
import { evidence, withCodeHead, type Signal } from './signal.ts';
import {
  argumentsOf,
  isPolling,
  markSignal,
  remoteRequest,
  signalAt,
  suppressionIdentity,
  type Constants,
} from './tree-signals.ts';

const SUPPRESSION =
  /#\s*(?:(?:type|pyright|ty):\s*ignore(?:\[[^\]#]*\])?|(?:(?:ruff|flake8):\s*)?noqa\b(?::[ ,]*[A-Z]+\d+(?:[ ,]+[A-Z]+\d+)*)?)/gi;
export const PYTHON_SOURCE_HINT = new RegExp(SUPPRESSION.source, 'i');
export const PYTHON_TEST_HINT =
  /skip(?:if|If|Unless|Test)?\b|SkipTest|flaky|sleep\(|\b(?:time(?:_ns)?|now|utcnow|today|uuid[14])\(|\brandom\b|urlopen|\b(?:requests|httpx)\.|\bTZ\b|\b(?:import|from) +(?:re(?:quests|sp)|httpx|vcr|httpretty|pytest_httpx|aioresponses)/;
const CALLS_OF_INTEREST =
  '^[\\w.]*(?i:sleep|time|now|today|uuid|rand|choice|shuffle|sample|uniform|get|post|put|patch|delete|head|request|urlopen|seed)\\w*\\s*\\(';
const CLOCKS = /^(?:time\.time(?:_ns)?|(?:datetime\.)?(?:datetime|date)\.(?:now|utcnow|today))$/;
const RANDOMNESS = /^(?:(?:uuid\.)?uuid[14]|random\.(?:random|randint|randrange|choices?|shuffle|sample|uniform))$/;
const REQUESTS = /^(?:(?:requests|httpx)\.(?:get|post|put|patch|delete|head|request)|urllib\.request\.urlopen)$/;
const MOCK_LIBRARY = /^(?:responses|vcr|httpretty|respx|requests_mock|pytest_httpx|aioresponses)(?:\.|$)/;
const FAKE_CLOCK = /^(?:freezegun|time_machine)(?:\.|$)/;

export function scanPythonSource(text: string, path: string): Signal[] {
  const lines = new Lines(text);
  const root = parseTree(text, path, 'python');
  return findKinds(root, ['comment'], '(?i)ignore|noqa').flatMap((comment) => {
    const line = lineOf(comment);
    const code = lines.textOf(line).split('#', 1)[0] ?? '';
    return [...comment.text().matchAll(SUPPRESSION)].map(([directive]): Signal => ({
      kind: 'py-type-ignore',
      line,
      text: withCodeHead(directive, code),
      narrow: /^#\s*(?:type:|noqa)/.test(directive),
      ...suppressionIdentity('python', root, directive, line),
    }));
  });
}

export function scanPythonTest(text: string, path: string): Signal[] {
  const root = parseTree(text, path, 'python');
  const { modules, resolve } = pythonImports(root);
  const calls = findKinds(root, ['call'], CALLS_OF_INTEREST).map((call) => ({
    call,
    name: resolve(fieldOf(call, 'function')?.text() ?? ''),
  }));
  const constants = constantsOf(root);
  const patched = calls.flatMap(({ call, name }) => (/(?:^|\.)patch$/.test(name) ? call.text() : [])).join(' ');
  const fakesClock = modules.some((name) => FAKE_CLOCK.test(name)) || /\b(?:date)?time\b/.test(patched);
  const stubbed = [
    ...(fakesClock ? ['real-clock'] : []),
    ...(/\bsleep\b/.test(patched) ? ['fixed-wait'] : []),
    ...(/\b(?:requests|httpx|urlopen)\b/.test(patched) ? ['network-call'] : []),
    ...(calls.some(({ name }) => name === 'random.seed') ? ['unseeded-random'] : []),
  ];
  return [
    ...(modules.some((name) => MOCK_LIBRARY.test(name)) ? [evidence('network-mock')] : []),
    ...findKinds(root, ['assignment'], '^os\\.environ\\[.TZ.\\]').map(() => evidence('time-zone')),
    ...pythonMarks(root).map((mark) => markSignal('python', mark)),
    ...calls
      .flatMap(({ call, name }) => callSignal(call, name, constants) ?? [])
      .filter(({ kind }) => !stubbed.includes(kind)),
  ];
}

function callSignal(call: TreeNode, name: string, constants: Constants): Signal | undefined {
  if (CLOCKS.test(name)) return signalAt('python', call, 'real-clock', `${name}()`);
  if (RANDOMNESS.test(name)) return signalAt('python', call, 'unseeded-random', `${name}()`);
  if (REQUESTS.test(name)) return remoteRequest('python', call, name, constants);
  const seconds = Number(argumentsOf(call, constants)[0]?.replaceAll('_', ''));
  // An event loop is often given a turn with a very short sleep.
  const isWait = name === 'time.sleep' ? seconds > 0 : name === 'asyncio.sleep' && seconds >= 0.1;
  return isWait && !isPolling(call) ? signalAt('python', call, 'fixed-wait', `${name}(${seconds})`) : undefined;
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
