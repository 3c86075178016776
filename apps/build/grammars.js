// The language packs have install scripts, and pnpm refuses to install a package whose dependencies have any. So the
// packs are development dependencies, and their prebuilt parsers are shipped in dist/grammars.
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

const PLATFORMS = { Linux: 'linux', macOS: 'darwin', Windows: 'win32' };
const LANGUAGES = ['go', 'python', 'rust'];

export const GRAMMAR_PACKAGES = LANGUAGES.map((language) => `node_modules/@ast-grep/lang-${language}`);

/** Each parser for each platform, named as `libs/repo/code/tree-sitter.ts` looks for it. */
export function grammarFiles(root) {
  return LANGUAGES.flatMap((language, index) => {
    const prebuilds = join(root, GRAMMAR_PACKAGES[index], 'prebuilds');
    return readdirSync(prebuilds).map((folder) => {
      const [, system, processor] = folder.split('-');
      const name = `${language}-${PLATFORMS[system]}-${processor.toLowerCase()}.so`;
      return { name, contents: readFileSync(join(prebuilds, folder, 'parser.so')) };
    });
  });
}
