import { compileFunction } from 'node:vm';
import { messageOf } from '../../../core/error.ts';
import type { Fields } from '../../../core/mapping.ts';
import type { Document, Example } from '../document/read-document.ts';
import { isCompiled } from '../languages.ts';
import { transformOptions } from '../runners/transform-options.ts';
import { importsOf, parseInOrder, type ParsedFence } from './earlier-names.ts';
import { applyEdits, insertion, type Edit } from './edits.ts';
import { javaScriptClaims } from './javascript-claims.ts';
import { repeatedImportEdits, repeatedVariableEdits } from './redeclarations.ts';
import type { ExampleScript } from './script.ts';

/** The names that later fences take from a fence. A fence is in this map when it shares a process with others. */
type Sharing = Map<ParsedFence, Set<string>>;

/**
 * Turns a document's JavaScript and TypeScript examples into files for Node. A fence that uses a name from an earlier
 * one runs in the same process as that one, so it finds the value as it was left and nothing runs twice.
 */
export async function javaScriptScripts(document: Document, compilerOptions: Fields = {}): Promise<ExampleScript[]> {
  const examples = document.examples.filter(({ language }) => language.family === 'node');
  const dialects = new Map(examples.map(({ fence, language }) => [fence, language.extension]));
  const parsed = parseInOrder(document, dialects);
  const sharing = sharingOf(examples.map((example) => ({ example, fence: parsed.get(example.fence) as ParsedFence })));
  return Promise.all(
    examples.map(async (example): Promise<ExampleScript> => {
      const fence = parsed.get(example.fence) as ParsedFence;
      const { edits = [], ...claims } = fence.script
        ? javaScriptClaims(example.fence, fence.script, document.needs.results ?? 'clear')
        : {};
      const linked = linkingEdits(fence, sharing, isCompiled(example.language));
      const edited = applyEdits(example.fence.code, [...linked.first, ...edits, ...linked.last]);
      const source = isCompiled(example.language) ? await compiled(edited, example, compilerOptions) : edited;
      const isShared = sharing.has(fence);
      return {
        example,
        source,
        extension: isCommonJs(source) ? 'cjs' : 'mjs',
        ...claims,
        isShared,
        needsRunner: edited !== example.fence.code,
      };
    }),
  );
}

function sharingOf(examples: readonly { example: Example; fence: ParsedFence }[]): Sharing {
  const sharing: Sharing = new Map();
  const share = (fence: ParsedFence): Set<string> =>
    sharing.get(fence) ?? (sharing.set(fence, new Set()).get(fence) as Set<string>);
  let hasEffects: ParsedFence | undefined;
  for (const { example, fence } of examples) {
    if (hasEffects) [hasEffects, fence].forEach(share);
    for (const { name } of fence.names.free) {
      const origin = fence.known.get(name);
      if (!origin || origin.isType) continue;
      share(fence);
      const offered = share(origin.from);
      if (!origin.statement) offered.add(name);
    }
    // Set-up code, `import 'polyfill'` and a new global are there for all the fences that follow.
    const isForAll =
      importsOf(fence.script).some(({ specifiers }) => specifiers.length === 0) ||
      /^global(?:This)?\.\w+ =/m.test(fence.code);
    if (example.isSetup || isForAll) hasEffects = fence;
  }
  return sharing;
}

/** Gives a fence the earlier names that it uses, and offers its own. No line changes its number. */
function linkingEdits(fence: ParsedFence, sharing: Sharing, isTypeScript: boolean): { first: Edit[]; last: Edit[] } {
  const { code, names, known, script } = fence;
  const keyOf = (other: ParsedFence): string => `fence${[...sharing.keys()].indexOf(other)}`;
  const imports = new Set<string>();
  const renamedImports = script ? repeatedImportEdits(script.program, code) : [];
  const last = [...renamedImports, ...(script ? repeatedVariableEdits(script.program) : [])];
  for (const { name, start, isShorthand } of names.free) {
    const origin = known.get(name);
    if (origin?.statement) imports.add(origin.statement);
    else if (origin && !origin.isType)
      last.push(insertion(start, `${isShorthand ? `${name}: ` : ''}__docex.names.${keyOf(origin.from)}.`));
  }
  const accessors = [...(sharing.get(fence) ?? [])].map((name) => {
    const setter = names.declared.get(name)?.isAssignable ? `set ${name}(__value) { ${name} = __value; }, ` : '';
    return `get ${name}() { return ${name}; }, ${setter}`;
  });
  const prelude = [
    ...imports,
    ...(accessors.length > 0 ? [`__docex.names.${keyOf(fence)} = { ${accessors.join('')}};`] : []),
  ];
  const isModule = imports.size + renamedImports.length > 0 || (isTypeScript && importsOf(script).length > 0);
  if (isModule && names.free.some(({ name }) => name === 'require'))
    prelude.push('const require = __docex.requireFrom(import.meta.url);');
  if (isTypeScript) last.push(insertion(code.length, unusedImportChecks(fence)));
  const opening = /^(?:#!.*\n)?(?:\s*(['"])use strict\1;)?/.exec(code)?.[0] ?? '';
  return { first: [insertion(opening.length, prelude.join(' '))], last };
}

/** The compiler drops an import that nothing uses, and with it the proof that the package and the export exist. */
function unusedImportChecks({ code, script }: ParsedFence): string {
  const checks = importsOf(script).flatMap(({ specifiers, source, importKind, start, end }) => {
    const words = new Set(
      `${code.slice(0, start)} ${code.slice(end)}`.replace(/\/\/.*|\/\*[^]*?\*\//g, '').match(/[\w$]+/g),
    );
    return specifiers.flatMap((specifier) => {
      const { name } = specifier.local;
      if (importKind === 'type' || (specifier.type === 'ImportSpecifier' && specifier.importKind === 'type')) return [];
      // A name in capitals may be a type, which no module has when it runs.
      if (specifier.type !== 'ImportSpecifier' || !/^[A-Z]/.test(name)) return `void ${name};`;
      if (words.has(name)) return [];
      const [from, exported] = [
        JSON.stringify(source.value),
        JSON.stringify('name' in specifier.imported ? specifier.imported.name : name),
      ];
      return `__docex.expectExport(await import(${from}), import.meta.resolve(${from}), ${from}, ${exported});`;
    });
  });
  return checks.length > 0 ? `\n;${checks.join(' ')}` : '';
}

/** Types are removed, not checked. */
async function compiled(source: string, { fence, language }: Example, compilerOptions: Fields): Promise<string> {
  const { transform } = await import('esbuild');
  try {
    return (await transform(source, transformOptions(`docex-${fence.line}.${language.extension}`, compilerOptions)))
      .code;
  } catch (error) {
    // A syntax error is the example's failure, in its turn.
    return `console.error(${JSON.stringify(`SyntaxError: ${messageOf(error)}`)}); process.exitCode = 1;`;
  }
}

/** Node's own rule for a file of unknown type: it is a module if it does not compile as CommonJS. */
function isCommonJs(source: string): boolean {
  try {
    compileFunction(source.replace(/^#!/, '//'), ['require', 'module', 'exports', '__filename', '__dirname']);
    return true;
  } catch {
    return false;
  }
}
