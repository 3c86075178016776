import markdownIt, { type MarkdownIt, type StateBlock } from 'markdown-it';
import { VerigraphError } from '../../core/error.ts';

/** The state of one parse. */
export type Page = {
  file: string;
  isMdx: boolean;
  /** HTML or JSX elements that are open, and whose content authors indent. */
  openElements: number;
};

const MOST_NESTING = 100;
const MOST_TOKENS = 1_000_000;
const MOST_LAZY_LINES = 50;
const INDENTED_CODE = 4;
const FENCE = /^(`{3,}(?=[^`]*$)|~{3,})/s;
// MkDocs admonitions and tabs, definition lists and footnotes: each holds the lines indented under it.
const INDENTED_CONTAINER = /^(?:(?:!!!|\?\?\?\+?) ?\w|===[!+]{0,2} +"|: +\S|\[\^[^\]]+\]:)/;
const NESTED_BLOCK = /^(?:>|(?:[-+*]|\d{1,9}[.)])\s)/;
const UNDERLINE = /^(?:=+|-+)[ \t]*$/;
const DELIMITER_ROW = /^(?=[\s|:-]+$)(?=.*\|).*-/;
const ELEMENT = /<(\/?)(?:details|div|section|td|template|[A-Z])[^<>]*/g;
const COMMENT = /^(?:<!--|\{\s?\/\*)/;
const RAW_ELEMENT = /^<(pre|script|style|textarea)(?:[\s>]|$)/i;

/** CommonMark's block structure, with the containers that documentation sites add. It parses no inline text. */
export function blockParser(): MarkdownIt {
  const parser = markdownIt('commonmark', { maxNesting: Infinity });
  const { ruler } = parser.block;
  const interrupts = { alt: ['paragraph', 'blockquote', 'list'] };
  ruler.disable(['html_block', 'reference', 'lheading']);
  ruler.before('code', 'limits', limits);
  ruler.before('code', 'any_fence', fence, interrupts);
  ruler.before('code', 'unparsed', unparsed, interrupts);
  ruler.before('code', 'indented_markup', indentedMarkup);
  ruler.at('fence', indentedContainer, interrupts);
  ruler.at('paragraph', paragraph);
  ruler.before('paragraph', 'any_table', table, { alt: ['paragraph'] });
  ruler.push('lazy_limit', endsLongQuote, { alt: ['blockquote'] });
  return parser;
}

function limits(state: StateBlock, line: number): boolean {
  if (state.level <= MOST_NESTING * 2 && state.tokens.length <= MOST_TOKENS) return false;
  const message =
    state.tokens.length > MOST_TOKENS
      ? 'The file has too many paragraphs and list items to be read. Split it.'
      : `Lists and quotes are nested over the limit of ${MOST_NESTING} levels.`;
  throw new VerigraphError(message, { file: pageOf(state).file, line: line + 1 });
}

/** A quote scans ahead through every line that lacks its `>`, which many quotes in a row would make quadratic. */
function endsLongQuote(state: StateBlock, line: number): boolean {
  return line - state.line > MOST_LAZY_LINES;
}

function fence(state: StateBlock, start: number, end: number, silent: boolean): boolean {
  const opening = textOf(state, start);
  const marker = FENCE.exec(opening)?.[1];
  // MkDocs indents an item's content by four spaces, even where the item's own text starts further in.
  const followsList = state.tokens.at(-1)?.type.endsWith('_list_close');
  if (!marker || (isIndentedCode(state, start) && !followsList)) return false;
  if (silent) return true;
  const indent = indentOf(state, start);
  const tooDeepToClose = (indent - state.blkIndent < INDENTED_CODE ? state.blkIndent : indent) + INDENTED_CODE;
  const closes = (line: number): boolean => {
    const text = textOf(state, line);
    return text.startsWith(marker) && indentOf(state, line) < tooDeepToClose && /^(?:`+|~+)[ \t]*$/.test(text);
  };
  let last = start + 1;
  while (isInside(state, last, end) && !closes(last)) last += 1;
  const closed = isInside(state, last, end);
  const token = state.push('fence', 'code', 0);
  token.markup = marker;
  token.info = opening.slice(marker.length).trim();
  token.content = state.getLines(start + 1, last, indent, true);
  token.map = [start, last];
  token.meta = { closed };
  state.line = closed ? last + 1 : last;
  return true;
}

/** Comments and raw elements. Other HTML is read as Markdown, as MDX and MkDocs do. */
function unparsed(state: StateBlock, start: number, end: number, silent: boolean): boolean {
  const opening = textOf(state, start);
  const element = RAW_ELEMENT.exec(opening)?.[1]?.toLowerCase();
  if ((!element && !COMMENT.test(opening)) || isIndentedCode(state, start)) return false;
  if (silent) return true;
  const closing = element ? `</${element}>` : opening.startsWith('<') ? '-->' : '*/';
  let last = start;
  while (isInside(state, last, end) && !textOf(state, last).toLowerCase().includes(closing)) last += 1;
  const closed = isInside(state, last, end);
  state.line = closed ? last + 1 : last;
  const token = state.push(element ? 'raw' : 'comment', '', 0);
  token.meta = { closed };
  token.content = state.getLines(start, state.line, state.blkIndent, false).trim();
  token.map = [start, state.line];
  return true;
}

function indentedContainer(state: StateBlock, start: number, end: number, silent: boolean): boolean {
  if (!INDENTED_CONTAINER.test(textOf(state, start)) || isIndentedCode(state, start)) return false;
  if (silent) return true;
  state.line = start + 1;
  parseIndented(state, start + 1, end, indentOf(state, start) + INDENTED_CODE);
  return true;
}

/** Where indentation is only layout, a deeply indented line is not code. */
function indentedMarkup(state: StateBlock, start: number, end: number): boolean {
  if (indentOf(state, start) - state.blkIndent < INDENTED_CODE || isIndentedCode(state, start)) return false;
  if (!NESTED_BLOCK.test(textOf(state, start))) return table(state, start, end, false) || paragraph(state, start, end);
  parseIndented(state, start, end, indentOf(state, start));
  return true;
}

/** A paragraph, or a heading when a line of `=` or `-` follows it. */
function paragraph(state: StateBlock, start: number, end: number): boolean {
  const isUnderline = (line: number): boolean =>
    isInside(state, line, end) && !isIndentedCode(state, line) && UNDERLINE.test(textOf(state, line));
  const lines = linesWhile(state, start, end, (line) => !isUnderline(line) && !interrupts(state, line, end));
  const next = start + lines.length;
  const underline = isUnderline(next) ? textOf(state, next) : undefined;
  state.line = underline ? next + 1 : next;
  const token = state.push('paragraph', underline?.startsWith('=') ? 'h1' : underline ? 'h2' : 'p', 0);
  token.meta = { lines };
  token.map = [start, state.line];
  return true;
}

/**
 * Tables as people type them: the header may be missing, and rows may differ in width. The whole table is one token,
 * because markdown-it's own rule makes three for each cell, which large specifications cannot afford.
 */
function table(state: StateBlock, start: number, end: number, silent: boolean): boolean {
  const isHeader = (line: number): boolean =>
    textOf(state, line).includes('|') && isInside(state, line + 1, end) && DELIMITER_ROW.test(textOf(state, line + 1));
  const hasHeader = isHeader(start);
  if ((!hasHeader && !textOf(state, start).startsWith('|')) || isIndentedCode(state, start)) return false;
  if (silent) return true;
  const isRow = (line: number): boolean => {
    const text = textOf(state, line);
    if (hasHeader && line === start + 1) return true;
    if (!isInside(state, line, end) || !text.includes('|') || isHeader(line)) return false;
    return text.startsWith('|') || !(NESTED_BLOCK.test(text) || interrupts(state, line, end));
  };
  const lines = linesWhile(state, start, end, isRow);
  state.line = start + lines.length;
  const token = state.push('table', 'table', 0);
  token.meta = { lines, hasHeader };
  token.map = [start, state.line];
  return true;
}

/** The first line, and those after it that pass the test, up to an empty line. */
function linesWhile(state: StateBlock, start: number, end: number, belongs: (line: number) => boolean): string[] {
  const lines = [textOf(state, start).trimEnd()];
  for (let line = start + 1; line < end && !state.isEmpty(line) && belongs(line); line += 1) {
    lines.push(textOf(state, line).trimEnd());
  }
  for (const text of lines) countElements(pageOf(state), text);
  return lines;
}

/** Whether the line starts a block that may follow a paragraph with no empty line between them. */
function interrupts(state: StateBlock, line: number, end: number): boolean {
  // A quote gives a negative indentation to the lines that continue it without a `>`.
  if (indentOf(state, line) < 0) return false;
  const { parentType } = state;
  state.parentType = 'paragraph';
  const found = state.md.block.ruler.getRules('paragraph').some((rule) => rule(state, line, end, true));
  state.parentType = parentType;
  return found;
}

function countElements(page: Page, text: string): void {
  if (!text.startsWith('<')) return;
  for (const [tag, closing] of text.matchAll(ELEMENT)) {
    if (!tag.endsWith('/')) page.openElements = Math.max(0, page.openElements + (closing ? -1 : 1));
  }
}

function parseIndented(state: StateBlock, start: number, end: number, indent: number): void {
  const { blkIndent } = state;
  state.blkIndent = indent;
  state.level += 2;
  state.md.block.tokenize(state, start, end);
  state.level -= 2;
  state.blkIndent = blkIndent;
}

function isIndentedCode(state: StateBlock, line: number): boolean {
  const { isMdx, openElements } = pageOf(state);
  return indentOf(state, line) - state.blkIndent >= INDENTED_CODE && !isMdx && openElements === 0;
}

function isInside(state: StateBlock, line: number, end: number): boolean {
  return line < end && (state.isEmpty(line) || indentOf(state, line) >= state.blkIndent);
}

function textOf(state: StateBlock, line: number): string {
  return state.src.slice((state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0), state.eMarks[line]);
}

function indentOf(state: StateBlock, line: number): number {
  return state.sCount[line] ?? 0;
}

function pageOf(state: StateBlock): Page {
  return state.env as Page;
}
