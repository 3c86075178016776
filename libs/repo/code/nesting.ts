import { VerigraphError } from '../../core/error.ts';
import { lineAt } from '../files/read.ts';

const DEEPEST_NESTING = 1000;
// One token can cost the parser nearly 3 KB of stack, and a worker thread has 4 MB.
const LONGEST_SAFE_CHAIN = 1200;

const [WORD, SPACE, MARK, OPENS, CLOSES, ENDS] = [0, 1, 2, 3, 4, 5];
const ROLES = Uint8Array.from({ length: 128 }, (_, code) => {
  const patterns = [/[\w$]/, /\s/, /[^()[\]{};,]/, /[([{]/, /[)\]}]/, /[;,]/];
  return patterns.findIndex((pattern) => pattern.test(String.fromCharCode(code)));
});
const ELSE_AHEAD = /\s{0,200}else\b/y;

/**
 * Refuses brackets nested past the limit. Code also nests without them, as in `a = b = c` and `else if`, so this
 * returns where the first very long run of tokens is. That is only a suspicion: the run may be text in a string.
 */
export function screenNesting(text: string, file: string): number | undefined {
  if (text.length <= DEEPEST_NESTING) return undefined;
  /** The length of the run at each bracket that is open. */
  const outer: number[] = [];
  let suspect: number | undefined;
  for (let index = 0, run = 0, last = SPACE; index < text.length; index += 1) {
    const code = text.charCodeAt(index);
    const role = code < ROLES.length ? (ROLES[code] as number) : WORD;
    if (role === MARK || (role === WORD && last !== WORD)) run += 1;
    else if (role === CLOSES) run = outer.pop() ?? run;
    else if (role === ENDS && !continuesWithElse(text, index + 1)) run = outer.at(-1) ?? 0;
    else if (role === OPENS && outer.push((run += 1)) > DEEPEST_NESTING) {
      const message = `Brackets are nested deeper than the limit of ${DEEPEST_NESTING}.`;
      throw new VerigraphError(message, { file, line: lineAt(text, index) });
    }
    if (run > LONGEST_SAFE_CHAIN) suspect ??= index;
    last = role;
  }
  return suspect;
}

function continuesWithElse(text: string, from: number): boolean {
  ELSE_AHEAD.lastIndex = from;
  return ELSE_AHEAD.test(text);
}
