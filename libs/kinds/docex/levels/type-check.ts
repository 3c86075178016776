import { join } from 'node:path';
import { VerigraphError } from '../../../core/error.ts';
import type { Fields } from '../../../core/mapping.ts';
import { isFile } from '../../../repo/files/disk.ts';
import { shellQuote } from '../../../repo/shell/quote.ts';
import type { CompilerSettings } from '../discover/compiler-settings.ts';
import type { LabelledFence } from '../document/label-fences.ts';
import type { Document, Example } from '../document/read-document.ts';
import type { ExampleRun } from '../execute/run-examples.ts';
import type { ExampleFolder } from '../folder/prepare-folder.ts';
import { usualName } from '../languages.ts';
import { parseInOrder, typeNamesIn, type ParsedFence } from '../scripts/earlier-names.ts';
import type { Verdict } from '../verdict.ts';

const TIMEOUT_SECONDS = 300;
const DIAGNOSTIC = /^(?:(.*?)\((\d+),\d+\): )?error (TS\d+: .*(?:\n {2}.*)*)/gm;
/** These are about building a project, or about tidiness that an example does not owe. */
const FOR_EXAMPLES = {
  noEmit: true,
  composite: false,
  incremental: false,
  declaration: false,
  declarationMap: false,
  emitDeclarationOnly: false,
  isolatedDeclarations: false,
  noUnusedLocals: false,
  noUnusedParameters: false,
  importHelpers: false,
  skipLibCheck: true,
  allowJs: true,
  checkJs: true,
  moduleDetection: 'force',
};
const WITHOUT_TSCONFIG = { strict: true, target: 'esnext', module: 'preserve', moduleResolution: 'bundler' };

/** A hidden example that runs the project's own TypeScript on the fences, in the sandbox like any other. */
export function typeCheckExample(
  document: Document,
  fences: readonly LabelledFence[],
  folder: ExampleFolder,
  compiler: CompilerSettings | undefined,
): Example {
  const tsc = join(folder.scratch, 'node_modules/typescript/bin/tsc');
  if (!isFile(tsc)) {
    throw new VerigraphError('A fence is labelled "typechecks", but the package typescript is not installed.', {
      advice: "Install the project's dependencies, or label the fence parses.",
    });
  }
  const running = document.examples.filter(({ language }) => language.family === 'node');
  const dialects = new Map<Example['fence'], string>([
    ...running.map(({ fence, language }) => [fence, language.extension] as const),
    ...fences.map(({ fence, language }) => [fence, usualName(language)] as const),
  ]);
  const parsed = [...parseInOrder(document, dialects)].filter(([, { script }]) => script?.errors.length === 0);
  const names = new Map(
    parsed.map(([fence, each], index) => [each, `docex-${fence.line}-${index}.${dialects.get(fence)}`]),
  );
  const paths = Object.entries(compiler?.paths ?? {}).map(([alias, targets]) => [alias, targets.map(folder.placeOf)]);
  const options: Fields = {
    jsx: 'react-jsx',
    ...(compiler?.options ?? WITHOUT_TSCONFIG),
    ...FOR_EXAMPLES,
    paths: Object.fromEntries(paths),
  };
  const files = [
    ...[...names].map(([fence, name]) => [name, moduleOf(fence, names)]),
    ['docex-tsconfig.json', JSON.stringify({ compilerOptions: options, files: [...names.values()] })],
  ];
  const code = [
    // Without this, TypeScript takes the fences for CommonJS, where a top-level `await` is an error.
    `[ -e package.json ] || echo '{"type":"module"}' >package.json`,
    ...files.map(([name = '', text = '']) => `printf %s ${shellQuote(text)} >${name}`),
    `node ${shellQuote(tsc)} --project docex-tsconfig.json --pretty false`,
  ].join('\n');
  const language = { family: 'custom', command: ['sh'], extension: 'sh' } as const;
  return {
    fence: { line: 0, info: '', code },
    language,
    timeoutSeconds: TIMEOUT_SECONDS,
    exitCode: 0,
    match: 'exact',
    isSetup: true,
  };
}

/** Errors in the project's own files are not the page's. One that stops TypeScript altogether is an error of the check. */
export function typeVerdicts(fences: readonly LabelledFence[], { outputs, ending }: ExampleRun): Verdict[] {
  const output = outputs.join('');
  const diagnostics = [...output.matchAll(DIAGNOSTIC)].map(([, file = '', line, message = '']) => ({
    file,
    line: Number(line),
    message,
  }));
  // After an error in its options or in any file's syntax, TypeScript checks no types.
  const fatal = diagnostics.find(
    ({ file, message }) =>
      file === '' || file.endsWith('.json') || (!file.startsWith('docex-') && /^TS1[01]\d\d:/.test(message)),
  );
  if (fatal || typeof ending !== 'number' || (ending !== 0 && diagnostics.length === 0)) {
    throw new VerigraphError(
      `TypeScript could not check the fences: ${fatal?.message ?? (output.trim().slice(-500) || ending)}`,
    );
  }
  return fences.map(({ fence, language }): Verdict => {
    const own = diagnostics.filter(({ file }) => file.startsWith(`docex-${fence.line}-`));
    const [first] = own;
    if (!first) return { line: fence.line, status: 'typechecked', message: 'It type-checks. It was not run.' };
    return {
      line: Math.min(fence.line + first.line, fence.endLine),
      status: 'type-error',
      message: `This fence does not type-check: ${first.message.split('\n', 1)[0]}`,
      advice: 'Fix it. `verigraph baseline accept` records a fragment that is partial on purpose.',
      content: `${language}: ${fence.code}`,
      actual: own.map(({ line, message }) => `line ${fence.line + line}: ${message}`).join('\n'),
    };
  });
}

/** The fence as a module that imports the earlier names which it mentions, and exports its own. */
function moduleOf(
  { code, script, names: { declared }, known }: ParsedFence,
  files: ReadonlyMap<ParsedFence, string>,
): string {
  const body = script?.program.body ?? [];
  const own = new Set([...declared.keys(), ...typeNamesIn(script)]);
  for (const statement of body)
    if (statement.type === 'ImportDeclaration') for (const { local } of statement.specifiers) own.add(local.name);
  const imports = [...new Set(code.match(/[\p{L}_$][\p{L}\p{N}_$]*/gu))].flatMap((name) => {
    const origin = own.has(name) ? undefined : known.get(name);
    const file = origin && files.get(origin.from);
    if (!origin || origin.statement) return origin?.statement ?? [];
    return file
      ? `import { ${origin.isType ? 'type ' : ''}__${name} as ${name} } from './${file.replace(/\.\w+$/, '.js')}';`
      : [];
  });
  const types = typeNamesIn(script).filter((name) => !declared.has(name));
  const exports = [
    ...[...declared.keys()].map((name) => `${name} as __${name}`),
    ...types.map((name) => `type ${name} as __${name}`),
  ];
  return `${code}\n;${imports.join('\n')}\nexport { ${exports.join(', ')} };\n`;
}
