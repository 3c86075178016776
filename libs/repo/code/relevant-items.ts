// Parsing is most of the cost of reading Go and Rust, and most functions hold nothing of interest. This file finds the
// ends of their items with a quick search, so that the parser is given only the items that matter.

export interface Item {
  /** It starts where the item before it ends, so it includes its comments and attributes. */
  start: number;
  end: number;
  /** The code before its first brace. */
  header: string;
  /** The items around it, such as a Rust `impl` or `mod`. */
  parents: readonly Item[];
}

const QUOTED = String.raw`"[^"\\]*(?:\\[^][^"\\]*)*"|'(?:[^'\\]|\\.[^']{0,8})'`;
const COMMENTS_AND_STRINGS = {
  go: new RegExp(String.raw`//.*|/\*[^]*?\*/|\x60[^\x60]*\x60|${QUOTED}`, 'gu'),
  rust: new RegExp(String.raw`//.*|/\*[^]*?\*/|\b[bc]?r(#*)"[^]*?"\1|${QUOTED}`, 'gu'),
};
const BRACKETS = /[()[\]{};]/g;
/** What may follow the brace that ends an item. After any other brace, an expression goes on. */
const ITEM_ENDS = { go: /[ \t]*(?:\n|$)/y, rust: /\s*(?:$|[}#]|(?!else\b|as\b)\w)/y };
const RUST_CONTAINER = /^(?:(?!\b(?:fn|const|static|macro_rules)\b)[^])*?\b(?:impl|mod|trait)\s?\b/;

/**
 * The text with spaces in place of comments and of the contents of strings, so that a search sees only code. Offsets
 * stay the same. Undefined when Rust comments are nested, which only the parser can follow.
 */
export function onlyCode(text: string, language: 'go' | 'rust'): string | undefined {
  let isNested = false;
  const code = text.replace(COMMENTS_AND_STRINGS[language], (found) => {
    if (found[0] !== '/') return `"${' '.repeat(found.length - 2)}"`;
    isNested ||= language === 'rust' && found[1] === '*' && found.includes('/*', 2);
    return ' '.repeat(found.length);
  });
  return isNested ? undefined : code;
}

/**
 * The text without the items that are not wanted. Every line keeps its number. `code` comes from `onlyCode`. A text
 * whose brackets don't balance is kept whole.
 */
export function withoutItems(
  text: string,
  code: string,
  language: 'go' | 'rust',
  isWanted: (item: Item) => boolean,
): string {
  const parts: string[] = [];
  let copied = 0;
  const visit = (from: number, to: number, parents: readonly Item[]): boolean =>
    itemsBetween(code, from, to, language)?.every(({ start, end, brace }) => {
      const item = { start, end, header: code.slice(start, brace ?? end), parents };
      if (!isWanted(item)) {
        parts.push(text.slice(copied, start), text.slice(start, end).replace(/[^\n]+/g, ''));
        copied = end;
      } else if (
        language === 'rust' &&
        brace !== undefined &&
        code[end - 1] === '}' &&
        RUST_CONTAINER.test(item.header)
      )
        return visit(brace + 1, end - 1, [...parents, item]);
      return true;
    }) ?? false;
  return visit(0, code.length, []) ? parts.join('') + text.slice(copied) : text;
}

/** Go's table tests are long lists. This empties each `{…},` in which the pattern does not occur. */
export function withoutListElements(text: string, pattern: RegExp): string {
  const code = onlyCode(text, 'go') ?? text;
  const open: number[] = [];
  const emptied: [number, number][] = [];
  for (const { 0: brace, index } of code.matchAll(/[{}]/g)) {
    const start = brace === '{' ? void open.push(index + 1) : open.pop();
    if (start === undefined || code[index + 1] !== ',' || pattern.test(code.slice(start, index))) continue;
    while ((emptied.at(-1)?.[0] ?? -1) > start) emptied.pop();
    emptied.push([start, index]);
  }
  const parts = emptied.map(
    ([start, end], at) => text.slice(emptied[at - 1]?.[1] ?? 0, start) + text.slice(start, end).replace(/[^\n]+/g, ''),
  );
  return parts.join('') + text.slice(emptied.at(-1)?.[1] ?? 0);
}

function itemsBetween(
  code: string,
  from: number,
  to: number,
  language: 'go' | 'rust',
): { start: number; end: number; brace?: number }[] | undefined {
  const items = [];
  const ends = ITEM_ENDS[language];
  let [start, depth] = [from, 0];
  let brace: number | undefined;
  for (BRACKETS.lastIndex = from; BRACKETS.test(code) && BRACKETS.lastIndex <= to;) {
    const end = BRACKETS.lastIndex;
    const mark = code[end - 1];
    if (mark === '{' && depth === 0) brace ??= end - 1;
    if (mark === '{' || mark === '(' || mark === '[') depth += 1;
    else if (mark !== ';' && (depth -= 1) < 0) return undefined;
    if (depth > 0) continue;
    ends.lastIndex = end;
    if (language === 'rust' ? mark !== ';' && !(mark === '}' && ends.test(code)) : !ends.test(code)) continue;
    // A comment on the item's last line belongs to it.
    const lineEnd = language === 'go' ? ends.lastIndex : end;
    items.push({ start, end: lineEnd, brace });
    [start, brace] = [lineEnd, undefined];
  }
  return depth === 0 ? items : undefined;
}
