import markdownIt, { type MarkdownIt, type StateBlock } from 'markdown-it';
import { VerigraphError } from '../../core/error.ts';
import { useLeanState } from './lean-state.ts';

/** The state of one parse. */
export type Page = {
  file: string;
  isMdx: boolean;
  /** HTML or JSX elements that are open, and whose content authors indent. */
  openElements: number;
};

const MOST_NESTING = 100;
const MOST_LAZY_LINES = 50;
const INDENTED_CODE = 4;
const FENCE = /^(`{3,}(?=[^`]*$)|~{3,})/s;
// MkDocs admonitions and tabs, definition lists and footnotes: each holds the lines indented under it.
const INDENTED_CONTAINER = /^(?:(?:!!!|\?\?\?\+?) ?\w|===[!+]{0,2} +"|: +\S|\[\^[^\]]+\]:)/;
const NESTED_BLOCK = /^(?:>|(?:[-+*]|\d{1,9}[.)])\s)/;
const ELEMENT = /<(\/?)(?:details|div|section|td|template|[A-Z])[^<>]*/g;
const COMMENT = /^(?:<!--|\{\s?\/\*)/;
const RAW_ELEMENT = /^<(pre|script|style|textarea)(?:[\s>]|$)/i;

/** CommonMark's block structure, with the containers that documentation sites add. It parses no inline text. */
export function blockParser(): MarkdownIt {
  const parser = markdownIt('commonmark', { maxNesting: Infinity });
  useLeanState(parser);
  const { ruler } = parser.block;
  const interrupts = { alt: ['paragraph', 'blockquote', 'list'] };
  ruler.disable(['html_block', 'reference', 'lheading']);
  ruler.before('code', 'nesting_limit', nestingLimit);
  ruler.before('code', 'any_fence', fence, interrupts);
  ruler.before('code', 'unparsed', unparsed, interrupts);
  ruler.before('code', 'indented_markup', indentedMarkup);
  ruler.at('fence', indentedContainer, interrupts);
  ruler.at('paragraph', paragraph);
  ruler.push('lazy_limit', endsLongQuote, { alt: ['blockquote'] });
  return parser;
}

function nestingLimit(state: StateBlock, line: number): boolean {
  if (state.level <= MOST_NESTING * 2) return false;
  throw new VerigraphError(`Lists and quotes are nested over the limit of ${MOST_NESTING} levels.`, {
    file: pageOf(state).file,
    line: line + 1,
  });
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
  const token = state.push(closed && !element ? 'comment' : 'raw', '', 0);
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
  if (!NESTED_BLOCK.test(textOf(state, start))) return paragraph(state, start, end);
  parseIndented(state, start, end, indentOf(state, start));
  return true;
}

function paragraph(state: StateBlock, start: number, end: number): boolean {
  const interrupters = state.md.block.ruler.getRules('paragraph');
  const { parentType } = state;
  state.parentType = 'paragraph';
  const continues = (line: number): boolean =>
    !state.isEmpty(line) && (indentOf(state, line) < 0 || !interrupters.some((rule) => rule(state, line, end, true)));
  let line = start;
  do countElements(pageOf(state), textOf(state, line));
  while (++line < end && continues(line));
  state.push('paragraph', 'p', 0);
  state.line = line;
  state.parentType = parentType;
  return true;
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
