// Module hooks with which an example can import TypeScript and JSX. Node runs them in a thread of their own.
import { readFileSync } from 'node:fs';
import type { InitializeHook, LoadHook, ResolveHook } from 'node:module';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { COMPILED_FILE, Compiler } from './compile.ts';
import type { CompileSettings } from './runner-settings.ts';

let compiler: Compiler;

export const initialize: InitializeHook<CompileSettings> = (settings) => {
  compiler = new Compiler(settings);
};

export const resolve: ResolveHook = async (specifier, context, nextResolve) => {
  const importer = context.parentURL?.startsWith('file:') ? fileURLToPath(context.parentURL) : '';
  const aliased = importer && compiler.aliasedFile(specifier, importer);
  try {
    return await nextResolve(aliased ? pathToFileURL(aliased).href : specifier, context);
  } catch (error) {
    // Where a package's manifest led to a missing file, the error names that file.
    const { url } = error as { url?: string };
    const file = compiler.intendedFile(url?.startsWith('file:') ? fileURLToPath(url) : specifier, importer);
    if (!file) throw error;
    return nextResolve(pathToFileURL(file).href, context);
  }
};

export const load: LoadHook = async (url, context, nextLoad) => {
  const file = url.startsWith('file:') ? fileURLToPath(url) : '';
  if (file.endsWith('.cts')) return { format: 'commonjs', shortCircuit: true };
  if (COMPILED_FILE.test(file)) return { format: 'module', source: await compiler.module(file), shortCircuit: true };
  // TypeScript imports JSON without the attribute that Node asks for.
  if (!file.endsWith('.json') || context.importAttributes.type) return nextLoad(url, context);
  return { format: 'module', source: `export default ${readFileSync(file, 'utf8')}`, shortCircuit: true };
};
