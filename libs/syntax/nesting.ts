import { VerigraphError } from '../core/error.ts';
import { lineAt } from '../workspace/read.ts';

const DEEPEST_NESTING = 1000;
// How each ASCII character changes the depth.
const STEPS = Int8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  return Number('([{'.includes(character)) - Number(')]}'.includes(character));
});

/** The parsers are native code that recurses, and its stack overflow would end the whole process. */
export function refuseDeepNesting(text: string, file: string): void {
  if (text.length <= DEEPEST_NESTING) return;
  for (let index = 0, depth = 0; index < text.length; index += 1) {
    const code = text.charCodeAt(index);
    if (code < 128) depth = Math.max(depth + (STEPS[code] as number), 0);
    if (depth <= DEEPEST_NESTING) continue;
    const message = `Brackets are nested deeper than the limit of ${DEEPEST_NESTING}.`;
    throw new VerigraphError(message, { file, line: lineAt(text, index) });
  }
}
