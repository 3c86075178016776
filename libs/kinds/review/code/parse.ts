import { javascriptSyntax } from './javascript-syntax.ts';
import type { Syntax } from './syntax.ts';
import { treeSyntax } from './tree-syntax.ts';

const JAVASCRIPT = /\.(?:[cm]?[jt]s|[jt]sx)$/;
const GRAMMARS = { py: 'python', go: 'go', rs: 'rust' } as const;

export function isParsable(file: string): boolean {
  return JAVASCRIPT.test(file) || /\.(?:py|go|rs)$/.test(file);
}

/** Takes a file for which `isParsable` holds. Throws when no tree can be built. */
export function parseSyntax(text: string, file: string): Syntax {
  if (JAVASCRIPT.test(file)) return javascriptSyntax(text, file);
  return treeSyntax(text, file, GRAMMARS[file.slice(-2) as keyof typeof GRAMMARS]);
}
