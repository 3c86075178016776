import { VerigraphError } from '../../core/error.ts';
import { readBlocks, type Block, type TableRow } from '../markdown/blocks.ts';

/** What a reader of a spec sees. Fenced code and comments define nothing, so they are left out. */
export type SpecBlock =
  | { kind: 'heading'; line: number; text: string; level: number }
  /** `text` is the item's first line, and `whole` its first paragraph. `depth` is 1 in an outermost list. */
  | { kind: 'item'; line: number; text: string; whole: string; marker: string; depth: number }
  /** One line of a paragraph. */
  | { kind: 'text'; line: number; text: string }
  | { kind: 'table'; line: number; header?: TableRow; rows: TableRow[] };

// People type these as headings and list items, though Markdown wants a space after the marker, or another marker.
const LOOSE_HEADING = /^(#{1,6})(?:(?=\P{ASCII})|(?<=##)(?=\w)|\s+)/u;
const LOOSE_MARKER = /^([-*+•]|\d{1,9}[.)、．])(?:\s+|(?=[[［])|(?<=[、．]))/;
const MAY_DEFINE = /\||^\s*(?:[#>*+-]|\d+[.)])/m;
const CODE_SPAN_OR_COMMENT = /`[^`\n]*`|<!--(?:(?!<!--)[^])*?-->/g;

export function readSpecBlocks(text: string, file: string, firstLine = 1): SpecBlock[] {
  return readBlocks(text, file).flatMap((block) => visibleParts(block, file, firstLine - 1));
}

function visibleParts(block: Block, file: string, offset: number): SpecBlock[] {
  const line = block.line + offset;
  switch (block.kind) {
    case 'heading':
      return [{ kind: 'heading', line, level: block.level, text: withoutComments(block.text) }];
    case 'paragraph':
      return looseLines(withoutComments(block.lines.join('\n')).split('\n'), line, block.listDepth);
    case 'item': {
      const lines = withoutComments(block.lines.join('\n')).split('\n');
      const { marker, listDepth: depth } = block;
      const item = { kind: 'item', line, text: lines[0] ?? '', whole: lines.join(' '), marker, depth } as const;
      return [item, ...looseLines(lines.slice(1), line + 1, depth)];
    }
    case 'table':
      for (const row of block.header ? [block.header, ...block.rows] : block.rows) {
        row.text = withoutComments(row.text);
        row.line += offset;
      }
      return [{ kind: 'table', line, header: block.header, rows: block.rows }];
    case 'code':
      // In a spec, an indented table or list is far more often a slip than an example.
      return readSpecBlocks(`\n${block.text.replace(/^[ \t]+/gm, '')}`, file, line - 1);
    case 'rule':
      return [{ kind: 'text', line, text: block.text }];
    case 'fence':
      if (!block.closed) refuseIfHiding(block.code, 'code fence', file, line);
      return [];
    case 'comment':
      if (!block.closed) refuseIfHiding(block.text, 'comment', file, line);
      return block.after ? readSpecBlocks(block.after, file, block.endLine + offset) : [];
    case 'raw':
      return [];
  }
}

function looseLines(lines: readonly string[], firstLine: number, listDepth: number): SpecBlock[] {
  return lines.map((text, index): SpecBlock => {
    const line = firstLine + index;
    const [hashes, { length: level } = ''] = LOOSE_HEADING.exec(text) ?? [];
    if (hashes) return { kind: 'heading', line, level, text: text.slice(hashes.length) };
    const [opening, marker = ''] = LOOSE_MARKER.exec(text) ?? [];
    if (!opening) return { kind: 'text', line, text };
    const rest = text.slice(opening.length);
    return { kind: 'item', line, text: rest, whole: rest, marker, depth: Math.max(listDepth, 1) };
  });
}

/** Keeps the line ends, so that line numbers stay right. */
function withoutComments(text: string): string {
  if (!text.includes('<!--')) return text;
  return text.replace(CODE_SPAN_OR_COMMENT, (found) => (found.startsWith('`') ? found : found.replace(/[^\n]+/g, '')));
}

function refuseIfHiding(hidden: string, what: string, file: string, line: number): void {
  if (!MAY_DEFINE.test(hidden)) return;
  throw new VerigraphError(`This ${what} is never closed, so it hides what follows it in the spec.`, {
    file,
    line,
    advice: 'Close it. Inside a list item, indent all its lines as far as the first.',
  });
}
