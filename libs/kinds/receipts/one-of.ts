/** True when `word` is in a list separated by bars. The hook starts cold, and a pattern would first be compiled. */
export function isOneOf(word: string | undefined, list: string): boolean {
  return word !== undefined && !word.includes('|') && `|${list}|`.includes(`|${word}|`);
}
