import { isOneOf } from '../one-of.ts';

export type Literal = 'path' | 'number' | 'ratio' | 'semver' | 'hash' | 'argument' | 'code';

const SOURCE_EXTENSIONS =
  'ts tsx mts cts js jsx mjs cjs vue svelte astro py pyi go rs java kt scala rb php c h cc cpp hpp cs swift dart ex exs ' +
  'lua zig hs clj sh sql';
const OTHER_EXTENSIONS =
  'json jsonc yaml yml toml ini cfg conf xml gradle kts mod lock md mdx rst txt adoc html css scss less csv proto ' +
  'graphql prisma tf svg png example snap ipynb';
const SOURCE = new Set(SOURCE_EXTENSIONS.split(' '));
const KNOWN = new Set([...SOURCE, ...OTHER_EXTENSIONS.split(' ')]);

const ONES =
  'one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  );
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const LONGEST_LITERAL = 300;

export interface Place {
  path: string;
  line?: number;
}

/** What a word is by its shape alone. Only a name with a well-known extension counts as a path. */
export function literalOf(text: string): Literal | undefined {
  if (text.length > LONGEST_LITERAL) return undefined;
  if (text.startsWith('-') || text === './...') return 'argument';
  const { path } = placeOf(text);
  const name = baseName(path);
  const isFile = name.lastIndexOf('.') > 0 ? KNOWN.has(extensionOf(name)) : isNamedFile(name);
  if (isFile) return /[\s*<>{}$=,]|:\/\/|\.\.\.|^@/.test(path) || isProduct(path) ? undefined : 'path';
  if (!/\d/.test(text)) return undefined;
  if (/^\d{1,6}$/.test(text)) return 'number';
  if (/^\d+\/\d+$/.test(text)) return 'ratio';
  if (/^[v^~]?\d+\.\d+\.\d+(?:-[\w.]*\w)?$/.test(text)) return 'semver';
  if (/^[\da-f]{7,40}$/.test(text) && /[a-f]/.test(text)) return 'hash';
  return /^\d[\d.]*(?:m?s|%)$/.test(text) ? 'argument' : undefined;
}

/** The value of an English number below a hundred. */
export function spelledNumber(word: string): number | undefined {
  const [first = '', unit] = word.split('-');
  const tens = TENS.indexOf(first) + 2;
  const ones = ONES.indexOf(tens > 1 ? (unit ?? '') : word) + 1;
  if (tens > 1) return unit === undefined || ones > 0 ? tens * 10 + ones : undefined;
  return ones > 0 ? ones : undefined;
}

/** Splits `src/a.ts:12`, `src/a.ts:12-20` or `src/a.ts#L12`. */
export function placeOf(text: string): Place {
  const suffix = text.includes(':') || text.includes('#') ? /(?::L?|#L)(\d{1,7})(?:[-–:]L?\d{1,7})?$/.exec(text) : null;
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

export function hasUnknownExtension(path: string): boolean {
  const name = baseName(path);
  return !name.startsWith('.') && name.includes('.') && !KNOWN.has(extensionOf(name));
}

function isNamedFile(name: string): boolean {
  const isSettings = name.startsWith('.') && (name.endsWith('ignore') || name.endsWith('rc'));
  return isSettings || isOneOf(name, 'Makefile|Dockerfile|Gemfile|LICENSE|justfile|.env|.editorconfig|.gitattributes');
}

/** True for a name such as Node.js, which only looks like a file. */
function isProduct(path: string): boolean {
  return (
    path.endsWith('.js') &&
    /^(?:[A-Z]\w*|node|next|vue|nuxt|three|chart|d3|express|big|bn|decimal|highlight|moment)\.js$/.test(path)
  );
}
