import type * as Esbuild from 'esbuild';
import { readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { isAbsolute, resolve } from 'node:path';
import { aliasTargets, filesMeantBy } from '../discover/imports.ts';
import type { CompileSettings } from './runner-settings.ts';
import { transformOptions } from './transform-options.ts';

export const COMPILED_FILE = /\.(?:[cm]?ts|[jt]sx)$/;
const EXPORTED_TYPE = /^export (?:declare )?(?:interface|type) ([\w$]+)/gm;

/** Finds and compiles TypeScript and JSX for Node, as a bundler would. It runs inside the examples' sandbox. */
export class Compiler {
  readonly #settings: CompileSettings;

  constructor(settings: CompileSettings) {
    this.#settings = settings;
  }

  /** The file that one of tsconfig's `paths` gives for an import. Installed packages do not use them. */
  aliasedFile(specifier: string, importer: string): string | undefined {
    if (importer.includes('/node_modules/') || specifier.startsWith('.')) return undefined;
    return aliasTargets(this.#folderOf(importer).paths, specifier).map(existingFile).find(Boolean);
  }

  /** The file that TypeScript would take for a path which Node could not find. */
  intendedFile(path: string, importer: string): string | undefined {
    const file = isAbsolute(path) || path.startsWith('.') ? existingFile(resolve(importer, '..', path)) : undefined;
    // JavaScript that leaves out the extension of other JavaScript does not work in Node, and must not work here.
    return file && (COMPILED_FILE.test(file) || COMPILED_FILE.test(importer)) ? file : undefined;
  }

  async module(file: string): Promise<string> {
    const { options } = this.#folderOf(file);
    const source = readFileSync(file, 'utf8');
    const { code } = await this.#esbuild().transform(source, { ...transformOptions(file, options), format: 'esm' });
    if (options.isolatedModules || options.verbatimModuleSyntax) return code;
    // Without those options, another file may re-export a type as if it were a value, and Node then needs one.
    const words = new Set(code.match(/[\w$]+/g));
    const types = new Set(
      [...source.matchAll(EXPORTED_TYPE)].map(([, name = '']) => name).filter((name) => !words.has(name)),
    );
    return [...types].map((name) => `export var ${name};`).join('') + code;
  }

  commonJs(file: string): string {
    const options = transformOptions(file, this.#folderOf(file).options);
    const { code } = this.#esbuild().transformSync(readFileSync(file, 'utf8'), { ...options, format: 'cjs' });
    // `require` has no hook for finding a file, so it is given the paths.
    return code.replace(/(?<=\brequire\()"([^"]+)"(?=\))/g, (written, specifier: string) => {
      const found = this.aliasedFile(specifier, file) ?? this.intendedFile(specifier, file);
      return found ? JSON.stringify(found) : written;
    });
  }

  #esbuild(): typeof Esbuild {
    return createRequire(this.#settings.esbuild)(this.#settings.esbuild) as typeof Esbuild;
  }

  #folderOf(file: string): Pick<CompileSettings['folders'][number], 'options' | 'paths'> {
    return this.#settings.folders.findLast(({ folder }) => file.startsWith(folder)) ?? { options: {}, paths: {} };
  }
}

function existingFile(path: string): string | undefined {
  return filesMeantBy(path).find((file) => {
    try {
      return statSync(file).isFile();
    } catch {
      return false;
    }
  });
}
