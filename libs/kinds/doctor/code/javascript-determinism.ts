import { isFunction, keyName, namesOf, unwrap } from '../../../repo/code/javascript-names.ts';
import type { Node } from '../../../repo/code/javascript.ts';
import { numberOf, textOf, type Bindings } from '../../../repo/code/javascript-bindings.ts';
import type { Scope } from '../../../repo/tests/javascript-marks.ts';
import { MOCK_LIBRARY } from './mock-libraries.ts';
import { isRemoteUrl, type Signal } from './signal.ts';

const CLIENTS = /^(?:(?:node:)?https?|axios|node-fetch|cross-fetch|undici|got|ky|superagent)$/;
const REQUESTS = /^(?:get|post|put|patch|delete|head|request|fetch)$/;
const FAKE_CLOCK =
  /(?:useFakeTimers|setSystemTime|timers\.enable|clock\.(?:install|setFixedTime)|cy\.clock|^MockDate\.set)$/;
const STUBBING = /\.(?:spyOn|stubGlobal|stub|method|mock|doMock)$/;
const SHORTEST_WAIT_MS = 100;

// A call with a number of one or two digits is too short to count, so it needs no parse.
const WAIT_HINT = /\b(?:sleep|wait|delay|pause|waitForTimeout|setTimeout)\s*\((?!\)|(?:\w+, ?)?\d{1,2}\))/;
const CHANCE_HINT =
  /\bDate\s*(?:\.\s*now|\(\s*\))|new Date\b(?!\s*\()|Math\s*\.\s*random|\b(?:uuid(?:v?4)?|v4)\s*\(|env\W{1,2}TZ\b/;
const REQUEST_HINT = /\b(?:fetch|axios|got|ky|superagent|undici)\b|\bhttps?['".]/;
const REMOTE_HINT = /https?:\/\/(?!localhost\b|127\.)/;

/** Matches inside every node that `determinismSignal` reports. */
export const DETERMINISM_SITE = new RegExp(
  [
    WAIT_HINT,
    CHANCE_HINT,
    REQUEST_HINT,
    /\b(?:Date|Math|uuid|MockAgent|MockDate|clock|timers|useFakeTimers|setSystemTime)\b|https?:\/\/|\b(?:get|post|put|patch|delete|head|request)\(/,
  ]
    .map(({ source }) => source)
    .join('|'),
);

export function mayBeNondeterministic(text: string): boolean {
  return WAIT_HINT.test(text) || CHANCE_HINT.test(text) || (REMOTE_HINT.test(text) && REQUEST_HINT.test(text));
}

/** What the node shows about waits, clocks, randomness and the network. `stub` says that the file fakes one. */
export function determinismSignal(
  node: Node,
  ancestors: readonly Node[],
  { bindings, lineOf }: Scope,
): (Signal & { stub?: boolean }) | undefined {
  const signal = (kind: Signal['kind'], text = '', stub?: boolean): Signal & { stub?: boolean } => ({
    kind,
    line: lineOf(node.start),
    text,
    stub,
  });
  if (node.type === 'AssignmentExpression') {
    const target = namesOf(node.left).join('.');
    if (target === 'process.env.TZ') return signal('time-zone');
    const stubbed = stubbedBy(target);
    return stubbed && signal(stubbed, '', true);
  }
  if (node.type !== 'CallExpression' && node.type !== 'NewExpression') return undefined;
  const names = namesOf(node.callee).filter((name, index) => index > 0 || !/^(?:global|globalThis|window)$/.test(name));
  const name = names.join('.');
  // In `Date.now().toString()`, only the inner call is the clock.
  if (callsResultOfCall(node.callee) && !/waitForTimeout$/.test(name)) return undefined;
  const [first] = node.arguments;

  if (FAKE_CLOCK.test(name)) return signal('fake-clock');
  if (name === 'MockAgent') return signal('network-mock');
  if (STUBBING.test(name)) {
    const parts = node.arguments
      .slice(0, 2)
      .map((part) => (part.type === 'Literal' ? part.value : namesOf(part).at(-1)));
    const stubbed = stubbedBy(parts.join('.')) ?? stubbedBy(String(parts[0]));
    return stubbed && signal(stubbed, '', true);
  }
  if (name === 'Date.now' || (name === 'Date' && !first)) {
    return signal('real-clock', name === 'Date' ? 'new Date()' : 'Date.now()');
  }
  const isUuid = /^uuid(?:v?4|\.v4)?$/.test(name) || (name === 'v4' && bindings.get(name)?.source === 'uuid');
  if (name === 'Math.random' || (isUuid && !first)) return signal('unseeded-random', `${name}()`);
  const wait = waitOf(node, names, ancestors, bindings);
  if (wait >= SHORTEST_WAIT_MS && !isPolling(ancestors)) return signal('fixed-wait', `${name}(${wait})`);
  if (!isRequest(names, bindings)) return undefined;
  const url = textOf(first?.type === 'ObjectExpression' ? urlOption(first) : first, bindings);
  return isRemoteUrl(url.start, url.isWhole) ? signal('network-call', `${name}('${url.start}')`) : undefined;
}

/** Fake timers skip a wait, unless it is the browser's driver that waits. */
export function ignoresFakeClock({ kind, text }: Signal): boolean {
  return kind === 'fixed-wait' && /(?:waitForTimeout|^cy\.wait|^browser\.pause)\(/.test(text);
}

export function importsMockLibrary(bindings: Bindings): boolean {
  return [...bindings.values()].some(({ source = '' }) => MOCK_LIBRARY.test(source));
}

function stubbedBy(target: string): Signal['kind'] | undefined {
  if (/(?:^|\.)(?:Date\.now|Date)$/.test(target)) return 'real-clock';
  if (/Math\.random$|^uuid$/.test(target)) return 'unseeded-random';
  return /(?:^|\.)fetch$/.test(target) || CLIENTS.test(target) ? 'network-call' : undefined;
}

function callsResultOfCall(callee: Node): boolean {
  const node = unwrap(callee);
  return node.type === 'MemberExpression' ? callsResultOfCall(node.object) : /^(?:Call|New)Expression$/.test(node.type);
}

function waitOf(
  call: Node & { arguments: Node[] },
  names: string[],
  ancestors: readonly Node[],
  bindings: Bindings,
): number {
  const [first, second] = call.arguments;
  const name = names.join('.');
  const isAwaited = ancestors.at(-1)?.type === 'AwaitExpression';
  const isWait =
    /(?:^|\.)(?:sleep|waitForTimeout)$|^(?:cy\.wait|browser\.pause)$/.test(name) ||
    (isAwaited && (/^(?:wait|delay|pause|setTimeout)$/.test(name) || bindings.get(name)?.imported === 'setTimeout'));
  if (isWait) return numberOf(first, bindings) ?? 0;
  return name === 'setTimeout' && first && resolvesAwaitedPromise(first, ancestors)
    ? (numberOf(second, bindings) ?? 0)
    : 0;
}

/** `await new Promise((resolve) => setTimeout(resolve, 500))`. A timer that rejects is a deadline, not a wait. */
function resolvesAwaitedPromise(callback: Node, ancestors: readonly Node[]): boolean {
  const index = ancestors.findLastIndex((node) => isFunction(node));
  const [awaiting, promise, executor] = [ancestors[index - 2], ancestors[index - 1], ancestors[index]];
  const isReturnedToRunner = awaiting?.type === 'ReturnStatement' && isTestBody(ancestors.slice(0, index));
  if (
    (awaiting?.type !== 'AwaitExpression' && !isReturnedToRunner) ||
    promise?.type !== 'NewExpression' ||
    !isFunction(executor)
  )
    return false;
  if (executor.body?.type === 'BlockStatement' && executor.body.body.length > 1) return false;
  const [resolve] = executor.params;
  const called = callback.type === 'ArrowFunctionExpression' ? callback.body : callback;
  return resolve?.type === 'Identifier' && namesOf(called)[0] === resolve.name;
}

function isTestBody(ancestors: readonly Node[]): boolean {
  const call = ancestors[ancestors.findLastIndex((node) => isFunction(node)) - 1];
  return call?.type === 'CallExpression' && /^(?:it|test)$/.test(namesOf(call.callee)[0] ?? '');
}

/** A pause in a loop that ends on a condition is how a test waits for that condition. */
function isPolling(ancestors: readonly Node[]): boolean {
  return ancestors.some(({ type }) => type === 'WhileStatement' || type === 'DoWhileStatement');
}

function urlOption({ properties }: Extract<Node, { type: 'ObjectExpression' }>): Node | undefined {
  return properties.flatMap((part) =>
    part.type === 'Property' && keyName(part.key, part.computed) === 'url' ? part.value : [],
  )[0];
}

function isRequest([root = '', method, ...rest]: string[], bindings: Bindings): boolean {
  const binding = bindings.get(root);
  const isClient = binding ? CLIENTS.test(binding.source ?? '') : /^(?:fetch|axios|https?)$/.test(root);
  return isClient && rest.length === 0 && REQUESTS.test(method ?? binding?.imported ?? 'request');
}
