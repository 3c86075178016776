/** True when `word` is in a list separated by bars, such as `'add|commit'`. */
export function isOneOf(word: string | undefined, list: string): boolean {
  return word !== undefined && !word.includes('|') && `|${list}|`.includes(`|${word}|`);
}
