import type { Env, MarkdownIt, Token } from 'markdown-it';

const WANTED = new Set(['fence', 'comment']);
const TAB_STOP = 4;

/**
 * Replaces the parser's state with one that holds far less for each line and block. With the usual one, a few
 * megabytes of short lines take a gigabyte.
 */
export function useLeanState({ block }: MarkdownIt): void {
  block.State = class extends block.State {
    constructor(source: string, parser: MarkdownIt, env: Env, tokens: Token[]) {
      super('', parser, env, tokens);
      Object.assign(this, { src: source }, lineTables(source));
    }

    /** Of the other tokens in a row only the last is kept, which shows what a fence follows. */
    override push(type: string, tag: string, nesting: Token['nesting']): Token {
      if (!WANTED.has(type) && !WANTED.has(this.tokens.at(-1)?.type ?? '')) this.tokens.pop();
      return super.push(type, tag, nesting);
    }
  };
}

/** By markdown-it's names: each line's start, end, and indentation in characters and columns, then one empty line. */
function lineTables(source: string): Record<string, Int32Array | number> {
  let lineMax = source.endsWith('\n') ? 0 : 1;
  for (let end = source.indexOf('\n'); end !== -1; end = source.indexOf('\n', end + 1)) lineMax += 1;
  const table = (): Int32Array => new Int32Array(lineMax + 1);
  const [bMarks, eMarks, tShift, sCount] = [table(), table(), table(), table()];
  for (let line = 0, start = 0; line <= lineMax; line += 1) {
    let [text, columns] = [start, 0];
    for (; source[text] === ' ' || source[text] === '\t'; text += 1) {
      columns += source[text] === ' ' ? 1 : TAB_STOP - (columns % TAB_STOP);
    }
    const lineEnd = source.indexOf('\n', text);
    const end = lineEnd === -1 ? source.length : lineEnd;
    bMarks[line] = start;
    eMarks[line] = end;
    tShift[line] = text - start;
    sCount[line] = columns;
    start = Math.min(end + 1, source.length);
  }
  return { bMarks, eMarks, tShift, sCount, bsCount: table(), lineMax };
}
