import picomatch from 'picomatch';
import { memoised } from '../core/collections.ts';

export type Selector = (path: string, name: string) => boolean;

const BY_NAME = /^\*\*\/([^/]+)$/;
const selectors = new Map<string, Selector>();

/** Matches as `Workspace.match` does, many times faster: a glob for a name in any folder is tried on the name alone. */
export function selector(globs: readonly string[]): Selector {
  return memoised(selectors, globs.join('\n'), () => {
    const names = union(globs.flatMap((glob) => BY_NAME.exec(glob)?.[1] ?? []));
    const paths = union(globs.filter((glob) => !BY_NAME.test(glob)));
    return (path, name) => names?.test(name) === true || paths?.test(path) === true;
  });
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** Empty for a file at the root. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), 0));
}

/** What `lookUp` gives for the nearest folder at or above `folder` that has an answer. */
export function nearest<Value>(folder: string, lookUp: (folder: string) => Value | undefined): Value | undefined {
  return lookUp(folder) ?? (folder === '' ? undefined : nearest(folderOf(folder), lookUp));
}

function union(globs: readonly string[]): RegExp | undefined {
  if (globs.length === 0) return undefined;
  return new RegExp(globs.map((glob) => picomatch.makeRe(glob, { dot: true }).source).join('|'));
}
