const ESCAPE = /\\(?:x([\da-f]{2})|u\{([\da-f]{1,5})\}|u([\da-f]{4})|U000([\da-f]{5})|([^]))/gi;
const CHARACTERS: Record<string, string> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f', v: '\v', 0: '\0', '\n': '' };

/** The text of a string literal in JavaScript or Python, given without its quotes. */
export function unescaped(raw: string): string {
  return raw.replace(ESCAPE, (_, byte?: string, braced?: string, unit?: string, long?: string, character = '') => {
    const code = byte ?? braced ?? unit ?? long;
    return code ? String.fromCodePoint(Number.parseInt(code, 16)) : (CHARACTERS[character] ?? character);
  });
}
