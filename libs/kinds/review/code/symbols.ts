import type { Change, Side } from '../change.ts';
import { withoutRustTests } from './rust-tests.ts';
import { similarity, tokensOf } from './tokens.ts';

/** What the change did to the names that tests can use. It goes by the look of a declaration, in any language. */
export interface Symbols {
  /** Gone, with nothing in their place. */
  removed: Set<string>;
  /** The old names of code that still exists. */
  renamed: Set<string>;
  added: Set<string>;
}

const DECLARATIONS = [
  /\b(?:function\*?|class|def|fn|fun|type|struct|enum|interface|trait|module|mod|macro_rules!)\s+(?:self\.)?([\w$]+)/g,
  /^func\s+(?:\([^)]*\)\s*)?(\w+)/gm,
  /^(?:export\s+|pub(?:\(\w+\))?\s+)?(?:const|let|var|static)\s+([\w$]+)/gm,
  /\b(?:exports|self|this|prototype)\.([\w$]+)\s*=(?!=)/g,
  // Methods, then fields and keys, then Python's module variables and Go's fields and constants.
  /^[ \t]+(?:[\w<>[\]]+ )*(?!(?:if|for|while|switch|catch|return)\b)([\w$]+)\([^()]*\)[^(){};=\n]*\{$/gm,
  /^[ \t]+(?:pub |readonly )?(?!(?:else|try|finally|except|default)\b)([a-z_$][\w$]*)\??: \S/gim,
  /^([A-Za-z_]\w*)\s*(?::[^=\n]+)?=(?!=)|^\t([A-Z]\w*)(?:[ \t]+[\w*[=]|,?$)/gm,
];
const SAME_CODE = 0.5;
const MOST_CHARACTERS = 1500;

export function changedSymbols(change: Change): Symbols {
  const [before, after] = [declarationsOn(change, 'base'), declarationsOn(change, 'head')];
  const added = new Set([...after.keys()].filter((name) => !before.has(name)));
  const gone = [...before.keys()].filter((name) => !after.has(name));
  const shapeOf = (code = '', name: string): Set<string> => {
    const tokens = tokensOf(code).map((token) => (token === name ? '' : token));
    return new Set(tokens.slice(1).map((token, index) => `${tokens[index]} ${token}`));
  };
  const newShapes = gone.length === 0 ? [] : [...added].map((name) => shapeOf(after.get(name), name));
  const renamed = new Set(
    gone.filter((name) => {
      const shape = shapeOf(before.get(name), name);
      return newShapes.some((other) => similarity(shape, other) >= SAME_CODE);
    }),
  );
  return { removed: new Set(gone.filter((name) => !renamed.has(name))), renamed, added };
}

/** The names that a file declares, each with the code of its declaration. */
export function declarationsIn(text: string): Map<string, string> {
  const found = new Map<string, string>();
  for (const pattern of DECLARATIONS) {
    for (const match of text.matchAll(pattern)) {
      const name = match[1] ?? match[2] ?? '';
      const start = text.lastIndexOf('\n', match.index) + 1;
      const isComment = /^\s*(?:\/\/|\/?\*|#)/.test(text.slice(start, match.index + 1));
      if (!found.has(name) && !isComment) found.set(name, declarationAt(text, start));
    }
  }
  return found;
}

function declarationsOn(change: Change, side: Side): Map<string, string> {
  const texts = change.withRole('source').map(({ path }) => withoutRustTests(change.text(side, path), path));
  return new Map(texts.flatMap((text) => [...declarationsIn(text)]));
}

/** The line at `start`, and the lines after it that are indented further. */
function declarationAt(text: string, start: number): string {
  const [first = '', ...rest] = text.slice(start, start + MOST_CHARACTERS).split('\n');
  const depth = first.search(/\S/);
  const end = rest.findIndex((line) => /^\s*[^\s)]/.test(line) && line.search(/\S/) <= depth);
  return [first, ...(end === -1 ? rest : rest.slice(0, end))].join('\n');
}
