import { fieldOf, findKinds, kindOf, lineOf, type TreeNode } from '../code/tree-sitter.ts';
import { nameOf, spanOf, type TreeMark, type TreeTest } from './tree-tests.ts';

/** An attribute that makes its item a test, or compiles it only for tests. */
export const TEST_ATTRIBUTE = /^#!?\[\s*(?:(?:\w+::)*(?:test|rstest|test_case|bench)\b|cfg\(\s*(?:all\(\s*)?test\b)/;

/** The functions with a test attribute, and the modules that hold them or are compiled only for tests. */
export function rustTests(root: TreeNode): TreeTest[] {
  const isTest = (node: TreeNode): boolean =>
    attributesOf(node).some(
      (attribute) => TEST_ATTRIBUTE.test(attribute.text()) && !/^#\[\s*cfg/.test(attribute.text()),
    );
  return findKinds(root, ['function_item', 'mod_item']).flatMap((node): TreeTest[] => {
    const attributes = attributesOf(node);
    const isModule = kindOf(node) === 'mod_item';
    const isSuite =
      isModule &&
      fieldOf(node, 'body') &&
      (attributes.some((one) => TEST_ATTRIBUTE.test(one.text())) || findKinds(node, ['function_item']).some(isTest));
    if (isModule ? !isSuite : !isTest(node)) return [];
    const modules = node.ancestors().filter((ancestor) => kindOf(ancestor) === 'mod_item');
    return [
      {
        kind: isModule ? 'suite' : 'test',
        name: nameOf(node),
        suites: modules.map(nameOf).reverse(),
        modifiers: attributes.flatMap((attribute) => /[\w:]+/.exec(attribute.text())?.[0] ?? []),
        ...spanOf('rust', node, attributes[0]),
      },
    ];
  });
}

export function rustMarks(root: TreeNode): TreeMark[] {
  return findKinds(root, ['attribute_item'], 'ignore').flatMap((node): TreeMark[] => {
    const reason = node.text();
    const conditional = /^#\[cfg_attr\(/.test(reason) && /,\s*ignore\b/.test(reason);
    if (!conditional && !/^#\[\s*ignore\b/.test(reason)) return [];
    const text = `#[ignore] on ${fieldOf(itemAfter(node), 'name')?.text()}`;
    // verify-doctor saw the attribute only below `#[test]`, or inside a test module.
    const narrow =
      !conditional && (TEST_ATTRIBUTE.test(node.prev()?.text() ?? '') || kindOf(node.parent()) !== 'source_file');
    return [{ node, mark: { kind: 'test-skip', line: lineOf(node), text, narrow, skip: { conditional, reason } } }];
  });
}

/** The item that an attribute is on. In this grammar they are siblings. */
export function itemAfter(attribute: TreeNode): TreeNode | undefined {
  let node = attribute.next();
  while (node && isAttributeOrComment(node)) node = node.next();
  return node ?? undefined;
}

export function attributesOf(item: TreeNode): TreeNode[] {
  const found: TreeNode[] = [];
  for (let node = item.prev(); node && isAttributeOrComment(node); node = node.prev()) found.unshift(node);
  return found.filter((node) => kindOf(node) === 'attribute_item');
}

function isAttributeOrComment(node: TreeNode): boolean {
  return /^(?:attribute_item|line_comment|block_comment)$/.test(kindOf(node));
}
