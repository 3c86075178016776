import { posix } from 'node:path';
import { pathMatcher } from '../../../repo/files/patterns.ts';

/**
 * Tells whether a tool's patterns name a file. Tools differ in whether a pattern is a glob, a name in any folder, a
 * regular expression or a Python module, so each reading that fits the pattern's spelling is tried.
 */
export function looseMatcher(patterns: readonly string[], folder: string): (file: string) => boolean {
  const readings = patterns
    .filter((pattern) => pattern !== '' && !pattern.startsWith('!'))
    .map((written) => {
      const pattern = written.replace(/^<rootDir>\//, '');
      const anywhere = pattern.replace(/\/$/, '').includes('/') ? [] : [`**/${pattern}`];
      const asModule = /^\w+(?:\.(?:\w+|\*))+$/.test(pattern)
        ? [`**/${pattern.replace(/\.\*$/, '').replaceAll('.', '/')}{,.py}`]
        : [];
      const isGlob = pathMatcher([pattern, ...anywhere, ...asModule].map((glob) => posix.join(folder, glob)));
      const expression =
        /[\\^$|]|\.[*+]|^\/.+/.test(pattern) && !pattern.includes('**') ? expressionOf(pattern) : undefined;
      return (file: string): boolean => {
        const inner = posix.relative(folder, file);
        return (
          isGlob(file) ||
          (expression !== undefined &&
            !inner.startsWith('..') &&
            (expression.test(inner) || expression.test(`/${inner}`)))
        );
      };
    });
  return (file) => readings.some((matches) => matches(file));
}

function expressionOf(pattern: string): RegExp | undefined {
  try {
    return new RegExp(pattern);
  } catch {
    return undefined;
  }
}
