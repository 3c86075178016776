import { posix } from 'node:path';
import { matcher } from './matcher.ts';

/**
 * Reads a setting that lists files, folders, globs and `!negations`, and tells whether it covers a file. A list that
 * has only negations starts from every file.
 */
export function pathMatcher(patterns: readonly string[]): (path: string) => boolean {
  const { include, exclude } = splitNegations(patterns);
  return matcher(include.length === 0 && exclude.length > 0 ? ['**'] : withContents(include), withContents(exclude));
}

/** Splits a list into what it names and what its `!pattern` entries leave out, each in its normal form. */
export function splitNegations(patterns: readonly string[]): { include: string[]; exclude: string[] } {
  return {
    include: patterns.filter((pattern) => !pattern.startsWith('!')).map(normalPattern),
    exclude: patterns.filter((pattern) => pattern.startsWith('!')).map((pattern) => normalPattern(pattern.slice(1))),
  };
}

/** Any pattern may name a folder, and then it also stands for everything in that folder. */
export function withContents(patterns: readonly string[]): string[] {
  return patterns.map(normalPattern).flatMap((pattern) => {
    if (pattern === '.') return ['**'];
    // Routers name folders `(admin)` and `[id]`, which would otherwise be read only as glob syntax.
    const literal = pattern.replace(/(?<!\\)[()[\]]/g, '\\$&');
    return [pattern, ...new Set([`${pattern}/**`, `${literal}/**`])];
  });
}

/** `./docs/`, `docs/` and `docs` all become `docs`. The root is `.`. */
export function normalPattern(pattern: string): string {
  return posix.normalize(pattern).replace(/(?<=.)\/$/, '');
}
