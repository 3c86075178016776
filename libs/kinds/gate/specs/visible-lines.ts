import { VerigraphError } from '../../../core/error.ts';

// A fence may follow a list marker. An opening fence of backticks has no more of them on its line.
const FENCE = /^(?:(?:[-*+]|\d{1,9}[.)]) +)?(`{3,}(?=[^`]*$)|~{3,}(?=[^~]*$))/;
const MAY_DEFINE = /\||^(?:[#>*+-]|\d+[.)])/;
const CODE_SPAN_OR_COMMENT = /`[^`]*`|<!--/g;

/**
 * A spec's lines, trimmed and without quote marks, with front matter, code fences and comments blanked. A full
 * Markdown parser would hold several tokens for every table cell, which large specs cannot afford.
 */
export function visibleLines(text: string, file: string): string[] {
  const lines = text.split('\n').map((line) => line.trim());
  const blankUntil = (start: number, what: string, closes: (line: string) => boolean): number => {
    for (let index = start + 1; index < lines.length; index += 1) {
      if (!closes(lines[index] ?? '')) continue;
      lines.fill('', start + 1, index);
      return index;
    }
    if (!lines.slice(start + 1).some((line) => MAY_DEFINE.test(line))) {
      lines.fill('', start + 1);
      return lines.push('') - 1;
    }
    throw new VerigraphError(`This ${what} is never closed, so it hides the rest of the spec.`, {
      file,
      line: start + 1,
    });
  };

  lines.fill('', 0, frontMatterLength(lines));
  for (let index = 0; index < lines.length; index += 1) {
    const line = unquoted(lines[index] ?? '');
    const fence = FENCE.exec(line)?.[1];
    if (fence) {
      lines[index] = '';
      index = blankUntil(index, 'code fence', (later) => closesFence(unquoted(later), fence));
      lines[index] = '';
      continue;
    }
    const { shown, open } = withoutComments(line);
    lines[index] = shown;
    if (open === undefined) continue;
    if (shown !== '' && !paragraphClosesComment(lines, index)) {
      lines[index] = line;
      continue;
    }
    const end = blankUntil(index, 'comment', (later) => later.includes('-->'));
    const last = lines[end] ?? '';
    lines[end] = last.slice(last.indexOf('-->') + 3).trim();
    index = end - 1;
  }
  return lines;
}

function frontMatterLength(lines: readonly string[]): number {
  return lines[0] === '---' && /^[\w-]+:/.test(lines[1] ?? '') ? lines.indexOf('---', 1) + 1 : 0;
}

function unquoted(line: string): string {
  return line.startsWith('>') ? line.replace(/^[>\s]+/, '') : line;
}

function closesFence(line: string, fence: string): boolean {
  return line.startsWith(fence) && /^(?:`+|~+)$/.test(line);
}

/** `open` is where a comment starts that this line does not close. */
function withoutComments(line: string): { shown: string; open?: number } {
  if (!line.includes('<!--')) return { shown: line };
  let shown = '';
  let from = 0;
  CODE_SPAN_OR_COMMENT.lastIndex = 0;
  for (let match; (match = CODE_SPAN_OR_COMMENT.exec(line));) {
    if (match[0] !== '<!--') continue;
    shown += line.slice(from, match.index);
    const close = line.indexOf('-->', match.index + 2);
    if (close === -1) return { shown: shown.trim(), open: match.index };
    from = CODE_SPAN_OR_COMMENT.lastIndex = close + 3;
  }
  return { shown: (shown + line.slice(from)).trim() };
}

/** A comment that starts after other text counts only if it ends in the same paragraph, and never leaves a table row. */
function paragraphClosesComment(lines: readonly string[], start: number): boolean {
  if (lines[start]?.startsWith('|')) return false;
  for (let index = start + 1; lines[index]; index += 1) {
    if (lines[index]?.includes('-->')) return true;
    if (lines[index]?.includes('<!--')) return false;
  }
  return false;
}
