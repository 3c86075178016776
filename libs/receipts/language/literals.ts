import type { Literal } from './tokens.ts';

const SOURCE_EXTENSIONS =
  'ts tsx mts cts js jsx mjs cjs vue svelte astro py pyi go rs java kt scala rb php c h cc cpp hpp cs swift dart ex exs ' +
  'lua zig hs clj sh sql';
const OTHER_EXTENSIONS =
  'json jsonc yaml yml toml ini cfg conf xml gradle kts mod lock md mdx rst txt adoc html css scss less csv proto ' +
  'graphql prisma tf svg png example snap ipynb';
const SOURCE = new Set(SOURCE_EXTENSIONS.split(' '));
const KNOWN = new Set([...SOURCE, ...OTHER_EXTENSIONS.split(' ')]);
const NAMED_FILE =
  /^(?:Makefile|Dockerfile|Gemfile|LICENSE|justfile|\.(?:env|\w+ignore|\w+rc|editorconfig|gitattributes))$/;
const PRODUCT = /^(?:[A-Z]\w*|node|next|vue|nuxt|three|chart|d3|express)\.js$/;
const LONGEST_LITERAL = 300;

export interface Place {
  path: string;
  line?: number;
}

/** What a word is by its shape alone. Only a name with a well-known extension counts as a path. */
export function literalOf(text: string): Literal | undefined {
  if (text.length > LONGEST_LITERAL) return undefined;
  if (/^\d{1,6}$/.test(text)) return 'number';
  if (/^\d+\/\d+$/.test(text)) return 'ratio';
  if (/^[v^~]?\d+\.\d+\.\d+(?:-[\w.]+)?$/.test(text)) return 'semver';
  if (/^[\da-f]{7,40}$/.test(text) && /\d/.test(text) && /[a-f]/.test(text)) return 'hash';
  if (/^(?:--?[a-zA-Z]|\.\/\.\.\.$|\d[\d.]*(?:m?s|%)$)/.test(text)) return 'argument';
  const { path } = placeOf(text);
  if (/[\s*<>{}$=,]|:\/\/|\.\.\.|^@/.test(path) || PRODUCT.test(path)) return undefined;
  const name = baseName(path);
  return NAMED_FILE.test(name) || (name.lastIndexOf('.') > 0 && KNOWN.has(extensionOf(name))) ? 'path' : undefined;
}

/** Splits `src/a.ts:12`, `src/a.ts:12-20` or `src/a.ts#L12`. */
export function placeOf(text: string): Place {
  const suffix = /(?::L?|#L)(\d{1,7})(?:[-–:]L?\d{1,7})?$/.exec(text);
  const path = (suffix ? text.slice(0, suffix.index) : text).replaceAll('\\', '/').replace(/^\.\//, '');
  return suffix ? { path, line: Number(suffix[1]) } : { path };
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function extensionOf(path: string): string {
  return path.slice(path.lastIndexOf('.') + 1);
}

export function isSourceFile(path: string): boolean {
  return SOURCE.has(extensionOf(path));
}
