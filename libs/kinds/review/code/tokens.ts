const TOKEN =
  /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`|\d[\d_]*(?:\.\d+)?(?:e[+-]?\d+)?\w*|[\p{L}_$][\p{L}\d_$]*|[=!<>]==?|&&|\|\||\S/gu;
const CONSTANTS = new Map([
  ['True', 'true'],
  ['False', 'false'],
  ['None', 'null'],
  ['nil', 'null'],
]);

/** The words, values and signs of a piece of code, without what a formatter changes: quotes, commas and semicolons. */
export function tokensOf(code: string): string[] {
  return (code.match(TOKEN) ?? []).flatMap((token) => {
    if (token === ',' || token === ';') return [];
    return isLiteralToken(token) ? `"${valueOfLiteral(token)}` : token;
  });
}

/** The value of a token that `tokensOf` gave, if it is a literal. */
export function valueOfToken(token: string): string | undefined {
  return token.startsWith('"') ? token.slice(1) : undefined;
}

/** `'a'` and `r"a"` give `a`; `1_000`, `1000.0` and `1000u32` give `1000`; `None` and `nil` give `null`. */
export function valueOfLiteral(text: string): string {
  const quoted = /^[a-z]{0,2}(#*)("""|'''|["'`])([^]*)\2\1$/i.exec(text);
  if (quoted) return (quoted[3] ?? '').replace(/\\(["'`])/g, '$1').replace(/\s*\n\s*/g, '\n');
  const number = Number(text.replace(/_|(?<=\d)(?:[iuf](?:8|16|32|64|128|size)|n)$/g, ''));
  return Number.isNaN(number) ? (CONSTANTS.get(text) ?? text) : String(number);
}

export function identifiersIn(code: string): Set<string> {
  return new Set((code.match(TOKEN) ?? []).filter((token) => /^[\p{L}_$]/u.test(token)));
}

/** The share of their tokens that two pieces of code have in common, from 0 to 1. */
export function similarity(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const token of a) if (b.has(token)) shared += 1;
  return shared / (a.size + b.size - shared || 1);
}

function isLiteralToken(token: string): boolean {
  return /^(?:\d|["'`].|(?:true|false|null)$)/s.test(token) || CONSTANTS.has(token);
}
