import type * as AstGrep from '@ast-grep/napi';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { VerigraphError } from '../../core/error.ts';
import { packageFile } from '../../core/package-files.ts';
import { refuseDeepNesting } from './nesting.ts';

export type Grammar = 'python' | 'go' | 'rust';
export type TreeNode = AstGrep.SgNode;

// A tree takes about 50 times the memory of its text.
const MOST_UNFREED_TEXT = 400_000;

let loaded: typeof AstGrep | undefined;
let unfreedText = 0;

/** Parses with tree-sitter, which is loaded on first use and reads on past a syntax error. */
export function parseTree(text: string, file: string, grammar: Grammar): TreeNode {
  refuseDeepNesting(text, file);
  unfreedText += text.length;
  return (loaded ??= load()).parse(grammar, text).root();
}

/**
 * Collects garbage once many trees have been built, and says whether it did. V8 does not see a tree's memory, so it
 * would not collect by itself. This needs Node's `--expose-gc`.
 */
export function freeTreesIfMany(): boolean {
  if (unfreedText < MOST_UNFREED_TEXT) return false;
  unfreedText = 0;
  globalThis.gc?.();
  return true;
}

/** The nodes of these kinds, in source order; with `regex` (Rust syntax), only those whose text it matches. */
export function findKinds(root: TreeNode, kinds: readonly string[], regex?: string): TreeNode[] {
  return root.findAll({ rule: { any: kinds.map((kind) => ({ kind })), ...(regex && { regex }) } });
}

export function kindOf(node: TreeNode | null | undefined): string {
  return String(node?.kind() ?? '');
}

export function fieldOf(node: TreeNode | null | undefined, name: string): TreeNode | undefined {
  return node?.field(name as never) ?? undefined;
}

/** The line, from 1, where the node starts. */
export function lineOf(node: TreeNode): number {
  return node.range().start.line + 1;
}

function load(): typeof AstGrep {
  const astGrep = createRequire(import.meta.url)('@ast-grep/napi') as typeof AstGrep;
  // Only the first registration in a process counts, so it names every grammar.
  astGrep.registerDynamicLanguage({
    python: shipped('python', 'py'),
    go: shipped('go', 'go'),
    rust: shipped('rust', 'rs'),
  });
  return astGrep;
}

/** The build copies each platform's parser into the package. */
function shipped(grammar: Grammar, extension: string): AstGrep.DynamicLangRegistrations[string] {
  const platform = `${process.platform}-${process.arch}`;
  const libraryPath = packageFile('dist', 'grammars', `${grammar}-${platform}.so`);
  if (!existsSync(libraryPath))
    throw new VerigraphError(`verigraph has no ${grammar} parser for ${platform}.`, {
      advice: 'Run verigraph on another platform, such as Linux on x64, where its package has this parser.',
    });
  return { libraryPath, extensions: [extension], languageSymbol: `tree_sitter_${grammar}`, expandoChar: 'µ' };
}
