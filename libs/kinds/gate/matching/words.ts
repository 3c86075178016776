// A word ends at any other character and at a hump of camel case. Scripts without spaces give a word for each character.
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{M}]+|\p{N}+|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{Lo}\p{Lm}\p{M}])+/gu;

export interface Word {
  /** In lower case. */
  text: string;
  start: number;
  end: number;
}

export function wordsIn(text: string): Word[] {
  return [...text.matchAll(WORD)].map(({ 0: word, index }) => ({
    text: word.toLowerCase(),
    start: index,
    end: index + word.length,
  }));
}

/** The letters and digits alone, in lower case, so that `Adds up`, `adds_up` and `addsUp` are the same. */
export function squashed(text: string): string {
  return text.replace(/[^\p{L}\p{M}\p{N}]+/gu, '').toLowerCase();
}

/** The words with a space on each side of each, so that `includes` finds whole words only. Plurals count as singular. */
export function phrase(text: string): string {
  return ` ${wordsIn(text)
    .map((word) => word.text.replace(/(?<=...)s$/, ''))
    .join(' ')} `;
}
