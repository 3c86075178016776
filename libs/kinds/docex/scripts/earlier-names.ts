import { VerigraphError } from '../../../core/error.ts';
import { parseScript, type Dialect, type Node, type Script } from '../../../repo/code/javascript.ts';
import type { Document } from '../document/read-document.ts';
import { usualName } from '../languages.ts';
import { namesIn, type Names } from './javascript-names.ts';

/** A JavaScript or TypeScript fence, parsed, with what it takes from the fences before it. */
export interface ParsedFence {
  line: number;
  code: string;
  /** Absent when it does not parse. */
  script?: Script;
  names: Names;
  /** Where each name that is known at its start comes from. */
  known: Map<string, Origin>;
}

/** The fence that last declared a name. `statement` imports it again, when that fence imported it. */
export interface Origin {
  from: ParsedFence;
  statement?: string;
  /** It names only a type, so it is nothing to code that runs. */
  isType?: boolean;
}

type Import = Extract<Node, { type: 'ImportDeclaration' }>;

const DIALECTS = ['js', 'jsx', 'ts', 'tsx'];
/** An import for Deno or a browser would break each later fence that uses its names. */
const FOR_ANOTHER_RUNTIME = /^(?:https?|npm|jsr):/;

/**
 * Parses a document's JavaScript in order. The fences in `active` pass all their names on. The others pass on only
 * their imports, which a reader takes for granted though the fence itself does not run.
 */
export function parseInOrder<Fence extends { line: number; code: string }>(
  { fences }: Document,
  active: ReadonlyMap<Fence, string>,
): Map<Fence, ParsedFence> {
  const lastLine = Math.max(...[...active.keys()].map(({ line }) => line));
  const activeLines = new Set([...active.keys()].map(({ line }) => line));
  const others = fences
    .filter(({ fence }) => fence.line < lastLine && !activeLines.has(fence.line) && fence.code.includes('import'))
    .filter(({ language, marking }) => DIALECTS.includes(usualName(language)) && !marking.labels.includes('output'))
    .filter(({ marking }) => !marking.options.some(([name]) => name === 'save'))
    .map(({ fence, language }) => [fence as unknown as Fence, usualName(language)] as const);
  const known = new Map<string, Origin>();
  const parsed = new Map<Fence, ParsedFence>();
  for (const [fence, dialect] of [...active, ...others].sort(([a], [b]) => a.line - b.line)) {
    const script = parseIfValid(fence.code, dialect as Dialect);
    const names: Names = script ? namesIn(script.program) : { declared: new Map(), free: [] };
    const from = { line: fence.line, code: fence.code, script, names, known: new Map(known) };
    const imports = importsOf(script).filter(({ source }) => !FOR_ANOTHER_RUNTIME.test(source.value));
    for (const [name, statement] of imports.flatMap((each) => singleImports(each, fence.code))) {
      known.set(name, { from, statement });
    }
    if (!active.has(fence)) continue;
    for (const name of typeNamesIn(script))
      if (known.get(name)?.isType !== false) known.set(name, { from, isType: true });
    for (const name of names.declared.keys()) known.set(name, { from, isType: false });
    parsed.set(fence, from);
  }
  return parsed;
}

/** The interfaces and type aliases at a fence's top level. */
export function typeNamesIn(script: Script | undefined): string[] {
  return (script?.program.body ?? []).flatMap((statement) => {
    const node = statement.type === 'ExportNamedDeclaration' ? statement.declaration : statement;
    return node?.type === 'TSInterfaceDeclaration' || node?.type === 'TSTypeAliasDeclaration' ? node.id.name : [];
  });
}

export function importsOf(script: Script | undefined): Import[] {
  return script?.program.body.filter((statement) => statement.type === 'ImportDeclaration') ?? [];
}

/** One statement, on one line, for each name that an import declares. */
function singleImports({ specifiers, source, end, importKind }: Import, code: string): [string, string][] {
  const from = code.slice(source.start, end).replace(/\s+/g, ' ').replace(/;?$/, ';');
  return specifiers.map((specifier) => {
    const text = code.slice(specifier.start, specifier.end).replace(/\s+/g, ' ');
    const clause = specifier.type === 'ImportSpecifier' ? `{ ${text} }` : text;
    return [specifier.local.name, `import ${importKind === 'type' ? 'type ' : ''}${clause} from ${from}`];
  });
}

/** Node or the compiler reports the syntax error when the fence runs. */
function parseIfValid(code: string, dialect: Dialect): Script | undefined {
  try {
    return parseScript(code, `example.${dialect}`, dialect);
  } catch (error) {
    if (error instanceof VerigraphError) return undefined;
    throw error;
  }
}
