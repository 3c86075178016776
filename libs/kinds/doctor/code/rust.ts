import { fieldOf, findKinds, kindOf, parseTree, type TreeNode } from '../../../repo/code/tree-sitter.ts';
import { headOf, type Signal } from './signal.ts';
import { isPolling, remoteRequest, signalAt } from './tree-facts.ts';

const SOURCE_HINT = /unwrap|expect|unsafe|allow|deny|forbid|pub\(crate\)/;
const TEST_ATTRIBUTE = /^#!?\[\s*(?:(?:\w+::)*(?:test|rstest|test_case|bench)\b|cfg\(\s*(?:all\(\s*)?test\b)/;
const TEST_HINT = /ignore|sleep|::now|rand::|reqwest/;
const ATTRIBUTES = ['attribute_item', 'inner_attribute_item'];

type Region = (node: TreeNode) => boolean;

/** Escape hatches outside the file's tests. */
export function scanRustSource(text: string, path: string): Signal[] {
  if (!SOURCE_HINT.test(text)) return [];
  const root = parseTree(text, path, 'rust');
  const { isTest, looksLikeTest } = testRegions(root);
  const found = (nodes: TreeNode[], read: (node: TreeNode) => Signal | undefined): Signal[] =>
    nodes.flatMap((node) => {
      const signal = isTest(node) ? undefined : read(node);
      return signal ? { ...signal, narrow: signal.narrow && !looksLikeTest(node) } : [];
    });
  const unsafeHolders = ['unsafe_block', 'function_modifiers', 'impl_item', 'trait_item'];
  return [
    // Inside a macro's arguments a method call is only tokens.
    ...found(findKinds(root, ['field_identifier', 'identifier'], '^(?:unwrap|expect)$'), unwrapCall),
    ...found(findKinds(root, unsafeHolders, '\\bunsafe\\b'), unsafeCode),
    ...found(findKinds(root, ATTRIBUTES, 'allow|expect|deny|forbid'), lintAttribute),
    ...found(findKinds(root, ['visibility_modifier'], 'crate').slice(0, 3), (node) => signalAt(node, 'crate-private')),
  ];
}

/** What is in the file's tests: all of it, or only the inline ones. */
export function scanRustTests(text: string, path: string, isWholeFile: boolean): Signal[] {
  const mayHaveTests = isWholeFile || /#!?\[[^\]\n]{0,40}test/.test(text);
  if (!mayHaveTests || (isWholeFile && !TEST_HINT.test(text))) return [];
  const root = parseTree(text, path, 'rust');
  const { isTest, count } = testRegions(root);
  const importsSleep = findKinds(root, ['use_declaration'], 'thread::(?:sleep|\\{[^}]*\\bsleep)\\b').length > 0;
  const calls = findKinds(root, ['call_expression'], '^[\\w:]*(?:sleep|::now|rand::|reqwest::)');
  return [
    ...(count > 0 ? [signalAt(root, 'inline-tests')] : []),
    ...findKinds(root, ['attribute_item'], 'ignore').flatMap((node) => ignored(node) ?? []),
    ...calls.filter((call) => isWholeFile || isTest(call)).flatMap((call) => callSignal(call, importsSleep) ?? []),
  ];
}

function testRegions(root: TreeNode): { isTest: Region; looksLikeTest: Region; count: number } {
  const marks = findKinds(root, ATTRIBUTES, 'test|bench').filter((node) => TEST_ATTRIBUTE.test(node.text()));
  const items = marks.flatMap((mark) => (kindOf(mark) === 'attribute_item' ? itemAfter(mark) : mark.parent()) ?? []);
  const covering =
    (spans: number[][]): Region =>
    (node) => {
      const at = node.range().start.index;
      return spans.some(([start = 0, end = 0]) => start <= at && at < end);
    };
  const spanOf = (item: TreeNode, last = item): number[] => [item.range().start.index, last.range().end.index];
  // verify-doctor took everything up to the next closing brace as part of `#[cfg(test)] mod tests;`.
  const braceless = items.filter((item) => !item.text().includes('{'));
  return {
    isTest: covering([...marks.flatMap(attributesBefore), ...items].map((item) => spanOf(item))),
    looksLikeTest: covering(
      braceless.map((item) => spanOf(item, item.nextAll().find((next) => next.text().includes('{')) ?? root)),
    ),
    count: items.length,
  };
}

function attributesBefore(mark: TreeNode): TreeNode[] {
  const run: TreeNode[] = [];
  for (let node = itemAfter(mark)?.prev(); node && isPreamble(node); node = node.prev()) run.push(node);
  return run;
}

function itemAfter(attribute: TreeNode): TreeNode | undefined {
  let node = attribute.next();
  while (node && isPreamble(node)) node = node.next();
  return node ?? undefined;
}

function isPreamble(node: TreeNode): boolean {
  return /^(?:attribute_item|line_comment|block_comment)$/.test(kindOf(node));
}

function unwrapCall(name: TreeNode): Signal | undefined {
  const isParsed = kindOf(name) === 'field_identifier';
  const [dot, argument] = [
    name.prev(),
    (isParsed ? fieldOf(name.parent()?.parent(), 'arguments') : name.next())?.text(),
  ];
  // A parser's own `expect(Token::Comma)` takes no message.
  const fits = name.text() === 'unwrap' ? /^\(\s*\)$/ : /^\(\s*(?:r?#*"|&|concat!|format!|[A-Z_]+\s*\)|msg|message)/;
  if (dot?.text() !== '.' || !fits.test(argument ?? '')) return undefined;
  const statement = name
    .ancestors()
    .find((node) => /^(?:block|source_file|declaration_list)$/.test(kindOf(node.parent())));
  const before = dot.prev();
  const callee = isParsed ? fieldOf(before, 'function') : kindOf(before) === 'token_tree' && before?.prev();
  const receiver = /\w*$/.exec(((callee || before)?.text() ?? '').slice(-40))?.[0];
  const text = `${receiver}${callee ? '()' : ''}.${name.text()}() at ${headOf(statement?.text() ?? '').replace(/\..*/, '')}`;
  return { ...signalAt(name, 'rust-unwrap', text), narrow: true };
}

function unsafeCode(node: TreeNode): Signal | undefined {
  if (!node.children().some((child) => kindOf(child) === 'unsafe')) return undefined;
  const code = (kindOf(node) === 'function_modifiers' ? node.parent() : node)?.text() ?? '';
  const after = code.slice(code.indexOf('unsafe') + 'unsafe'.length);
  const start = after.replace(/^\s*\{(?:\s*\/\/.*\n)*/, '');
  return { ...signalAt(node, 'rust-unsafe', `unsafe ${headOf(start)}`), narrow: /^\s/.test(after) };
}

function lintAttribute(node: TreeNode): Signal | undefined {
  const text = node.text().replace(/\s+/g, '');
  if (/^#!\[(?:deny|forbid)\((?:[\w:]+,)*warnings\b/.test(text)) return signalAt(node, 'denies-warnings');
  const isAllow = /^#!?\[(?:allow|expect)\(/.test(text) || (/^#!?\[cfg_attr\(/.test(text) && text.includes(',allow('));
  if (!isAllow) return undefined;
  const head =
    kindOf(node) === 'attribute_item'
      ? headOf(
          itemAfter(node)
            ?.text()
            .replace(/^pub(?:\(\w+\))? /, '') ?? '',
        )
      : '';
  return {
    ...signalAt(node, 'rust-allow', head ? `${text} at ${head}` : text),
    narrow: node.text().startsWith('#[allow('),
  };
}

function ignored(attribute: TreeNode): Signal | undefined {
  const reason = attribute.text();
  const conditional = /^#\[cfg_attr\(/.test(reason) && /,\s*ignore\b/.test(reason);
  if (!conditional && !/^#\[\s*ignore\b/.test(reason)) return undefined;
  const text = `#[ignore] on ${fieldOf(itemAfter(attribute), 'name')?.text()}`;
  // verify-doctor saw the attribute only below `#[test]`, or inside a test module.
  const narrow =
    !conditional &&
    (TEST_ATTRIBUTE.test(attribute.prev()?.text() ?? '') || kindOf(attribute.parent()) !== 'source_file');
  return { ...signalAt(attribute, 'test-skip', text), narrow, skip: { conditional, reason } };
}

function callSignal(call: TreeNode, importsSleep: boolean): Signal | undefined {
  const name = (fieldOf(call, 'function')?.text() ?? '').replace(/::<.*/s, '');
  if (/^(?:std::)?thread::sleep$/.test(name) || (importsSleep && name === 'sleep'))
    return isPolling(call) ? undefined : signalAt(call, 'fixed-wait', call.text());
  if (/^(?:\w+::)*(?:SystemTime|Instant|Utc|Local)::now$/.test(name)) return signalAt(call, 'real-clock', `${name}()`);
  if (/^rand::(?:random\w*|thread_rng|rng)$/.test(name)) return signalAt(call, 'unseeded-random', `${name}()`);
  return /^reqwest::(?:blocking::)?(?:get|Client::new\(\)\s*\.(?:get|post|put|patch|delete|head))$/.test(name)
    ? remoteRequest(call, name)
    : undefined;
}
