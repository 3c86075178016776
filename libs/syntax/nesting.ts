import { VerigraphError } from '../core/error.ts';
import { lineAt } from '../workspace/read.ts';

const DEEPEST_NESTING = 1000;
const BRACKET = /[([{]|[)\]}]/g;

/** The parsers are native code that recurses, and its stack overflow would end the whole process. */
export function refuseDeepNesting(text: string, file: string): void {
  if (text.length <= DEEPEST_NESTING) return;
  let depth = 0;
  BRACKET.lastIndex = 0;
  while (BRACKET.test(text)) {
    const bracket = text[BRACKET.lastIndex - 1];
    depth = bracket === '(' || bracket === '[' || bracket === '{' ? depth + 1 : Math.max(depth - 1, 0);
    if (depth <= DEEPEST_NESTING) continue;
    throw new VerigraphError(`Brackets are nested deeper than the limit of ${DEEPEST_NESTING}.`, {
      file,
      line: lineAt(text, BRACKET.lastIndex),
    });
  }
}
