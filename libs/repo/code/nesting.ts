import { VerigraphError } from '../../core/error.ts';
import { lineAt } from '../files/read.ts';

/** A text this short cannot nest deeply enough to overflow a parser's stack. */
export const ALWAYS_SAFE_LENGTH = 1000;
const DEEPEST_NESTING = 1000;
// One token can cost the parser nearly 3 KB of stack, and a worker thread has 4 MB.
const LONGEST_SAFE_CHAIN = 1200;

const BRACKETS = /[()[\]{}]/g;
// Matches in JavaScript, Python, Go and Rust. The closing mark is optional, so that an unclosed one is searched only once.
const STRING_OR_COMMENT =
  /\br#+"[^]*?(?:"#|$)|(?:\/\/|#).*|\/\*[^]*?(?:\*\/|$)|("""|'''|`)[^]*?(?:\1|$)|"[^"\\\n]*(?:\\[^][^"\\\n]*)*"?|'[^'\\\n]*(?:\\.[^'\\\n]*)*'?/g;
const TOKENS = /\/\/.*|\/\*[^]*?\*\/|"(?:[^"\\\n]|\\.){0,999}"|'(?:[^'\\\n]|\\.){0,999}'|`[^`$]*`|[\w$]+|\S/g;
/** A line that starts with one of these words starts a statement, with or without a semicolon before it. */
const STATEMENT = /^(?:import|export|const|let|var|return|it|test|describe|expect)$/;

/** Refuses brackets that are nested past the limit. Those in strings and comments, such as colour codes, do not count. */
export function refuseDeepNesting(text: string, file: string): void {
  if (findDeepBracket(text) === undefined) return;
  const offset = findDeepBracket(text.replace(STRING_OR_COMMENT, (found) => ' '.repeat(found.length)));
  if (offset === undefined) return;
  const message = `Brackets are nested deeper than the limit of ${DEEPEST_NESTING}.`;
  throw new VerigraphError(message, { file, line: lineAt(text, offset) });
}

/** Where the first bracket past the limit is, when every bracket in the text is counted. */
export function findDeepBracket(text: string): number | undefined {
  if (text.length <= ALWAYS_SAFE_LENGTH) return undefined;
  let depth = 0;
  for (BRACKETS.lastIndex = 0; BRACKETS.test(text);) {
    const mark = text[BRACKETS.lastIndex - 1];
    depth = mark === '(' || mark === '[' || mark === '{' ? depth + 1 : Math.max(depth - 1, 0);
    if (depth > DEEPEST_NESTING) return BRACKETS.lastIndex - 1;
  }
  return undefined;
}

/**
 * JavaScript also nests without brackets, as in `a = b = c` and `else if`. This returns where the first very long run
 * of tokens is. That is only a suspicion, which a trial parse settles.
 */
export function findLongChain(text: string): number | undefined {
  if (text.length <= ALWAYS_SAFE_LENGTH) return undefined;
  /** The length of the run at each bracket that is open. */
  const outer: number[] = [];
  // Commas in type arguments and regular expressions end no run, so conditionals are also counted over the whole file.
  let [run, conditionals, previous] = [0, 0, ''];
  for (const { 0: token, index } of text.matchAll(TOKENS)) {
    const startsAnew =
      previous === ',' || previous === ';' || (STATEMENT.test(token) && /^(?:[)\]}'"`]$|['"`])/.test(previous));
    if (startsAnew && token !== 'else') run = outer.at(-1) ?? 0;
    if (token === ')' || token === ']' || token === '}') run = outer.pop() ?? run;
    else run += 1;
    if (token === '(' || token === '[' || token === '{') outer.push(run);
    if (token === '?') conditionals += 1;
    if (Math.max(run, conditionals) > LONGEST_SAFE_CHAIN) return index;
    previous = token;
  }
  return undefined;
}
