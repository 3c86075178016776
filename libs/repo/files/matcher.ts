import picomatch from 'picomatch';
import { memoised } from '../../core/collections.ts';

type Matcher = (path: string) => boolean;

const BY_NAME = /^\*\*\/([^/]+)$/;
const BELOW_FOLDERS = /^((?:\*\*\/(?:[\w.-]+|\{[\w.,-]+\})\/)+)\*\*\/([^/]+)$/;
const sources = new Map<string, string>();
const matchers = new Map<string, Matcher>();

export function matcher(globs: readonly string[], exclude: readonly string[] = []): Matcher {
  const [isIncluded, isExcluded] = [anyOf(globs), anyOf(exclude)];
  if (exclude.length === 0) return isIncluded;
  return (path) => isIncluded(path) && !isExcluded(path);
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

// Many times faster than trying each glob: one for a name in any folder is tried on the name alone.
function anyOf(globs: readonly string[]): Matcher {
  return memoised(matchers, globs.join('\0'), () => {
    const literal = new Set(globs);
    const names = union(globs.flatMap((glob) => BY_NAME.exec(glob)?.[1] ?? []));
    const below = globs.flatMap((glob) => belowFolders(glob) ?? []);
    const paths = union(globs.filter((glob) => !BY_NAME.test(glob) && !BELOW_FOLDERS.test(glob)));
    return (path) =>
      names?.test(nameOf(path)) === true ||
      below.some((isMatch) => isMatch(path)) ||
      paths?.test(path) === true ||
      literal.has(path);
  });
}

// The library's expression for a named folder at any depth backtracks a lot, and a plain search for the name does not.
function belowFolders(glob: string): Matcher | undefined {
  const [, folders, name] = BELOW_FOLDERS.exec(glob) ?? [];
  if (!folders || !name) return undefined;
  const choices = folders.split('/').filter((part) => part !== '**' && part !== '');
  const steps = choices.map((part) => `(?:${part.replace(/[{}]/g, '').replaceAll('.', '\\.').replaceAll(',', '|')})/`);
  const [isBelow, isNamed] = [new RegExp(`(?:^|/)${steps.join('(?:.*/)?')}`), union([name]) as RegExp];
  return (path) => isBelow.test(path) && isNamed.test(nameOf(path));
}

function union(globs: readonly string[]): RegExp | undefined {
  const sourceOf = (glob: string): string =>
    memoised(sources, glob, () => picomatch.makeRe(glob, { dot: true }).source);
  return globs.length > 0 ? new RegExp(globs.map(sourceOf).join('|')) : undefined;
}
