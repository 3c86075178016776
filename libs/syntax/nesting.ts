import { VerigraphError } from '../core/error.ts';
import { lineAt } from '../workspace/read.ts';

const DEEPEST_NESTING = 1000;
const LONGEST_CHAIN = 12_000;

// What each ASCII character adds to the depth, and to a chain such as `a + b + c`, which nests without brackets.
const DEPTHS = table({ '([{': 1, ')]}': -1 });
const LINKS = table({ '+.|&*': 1, '?>!': 3, ';,}': -LONGEST_CHAIN });

/** The parsers are native code that recurses, and its stack overflow would end the whole process. */
export function refuseDeepNesting(text: string, file: string): void {
  if (text.length <= DEEPEST_NESTING) return;
  for (let index = 0, depth = 0, chain = 0; index < text.length; index += 1) {
    const code = text.charCodeAt(index);
    if (code >= DEPTHS.length) continue;
    depth = Math.max(depth + (DEPTHS[code] as number), 0);
    chain = Math.max(chain + (LINKS[code] as number), 0);
    if (depth <= DEEPEST_NESTING && chain <= LONGEST_CHAIN) continue;
    const message =
      depth > DEEPEST_NESTING
        ? `Brackets are nested deeper than the limit of ${DEEPEST_NESTING}.`
        : 'An expression chains thousands of operators, which is more than the parser can take.';
    throw new VerigraphError(message, { file, line: lineAt(text, index) });
  }
}

function table(weights: Record<string, number>): Int16Array {
  const byCode = new Int16Array(128);
  for (const [characters, weight] of Object.entries(weights)) {
    for (const character of characters) byCode[character.charCodeAt(0)] = weight;
  }
  return byCode;
}
