import { memoised } from '../../../core/collections.ts';
import { kindOf, parseTree, type TreeNode } from '../../../repo/code/tree-sitter.ts';

// Rust keeps tests in the source file. These functions tell the two apart.

export interface LineRange {
  line: number;
  endLine: number;
}

const TEST_ATTRIBUTE = /#!?\[\s*(?:cfg\(\s*(?:all\([^\]]*)?(?<!not\()\btest\b|(?:\w+::)*(?:rs)?test\b)/;
const MOST_REMEMBERED = 200;

// Several rules ask about the same text, and parsing it is most of their cost.
const known = new Map<string, LineRange[]>();

/** The top-level items that only tests compile, such as `#[cfg(test)] mod tests`, with their attributes. */
export function rustTestRanges(text: string, file: string): LineRange[] {
  if (!file.endsWith('.rs') || !TEST_ATTRIBUTE.test(text)) return [];
  if (known.size > MOST_REMEMBERED) known.clear();
  return memoised(known, text, () => findRanges(text, file));
}

function findRanges(text: string, file: string): LineRange[] {
  const ranges: LineRange[] = [];
  let attributes: TreeNode[] = [];
  for (const item of parseTree(text, file, 'rust').children()) {
    const kind = kindOf(item);
    if (kind === 'attribute_item') attributes.push(item);
    if (kind === 'attribute_item' || kind.endsWith('comment')) continue;
    // A module that a false condition switches off keeps its tests, and is still test code.
    const isTestModule = kind === 'mod_item' && /^(?:pub\S* )?mod tests?\b/.test(item.text());
    if (isTestModule || attributes.some((attribute) => TEST_ATTRIBUTE.test(attribute.text())))
      ranges.push({ line: (attributes[0] ?? item).range().start.line + 1, endLine: item.range().end.line + 1 });
    attributes = [];
  }
  return ranges;
}

/** The text with its test items blanked, so that every other line keeps its number. */
export function withoutRustTests(text: string, file: string): string {
  const ranges = rustTestRanges(text, file);
  if (ranges.length === 0) return text;
  const lines = text.split('\n');
  for (const { line, endLine } of ranges) lines.fill('', line - 1, endLine);
  return lines.join('\n');
}

export function rustTestsOf(text: string, file: string): string {
  const lines = text.split('\n');
  return rustTestRanges(text, file)
    .map(({ line, endLine }) => `${lines.slice(line - 1, endLine).join('\n')}\n`)
    .join('');
}
