import { placeOf } from './literals.ts';

/** A line of a Markdown message that may assert something. Code, quotations and unticked boxes are left out. */
export interface Block {
  kind: 'heading' | 'paragraph' | 'item';
  text: string;
  /** The line as it was written. */
  source: string;
  indent: number;
}

const FENCE = /^(?:[-*+] +|\d+[.)] +)?(`{3,}|~{3,})/;
const BULLET = /^(?:[-*+•] +|\d{1,3}[.)] +|\d{1,3}、|・)/;
const NOT_THE_PRESENT =
  /^(?:before|was|old|previous|expected|goal|target|planned|plan)|之前|改前|修复前|修復前|预期|預期|目标|目標|変更前|修正前|期待|予定|이전|수정 전|예상|목표/i;
const LONGEST_LINE = 2000;

export function blocksOf(message: string): Block[] {
  const blocks: Block[] = [];
  const lines = message.split(/\r\n?|\n/);
  let fence: string | undefined;
  let header: string[] | undefined;

  lines.forEach((line, index) => {
    const source = line.trim();
    const mark = FENCE.exec(source)?.[1];
    if (fence !== undefined) {
      if (mark?.startsWith(fence) && source === mark) fence = undefined;
      return;
    }
    if (mark && !source.includes('```', source.indexOf(mark) + mark.length)) fence = mark;
    if (!source.startsWith('|')) header = undefined;
    if (fence !== undefined || source === '' || source.startsWith('>') || source.length > LONGEST_LINE) return;

    const indent = line.length - line.trimStart().length + (line.startsWith('\t') ? 3 : 0);
    const text = plain(source);
    const add = (kind: Block['kind'], content: string): number => blocks.push({ kind, text: content, source, indent });
    if (text.startsWith('|')) {
      if (isRule(text)) return;
      if (isRule(lines[index + 1]?.trim() ?? '')) header = cellsOf(text);
      else for (const row of rowStatements(cellsOf(text), header ?? [])) add('item', row);
    } else if (/^#{1,6} /.test(text)) add('heading', text.replace(/^#+ /, ''));
    else if (BULLET.test(text)) {
      const item = text.replace(BULLET, '');
      if (!item.startsWith('[ ]')) add('item', item.replace(/^\[x\]/i, '✓'));
    } else if (/^[✅✓✔☑]/.test(text)) add('item', text);
    else if (/^\*\*[^*]+\*\*$/.test(source)) add('heading', text);
    else if (indent < 4 && !/^(?:\[ \]|☐)/.test(text)) add('paragraph', text);
  });
  return blocks;
}

function plain(line: string): string {
  // Normalising loads tables that plain English has no use for.
  const text = /\u3099|[\u1100-\u11FF\uFF00-\uFFEF]/.test(line) ? line.normalize('NFKC') : line;
  return text
    .replace(/~~[^~]+~~|<!--[^<>]*-->|\*\*/g, '')
    .replace(/\[([^[\]]+)\]\(([^()]*)\)/g, (_, label: string, target: string) =>
      placeOf(target).line && !target.includes('//') ? `\`${target}\`` : label,
    )
    .replace(/(\w)’(?=\w)/g, "$1'")
    .replace(/(^| )_([^_]+)_(?!\w)/g, '$1$2')
    .replace(/(\d),(?=\d{3}\b)/g, '$1')
    .replace(/🟢|💚|👍|:(?:white|heavy)_check_mark:/g, '✅')
    .replaceAll('🔴', '❌')
    .replaceAll('🆕', 'New file:');
}

function isRule(line: string): boolean {
  return line.includes('-') && /^\|[\s|:-]+$/.test(line);
}

function cellsOf(row: string): string[] {
  return row
    .split('|')
    .slice(1, row.endsWith('|') ? -1 : undefined)
    .map((cell) => cell.trim());
}

/** A row reads across, "Lint: clean", and where a cell is a bare result also down from its column's title. */
function rowStatements(cells: readonly string[], header: readonly string[]): string[] {
  const isCurrent = (column: number): boolean => !NOT_THE_PRESENT.test(header[column] ?? '');
  const labelled = cells.map((cell, column) => (column > 0 && /^\d+$/.test(cell) ? `${cell} ${header[column]}` : cell));
  const down = cells.flatMap((cell, column) =>
    header[column] && isCurrent(column) && /^(?:[✅✓✔]|pass|ok$|通[过過]|成功|통과|성공)/i.test(cell)
      ? [`${header[column]}: ${cell}`]
      : [],
  );
  return [labelled.filter((_, column) => isCurrent(column)).join(' | '), ...down];
}
