export interface FrontMatter {
  /** The YAML or TOML between the two rules. It starts on line 2. */
  source: string;
  /** The offset of the line end after the closing rule. */
  end: number;
  /** With both rules. */
  lineCount: number;
}

const OPENING = /^(---|\+\+\+)[ \t]*\n/;
const FIRST_ENTRY = /^[ \t]*[^\s#].*/m;

/** Takes text with `\n` line ends. A page that merely starts with a horizontal rule has no front matter. */
export function frontMatterOf(text: string): FrontMatter | undefined {
  const opening = OPENING.exec(text);
  if (!opening) return undefined;
  const rest = text.slice(opening[0].length);
  const closing = (opening[1] === '---' ? /^(?:---|\.\.\.)[ \t]*$/m : /^\+\+\+[ \t]*$/m).exec(rest);
  if (!closing) return undefined;
  const source = rest.slice(0, closing.index);
  const firstEntry = FIRST_ENTRY.exec(source)?.[0].trim() ?? '{';
  if (!/^[{[]|^[^`~<].*?(?::(?:\s|$)|=)/.test(firstEntry)) return undefined;
  return {
    source,
    end: opening[0].length + closing.index + closing[0].length,
    lineCount: source.split('\n').length + 1,
  };
}
