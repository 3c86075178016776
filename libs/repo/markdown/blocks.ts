import type { MarkdownIt, Token } from 'markdown-it';
import { VerigraphError } from '../../core/error.ts';
import { blockParser, type Page } from './block-rules.ts';
import { frontMatterOf } from './front-matter.ts';

interface Place {
  /** The first line, from 1. */
  line: number;
  /** The last line. For a fence, the line of the closing marker, or where that would be. */
  endLine: number;
  /** How many list items hold the block. An item counts itself. */
  listDepth: number;
  quoted: boolean;
}

export interface Heading extends Place {
  kind: 'heading';
  level: number;
  text: string;
}

export interface Paragraph extends Place {
  kind: 'paragraph';
  /** One for each line of the file, trimmed and without quote marks. Inline markup is kept. */
  lines: string[];
}

/** A list item with its first paragraph. Whatever else it holds follows as blocks of their own. */
export interface Item extends Omit<Paragraph, 'kind'> {
  kind: 'item';
  /** Such as `-` or `2.`. It is not part of `lines`. */
  marker: string;
}

export interface TableRow {
  line: number;
  /** The row as written. `cellsOf` splits it. */
  text: string;
}

export interface Table extends Place {
  kind: 'table';
  /** Absent when no delimiter row follows the first row. */
  header?: TableRow;
  rows: TableRow[];
}

export interface Fence extends Place {
  kind: 'fence';
  closed: boolean;
  marker: string;
  /** Only on a directive of reStructuredText, which has no closing line: the indentation of its code. */
  margin?: string;
  info: string;
  /** Without the indentation and quote marks of the lists and quotes around it. */
  code: string;
  /** The text of the comments directly above it. */
  comments: string[];
}

/** An HTML or MDX comment that starts a line. */
export interface Comment extends Place {
  kind: 'comment';
  closed: boolean;
  /** Between its marks. */
  text: string;
  /** What follows it on its last line. */
  after: string;
}

/** Indented code, a `<pre>`, `<script>` or `<style>` element, or a horizontal rule. */
export interface Verbatim extends Place {
  kind: 'code' | 'raw' | 'rule';
  text: string;
}

export type Block = Heading | Paragraph | Item | Table | Fence | Comment | Verbatim;

const MOST_LINES = 1_000_000;

let parser: MarkdownIt | undefined;

/**
 * The blocks of a Markdown text in order, as a flat list, without its front matter. Takes text with `\n` line ends and
 * no byte-order mark. `file` names it in errors, and `.mdx` is read as MDX.
 */
export function readBlocks(text: string, file: string): Block[] {
  const tokens = tokensOf(text, file);
  const blocks: Block[] = [];
  let [listDepth, quoteDepth] = [0, 0];
  let comments: string[] = [];
  for (const [index, token] of tokens.entries()) {
    if (token.type.startsWith('list_item')) listDepth += token.nesting;
    if (token.type.startsWith('blockquote')) quoteDepth += token.nesting;
    const [start, end] = token.map ?? [0, 0];
    const place = { line: start + 1, endLine: end, listDepth, quoted: quoteDepth > 0 };
    const block = blockOf(token, tokens[index + 1], place, comments);
    const previous = blocks.at(-1);
    if (block?.kind === 'paragraph' && previous?.kind === 'item' && tokens[index - 1]?.type === 'list_item_open') {
      Object.assign(previous, { line: block.line, endLine: block.endLine, lines: block.lines });
    } else if (block) blocks.push(block);
    if (block?.kind === 'comment') comments.push(block.text);
    else if (comments.length > 0 || block?.kind === 'fence') comments = [];
  }
  return blocks;
}

/** A table row's cells. The outer pipes are optional, and `\|` is a pipe in the text. */
export function cellsOf(row: string): string[] {
  const cells = row.split(/(?<!\\)\|/).map((cell) => cell.replaceAll('\\|', '|').trim());
  if (row.startsWith('|')) cells.shift();
  if (row.endsWith('|') && cells.at(-1) === '') cells.pop();
  return cells;
}

function tokensOf(text: string, file: string): Token[] {
  if (text.length > MOST_LINES && text.split('\n', MOST_LINES + 1).length > MOST_LINES) {
    throw new VerigraphError('The file is over the limit of 1,000,000 lines.', { file });
  }
  const bodyStart = frontMatterOf(text)?.end ?? 0;
  const body = text.slice(0, bodyStart).replace(/[^\n]+/g, '') + text.slice(bodyStart);
  const page: Page = { file, isMdx: /\.mdx$/i.test(file), openElements: 0 };
  const tokens: Token[] = [];
  parser ??= blockParser();
  parser.block.parse(body, parser, page, tokens);
  return tokens;
}

function blockOf(token: Token, next: Token | undefined, place: Place, comments: string[]): Block | undefined {
  const { type, tag, markup, info, content } = token;
  const meta = (token.meta ?? {}) as { lines?: string[]; closed?: boolean; hasHeader?: boolean };
  const { lines = [], closed = false } = meta;
  switch (type) {
    case 'heading_open':
      return { kind: 'heading', level: Number(tag[1]), text: next?.content ?? '', ...place };
    case 'paragraph':
      if (tag === 'p') return { kind: 'paragraph', lines, ...place };
      return { kind: 'heading', level: Number(tag[1]), text: lines.join('\n'), ...place };
    case 'list_item_open':
      return { kind: 'item', marker: info + markup, lines: [], ...place, endLine: place.line };
    case 'table': {
      const rows = lines.map((text, offset) => ({ line: place.line + offset, text }));
      return { kind: 'table', ...(meta.hasHeader ? { header: rows[0], rows: rows.slice(2) } : { rows }), ...place };
    }
    case 'fence':
      return {
        kind: 'fence',
        closed,
        marker: markup,
        info,
        code: content,
        comments,
        ...place,
        endLine: place.endLine + 1,
      };
    case 'comment':
      return { kind: 'comment', closed, ...commentParts(content), ...place };
    case 'code_block':
      return { kind: 'code', text: content, ...place };
    case 'raw':
    case 'hr':
      return { kind: type === 'hr' ? 'rule' : 'raw', text: content || markup, ...place };
    default:
      return undefined;
  }
}

function commentParts(source: string): Pick<Comment, 'text' | 'after'> {
  const inner = source.replace(/^(?:<!--|\{\s?\/\*)/, '');
  const closing = (source.startsWith('<') ? /-->/ : /\*\/\s?\}?/).exec(inner);
  if (!closing) return { text: inner.trim(), after: '' };
  return { text: inner.slice(0, closing.index).trim(), after: inner.slice(closing.index + closing[0].length).trim() };
}
