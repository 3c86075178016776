import { createRequire } from 'node:module';
import type * as Oxc from 'oxc-parser';
import { VerigraphError } from '../../core/error.ts';
import { lineAt } from '../files/read.ts';
import { refuseDeepNesting } from './nesting.ts';
import { refuseOverflow } from './trial-parse.ts';

export type { Node, Program } from 'oxc-parser';
export type Dialect = NonNullable<Oxc.ParserOptions['lang']>;

export interface Script {
  comments: Oxc.Comment[];
  /** The mistakes that the parser recovered from. */
  errors: Oxc.OxcError[];
  /** Built on first use, and most of the cost of a parse. Offsets index the text. */
  readonly program: Oxc.Program;
}

/** `ancestors` runs from the root to the parent, and changes as the walk goes on. `false` skips the children. */
export type Visit = (node: Oxc.Node, ancestors: readonly Oxc.Node[]) => unknown;

let loaded: typeof Oxc | undefined;

function oxc(): typeof Oxc {
  return (loaded ??= createRequire(import.meta.url)('oxc-parser') as typeof Oxc);
}

/** Parses JavaScript or TypeScript, loading the parser on first use. Throws when no tree can be built. */
export function parseScript(text: string, file: string, dialect: Dialect = dialectOf(file)): Script {
  const first = parse(text, file, dialect);
  if (hasTree(first)) return first;
  // Most Flow annotations in a `.js` file read as TypeScript.
  const second = dialect === 'jsx' ? parse(text, file, 'tsx') : first;
  if (hasTree(second)) return second;
  const [error] = first.errors;
  throw new VerigraphError(`The file does not parse: ${error?.message}.`, {
    file,
    line: lineAt(text, error?.labels[0]?.start ?? 0),
  });
}

/** Parses a text that `blankCodeWithout` has shortened, or the whole text if the short one has an error. */
export function parseShortened(shortened: string, text: string, file: string, dialect = dialectOf(file)): Script {
  const result = shortened === text ? undefined : parse(shortened, file, dialect);
  return result?.errors.length === 0 ? result : parseScript(text, file, dialect);
}

/** Visits parents before children, in source order. */
export function walk(root: Oxc.Node, visit: Visit): void {
  const { visitorKeys } = oxc();
  const ancestors: Oxc.Node[] = [];
  const enter = (node: Oxc.Node | null | undefined): void => {
    if (!node || visit(node, ancestors) === false) return;
    ancestors.push(node);
    for (const key of visitorKeys[node.type] ?? []) {
      const child = (node as unknown as Record<string, Oxc.Node | (Oxc.Node | null)[] | null>)[key];
      if (Array.isArray(child)) child.forEach(enter);
      else enter(child);
    }
    ancestors.pop();
  };
  enter(root);
}

/** A node's direct children, in source order. */
export function childrenOf(node: Oxc.Node): Oxc.Node[] {
  const fields = node as unknown as Record<string, Oxc.Node | (Oxc.Node | null)[] | null>;
  return (oxc().visitorKeys[node.type] ?? []).flatMap((key) => fields[key] ?? []).filter((child) => child !== null);
}

/** True when the node holds one of the offsets, which are in order. A walk that enters only such nodes is short. */
export function holdsOffset(node: Oxc.Node, offsets: readonly number[]): boolean {
  // Decorators may lie before the start of what they decorate.
  const declared = node.type.startsWith('Export') && 'declaration' in node ? node.declaration : node;
  const start = Math.min(
    node.start,
    (declared && 'decorators' in declared && declared.decorators?.[0]?.start) || Infinity,
  );
  let low = 0;
  for (let high = offsets.length; low < high;) {
    const middle = (low + high) >> 1;
    if ((offsets[middle] as number) < start) low = middle + 1;
    else high = middle;
  }
  return low < offsets.length && (offsets[low] as number) < node.end;
}

function parse(text: string, file: string, lang: Dialect): Oxc.ParseResult {
  const { parseSync } = oxc();
  refuseDeepNesting(text, file);
  refuseOverflow(text, file, lang);
  return parseSync(file, text, { lang, preserveParens: false });
}

function dialectOf(file: string): Dialect {
  if (/\.d\.[cm]?ts$/i.test(file)) return 'dts';
  if (/\.[cm]?ts$/i.test(file)) return 'ts';
  return /\.[cm]?tsx$/i.test(file) ? 'tsx' : 'jsx';
}

// The parser recovers from many errors. When it gives up, it leaves the program empty.
function hasTree(result: Oxc.ParseResult): boolean {
  return result.errors.length === 0 || result.program.body.length > 0;
}
