import { onlyCode, withoutItems, type Item } from '../../../repo/code/relevant-items.ts';
import { declarationNames } from '../../../repo/code/tree-declarations.ts';
import { fieldOf, findKinds, kindOf, lineOf, parseTree, type TreeNode } from '../../../repo/code/tree-sitter.ts';
import { stableWords } from '../../../repo/code/without-layout.ts';
import { attributesOf, itemAfter, rustMarks, TEST_ATTRIBUTE } from '../../../repo/tests/rust-tests.ts';
import { evidence, headOf, type Signal } from './signal.ts';
import { identityAt, isPolling, localNames, markSignal, remoteRequest, signalAt } from './tree-signals.ts';

export const RUST_TEST_HINT = /[[,]\s*ignore\b|sleep\s*\(|::now\b|rand::|reqwest::/;
export const RUST_SOURCE_HINT = /unwrap|expect|unsafe|allow|deny|forbid|pub\(crate\)|#!?\[[^\]\n]{0,40}(?:test|bench)/;

// A parser's own `expect(Token::Comma)` takes no message.
const MESSAGE = String.raw`\(\s*(?:r?#*"|&|concat!|format!|[A-Z_]+\s*\)|msg|message)`;
const ARGUMENTS = { unwrap: /^\(\s*\)$/, expect: new RegExp(`^${MESSAGE}`) };
const HATCH_SITE = new RegExp(
  String.raw`\.\s*(?:unwrap\s*\(|expect\s*${MESSAGE})|\bunsafe\b|[[,]\s*(?:allow|expect|deny|forbid)\s*\(`,
);
const MARKED_AS_TEST = new RegExp(TEST_ATTRIBUTE.source.slice(1));
const MARKED_FROM_OUTSIDE = new RegExp(TEST_ATTRIBUTE.source.replace('^#!?', '#'));
const ATTRIBUTES = ['attribute_item', 'inner_attribute_item'];
const MOST_CRATE_PRIVATE = 3;
const WORDS_BEFORE_UNWRAP = 6;

type Region = (node: TreeNode) => boolean;

/** Escape hatches outside the file's tests, and the faults of its tests. In a test file, everything is a test. */
export function scanRust(text: string, path: string, isTestFile: boolean): Signal[] {
  const masked = onlyCode(text, 'rust');
  const code = masked ?? text;
  const mayHaveHatches = !isTestFile && HATCH_SITE.test(code);
  const hasInlineTests = MARKED_AS_TEST.test(code);
  const mayHaveFaults = (isTestFile || hasInlineTests || /cfg_attr/.test(code)) && RUST_TEST_HINT.test(code);
  const facts = [
    ...(hasInlineTests ? [evidence('inline-tests')] : []),
    ...(isTestFile ? [] : code.split('pub(crate)', MOST_CRATE_PRIVATE + 1).slice(1)).map(() =>
      evidence('crate-private'),
    ),
  ];
  if (!mayHaveHatches && !mayHaveFaults) return facts;

  const root = parseTree(
    masked ? withoutItems(text, code, 'rust', itemFilter(code, mayHaveHatches)) : text,
    path,
    'rust',
  );
  const regions = hasInlineTests ? testRegions(root) : { isTest: () => false, looksLikeTest: () => false };
  return [
    ...facts,
    ...(mayHaveHatches ? hatches(root, code, regions) : []),
    ...(mayHaveFaults ? testFaults(root, code, isTestFile ? () => true : regions.isTest) : []),
  ];
}

function itemFilter(code: string, wantsHatches: boolean): (item: Item) => boolean {
  let followsBracelessTest = false;
  return (item) => {
    const content = code.slice(item.start, item.end);
    // `looksLikeTest` needs an item such as `#[cfg(test)] mod tests;`, and the next item that has a brace.
    const isBracelessTest = !content.includes('{') && MARKED_AS_TEST.test(content);
    const isNeeded = isBracelessTest || followsBracelessTest || item.header.includes('#![');
    followsBracelessTest = isBracelessTest || (followsBracelessTest && !content.includes('{'));
    if (isNeeded || RUST_TEST_HINT.test(content)) return true;
    return (
      wantsHatches &&
      HATCH_SITE.test(content) &&
      ![item, ...item.parents].some(({ header }) => MARKED_FROM_OUTSIDE.test(header))
    );
  };
}

function hatches(root: TreeNode, code: string, { isTest, looksLikeTest }: ReturnType<typeof testRegions>): Signal[] {
  // Each search walks the whole tree, so it is made only when the word occurs.
  const found = (kinds: string[], word: string, read: (node: TreeNode) => Signal | undefined): Signal[] =>
    (new RegExp(word).test(code) ? findKinds(root, kinds, word) : []).flatMap((node) => {
      const signal = isTest(node) ? undefined : read(node);
      return signal ? { ...signal, narrow: signal.narrow && !looksLikeTest(node) } : [];
    });
  return [
    // Inside a macro's arguments a method call is only tokens, and its name is a plain identifier.
    ...found(['field_identifier', 'identifier'], '\\b(?:unwrap|expect)\\b', unwrapCall),
    ...found(['unsafe_block', 'function_modifiers', 'impl_item', 'trait_item'], '\\bunsafe\\b', unsafeCode),
    ...found(ATTRIBUTES, '[\\[,]\\s*(?:allow|expect|deny|forbid)\\s*\\(', lintAttribute),
  ];
}

function testFaults(root: TreeNode, code: string, isTest: Region): Signal[] {
  const importsSleep = /\buse\b[^;]*thread::(?:sleep|\{[^}]*\bsleep)\b/.test(code);
  const calls = findKinds(root, ['call_expression'], '^[\\w:]*(?:sleep|::now|rand::|reqwest::)');
  return [
    ...rustMarks(root).map((mark) => markSignal('rust', mark)),
    ...calls.filter(isTest).flatMap((call) => callSignal(call, importsSleep) ?? []),
  ];
}

function testRegions(root: TreeNode): { isTest: Region; looksLikeTest: Region } {
  const marks = findKinds(root, ATTRIBUTES, 'test|bench').filter((node) => TEST_ATTRIBUTE.test(node.text()));
  const items = marks.flatMap((mark) => (kindOf(mark) === 'attribute_item' ? itemAfter(mark) : mark.parent()) ?? []);
  const covering =
    (spans: number[][]): Region =>
    (node) => {
      const at = node.range().start.index;
      return spans.some(([start = 0, end = 0]) => start <= at && at < end);
    };
  const spanOf = (first: TreeNode, last: TreeNode): number[] => [first.range().start.index, last.range().end.index];
  // verify-doctor took everything up to the next closing brace as part of `#[cfg(test)] mod tests;`.
  const braceless = items.filter((item) => !item.text().includes('{'));
  return {
    isTest: covering(items.map((item) => spanOf(attributesOf(item)[0] ?? item, item))),
    looksLikeTest: covering(
      braceless.map((item) => spanOf(item, item.nextAll().find((next) => next.text().includes('{')) ?? root)),
    ),
  };
}

function unwrapCall(name: TreeNode): Signal | undefined {
  const method = name.text() as keyof typeof ARGUMENTS;
  const isParsed = kindOf(name) === 'field_identifier';
  const dot = name.prev();
  const argument = (isParsed ? fieldOf(name.parent()?.parent(), 'arguments') : name.next())?.text() ?? '';
  if (dot?.text() !== '.' || !ARGUMENTS[method].test(argument)) return undefined;
  const statement = name
    .ancestors()
    .find((node) => /^(?:block|source_file|declaration_list)$/.test(kindOf(node.parent())));
  const before = dot.prev();
  const callee = isParsed ? fieldOf(before, 'function') : kindOf(before) === 'token_tree' && before?.prev();
  const receiver = /\w*$/.exec(((callee || before)?.text() ?? '').slice(-40))?.[0];
  const text = `${receiver}${callee ? '()' : ''}.${method}() at ${headOf(statement?.text() ?? '').replace(/\..*/, '')}`;

  const names = declarationNames(name, 'rust');
  const receiverCode = `${!isParsed && callee ? callee.text() : ''}${before?.text()}`;
  const words = stableWords(receiverCode, 'rust', localNames(name, names)).slice(-WORDS_BEFORE_UNWRAP);
  const identity = { declaration: names.join('.') || undefined, syntax: [...words, method].join(' ') };
  return { kind: 'rust-unwrap', line: lineOf(name), text, narrow: true, ...identity };
}

function unsafeCode(node: TreeNode): Signal | undefined {
  if (!node.children().some((child) => kindOf(child) === 'unsafe')) return undefined;
  const code = (kindOf(node) === 'function_modifiers' ? node.parent() : node)?.text() ?? '';
  const after = code.slice(code.indexOf('unsafe') + 'unsafe'.length);
  const text = `unsafe ${headOf(after.replace(/^\s*\{(?:\s*\/\/.*\n)*/, ''))}`;
  return {
    kind: 'rust-unsafe',
    line: lineOf(node),
    text,
    narrow: /^\s/.test(after),
    ...identityAt('rust', node, after),
  };
}

function lintAttribute(node: TreeNode): Signal | undefined {
  const attribute = node.text().replace(/\s+/g, '');
  if (/^#!\[(?:deny|forbid)\((?:[\w:]+,)*warnings\b/.test(attribute)) return evidence('denies-warnings');
  if (!/^#!?\[(?:(?:allow|expect)\(|cfg_attr\(.*,allow\()/.test(attribute)) return undefined;
  const item = kindOf(node) === 'attribute_item' ? itemAfter(node) : undefined;
  const head = headOf(item?.text().replace(/^pub(?:\(\w+\))? /, '') ?? '');
  return {
    kind: 'rust-allow',
    line: lineOf(node),
    text: head ? `${attribute} at ${head}` : attribute,
    narrow: node.text().startsWith('#[allow('),
    declaration: identityAt('rust', item ?? node, '').declaration,
    syntax: `${attribute.replace(/,reason=".*"|,(?=\))/g, '')} ${kindOf(item)}`,
  };
}

function callSignal(call: TreeNode, importsSleep: boolean): Signal | undefined {
  const name = (fieldOf(call, 'function')?.text() ?? '').replace(/::<.*/s, '');
  if (/^(?:std::)?thread::sleep$/.test(name) || (importsSleep && name === 'sleep'))
    return isPolling(call) ? undefined : signalAt('rust', call, 'fixed-wait', call.text());
  if (/^(?:\w+::)*(?:SystemTime|Instant|Utc|Local)::now$/.test(name))
    return signalAt('rust', call, 'real-clock', `${name}()`);
  if (/^rand::(?:random\w*|thread_rng|rng)$/.test(name)) return signalAt('rust', call, 'unseeded-random', `${name}()`);
  return /^reqwest::(?:blocking::)?(?:get|Client::new\(\)\s*\.(?:get|post|put|patch|delete|head))$/.test(name)
    ? remoteRequest('rust', call, name)
    : undefined;
}
