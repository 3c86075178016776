import { stripVTControlCharacters } from 'node:util';
import { normaliseLineEnds } from '../../../repo/files/read.ts';
import type { Block as MarkdownBlock } from '../../../repo/markdown/blocks.ts';
import { placeOf } from './literals.ts';

/** A line of a Markdown message that may assert something, or a `break` for code, a quotation or a rule. */
export interface Block {
  kind: 'heading' | 'paragraph' | 'item' | 'break';
  text: string;
  /** The line as it was written. */
  source: string;
  /** How many lists hold it. */
  depth: number;
}

/** Markdown does not know these as list markers. */
const OTHER_BULLET = /^(?:• +|\d{1,3}、|・)/;
const NOT_THE_PRESENT =
  /^(?:before|was|old|previous|expected|goal|target|planned|plan)|之前|改前|修复前|修復前|预期|預期|目标|目標|変更前|修正前|期待|予定|이전|수정 전|예상|목표/i;
const BLOCK_MARKUP = /^(?:[ \t#>+=_<{~-]|\*[ *]*$|\* |\d+[.)]|```)|\|/m;
const LONGEST_LINE = 2000;

/** Leaves out quotations, code and unticked boxes. */
export async function blocksOf(message: string): Promise<Block[]> {
  // The empty first line keeps a rule at the top from being read as front matter.
  const text = `\n${normaliseLineEnds(stripVTControlCharacters(message))}`;
  const lines = text.split('\n');
  // Loading the Markdown parser is a large part of the hook's time, and plain prose does not need it.
  const markdown = BLOCK_MARKUP.test(text) ? await import('../../../repo/markdown/blocks.ts') : undefined;
  const prose: MarkdownBlock = {
    kind: 'paragraph',
    lines,
    line: 1,
    endLine: lines.length,
    listDepth: 0,
    quoted: false,
  };
  return (markdown?.readBlocks(text, 'the message') ?? [prose])
    .flatMap((block) =>
      linesOf(block, markdown?.cellsOf).map(([line, kind, content]): Block => {
        return { kind, text: content, source: lines[line - 1]?.trim() ?? '', depth: block.listDepth };
      }),
    )
    .filter(
      ({ source, text: content }) => source !== '' && source.length <= LONGEST_LINE && !/^(?:\[ \]|☐)/.test(content),
    );
}

function linesOf(
  block: MarkdownBlock,
  cellsOf = (row: string): string[] => [row],
): [line: number, kind: Block['kind'], text: string][] {
  if (block.quoted) return [[block.line, 'break', '']];
  switch (block.kind) {
    case 'heading':
      // Markdown takes any text above a line of dashes for a heading, but agents mean those dashes as a rule.
      if (block.endLine === block.line) return [[block.line, 'heading', plain(block.text)]];
      return linesOf({ ...block, kind: 'paragraph', lines: block.text.split('\n') });
    case 'paragraph':
    case 'item':
      return block.lines.map((source, at) => {
        const text = plain(source.trim()).replace(/^\[x\]/i, '✓');
        const isItem = (block.kind === 'item' && at === 0) || OTHER_BULLET.test(text) || /^[✅✓✔☑]/.test(text);
        const kind = isItem ? 'item' : /^\*\*[^*]+\*\*$/.test(source) ? 'heading' : 'paragraph';
        return [block.line + at, kind, text.replace(OTHER_BULLET, '')];
      });
    case 'table': {
      const header = cellsOf(plain(block.header?.text ?? ''));
      return block.rows.flatMap(({ line, text }) =>
        rowStatements(cellsOf(plain(text)), header).map((statement): [number, 'item', string] => [
          line,
          'item',
          statement,
        ]),
      );
    }
    default:
      return [[block.line, 'break', '']];
  }
}

/** The text without its inline markup. A result that is quoted as code, such as `52 passed`, becomes plain words. */
function plain(line: string): string {
  // Only full-width forms and split syllables are folded, because the same folding would turn "…" into three stops.
  const text = /\u3099|[\u1100-\u11FF\uFF00-\uFFEF]/.test(line) ? line.normalize('NFKC') : line;
  return text
    .replace(/~~[^~]+~~|<!--[^<>]*-->|\*\*/g, '')
    .replace(/\[([^[\]]+)\]\(([^()]*)\)/g, (_, label: string, target: string) =>
      placeOf(target).line && !target.includes('//') ? `\`${target}\`` : label,
    )
    .replace(/`((?:✓ )?(?:[\d,]+ pass(?:ed|ing)?|0 (?:errors|issues)|No issues found)\b[^`]*)`/g, '$1')
    .replace(/\.(["”])(?= [A-Z])/g, '$1.')
    .replace(/(\w)’(?=\w)/g, "$1'")
    .replace(/(^| )_([^_]+)_(?!\w)/g, '$1$2')
    .replace(/(\d),(?=\d{3}\b)/g, '$1')
    .replace(/🟢|💚|👍|:(?:white|heavy)_check_mark:/g, '✅')
    .replaceAll('🔴', '❌')
    .replaceAll('🆕', 'New file:');
}

/** A row is read across, as in "Lint: clean". A cell that is a bare result is also read with its column's title. */
function rowStatements(cells: readonly string[], header: readonly string[]): string[] {
  // The first column names the row, even under a title such as "Target".
  const isCurrent = (column: number): boolean =>
    !NOT_THE_PRESENT.test(header[column] ?? '') || (column === 0 && /^target/i.test(header[0] ?? ''));
  const labelled = cells.map((cell, column) => (column > 0 && /^\d+$/.test(cell) ? `${cell} ${header[column]}` : cell));
  const down = cells.flatMap((cell, column) =>
    header[column] && isCurrent(column) && /^(?:[✅✓✔]|pass|ok$|通[过過]|成功|통과|성공)/i.test(cell)
      ? [`${header[column]}: ${cell}`]
      : [],
  );
  return [labelled.filter((_, column) => isCurrent(column)).join(' | '), ...down];
}
