const BARE = /^[A-Za-z0-9.-]*$/;
const DELIMITER_ROW = /^[\s|:-]+$/;
const LINK = /\[([^[\]]*)\]\([^()]*\)/g;
const TAG = /<\/?(?:a|b|br|code|em|i|kbd|span|strong|sub|sup|u)\b[^<>]*>/gi;

/** Text in which IDs can be found: nothing struck out, no emphasis, code marks, links or escapes, and ASCII for wide forms. */
export function plain(markdown: string): string {
  if (BARE.test(markdown)) return markdown;
  return markdown
    .normalize('NFKC')
    .replace(/~~[^~]+~~/g, '')
    .replace(LINK, '$1')
    .replace(TAG, ' ')
    .replace(/&nbsp;/g, ' ')
    .replace(/-\\?\*(?!\*)/g, '-?')
    .replace(/[*`\\\u200B\uFEFF]/g, '')
    .replace(/(?<!\w)_+/g, '')
    .replace(/[\u2010\u2011\u2212]/g, '-')
    .replace(/\s+/g, ' ')
    .trim();
}

/** A table row's cells. The outer pipes are optional, and `\|` is a pipe in the text. */
export function cellsOf(row: string): string[] {
  const cells = row.split(/(?<!\\)\|/).map((cell) => cell.replaceAll('\\|', '|').trim());
  if (row.startsWith('|')) cells.shift();
  if (row.endsWith('|') && cells.at(-1) === '') cells.pop();
  return cells;
}

export function isDelimiterRow(line = ''): boolean {
  return DELIMITER_ROW.test(line) && line.includes('|') && line.includes('-');
}
