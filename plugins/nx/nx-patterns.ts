// Turns our paths and patterns into globs that Nx reads in the same way.
import { expand } from 'brace-expansion';
import { normalPattern } from '../../libs/repo/files/patterns.ts';

const GLOB_CHARACTERS = /[\\*?[\]{}()!+@,|]/g;

export function escapeGlob(path: string): string {
  return path.replace(GLOB_CHARACTERS, '\\$&');
}

/** An entry may be a pattern, a folder, or a path that only looks like a pattern. */
export function asFileOrFolder(entry: string): string[] {
  const path = normalPattern(entry);
  if (path === '.') return ['**/*'];
  const readings = new Set([path, /[*?]/.test(path) ? path : escapeGlob(path)]);
  return [...readings].flatMap((reading) => (reading.includes('*') ? [reading] : [reading, `${reading}/**/*`]));
}

/** Nx before 23.3 splits a pattern at commas and knows no escapes. A `?` matches the escaped character, among others. */
export function forEarlyNx(pattern: string): string[] {
  return expand(pattern.replace(/\\./g, '?')).map((glob) => glob.replace(/[,{}]/g, '?'));
}
