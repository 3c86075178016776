import type { Language } from './languages.ts';

const MOST_WORDS = 8;
const LONGEST_CODE = 2000;
const LONGEST_STRING = 40;
const KEYWORDS = new Set(
  `any as async await class const def else export false fn for from func function if impl import in let match mut new
   nil null raise return self struct this throw true type typeof unsafe var while with yield`.split(/\s+/),
);

const STRINGS = String.raw`"""[^]*?"""|"(?:[^"\\]|\\[^])*"|\x60[^\x60]*\x60`;
const WORD = String.raw`(?<word>[\p{L}_$][\p{L}\p{N}_$]*)|\d[\w.]*`;
const C_COMMENTS = String.raw`//.*|/\*[^]*?\*/`;
const tokens = (comments: string, quoted: string): RegExp =>
  new RegExp(`${comments}|(?<text>${STRINGS}|${quoted})|${WORD}`, 'gu');
const QUOTED = String.raw`'''[^]*?'''|'(?:[^'\\\n]|\\.)*'`;
const TOKENS: Record<Language, RegExp> = {
  javascript: tokens(C_COMMENTS, QUOTED),
  python: tokens('#.*', QUOTED),
  go: tokens(C_COMMENTS, QUOTED),
  // A lone quote starts a lifetime.
  rust: tokens(C_COMMENTS, String.raw`'\\?.'`),
};

/**
 * The words of some code that a formatter or a renamed variable leaves alone: keywords, strings, types, and the names
 * of members and of called functions. Every other name becomes `_`. `isLocal` hides further names, such as a parameter
 * that is called.
 */
export function stableWords(code: string, language: Language, isLocal: (name: string) => boolean): string[] {
  return [...code.matchAll(TOKENS[language])].flatMap(({ groups: { text, word } = {}, index }) => {
    if (text)
      return JSON.stringify(
        text
          .replace(/["'`\\]/g, '')
          .replace(/\s+/g, ' ')
          .slice(0, LONGEST_STRING),
      );
    if (!word) return [];
    const isMember = /(?<!\.)\.\s*$|::\s*$/.test(code.slice(Math.max(index - 80, 0), index));
    const isCalled = /^\s*(?:!?\(|![[{]|::)/.test(code.slice(index + word.length, index + word.length + 80));
    const isKept = KEYWORDS.has(word) || isMember || ((isCalled || /^\p{Lu}/u.test(word)) && !isLocal(word));
    return isKept ? word : '_';
  });
}

/** The start of some code, as `stableWords` reduces it. An edit further on does not change it. */
export function withoutLayout(code: string, language: Language, isLocal: (name: string) => boolean): string {
  return stableWords(code.slice(0, LONGEST_CODE), language, isLocal).slice(0, MOST_WORDS).join(' ');
}

/** The start of some code with every name hidden, so that no rename changes it. Keywords and strings stay. */
export function shapeOf(code: string, language: Language): string {
  const words = stableWords(code.slice(0, LONGEST_CODE), language, () => true).slice(0, MOST_WORDS);
  return words.map((word) => (KEYWORDS.has(word) || word.startsWith('"') ? word : '_')).join(' ');
}
