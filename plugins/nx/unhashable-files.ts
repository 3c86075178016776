import { lstatSync } from 'node:fs';
import { posix } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { memoised } from '../../libs/core/collections.ts';
import { readIfValid } from '../../libs/repo/packages/read-manifest.ts';
import { escapeGlob } from './nx-patterns.ts';
import type { NxRunContext } from './run-context.ts';

/** The returned function tells whether a file can change without changing the hash that Nx takes of it. */
export function unhashableFiles(context: NxRunContext): (path: string) => boolean {
  const { workspace, plan } = context;
  const answers = new Map<string, boolean>();
  const rules = new Map<string, Ignore[]>();

  const rulesIn = (folder: string): Ignore[] =>
    memoised(rules, folder, () =>
      ['.gitignore', '.nxignore', '.ignore']
        .map((name) => posix.join(folder, name))
        .filter((file) => workspace.isFile(file))
        .map((file) => ignore().add(readIfValid(workspace, file, String) ?? '*')),
    );

  function isIgnored(path: string): boolean {
    const parts = path.split('/');
    return parts.some((_, depth) =>
      rulesIn(parts.slice(0, depth).join('/')).some((rule) => rule.ignores(parts.slice(depth).join('/'))),
    );
  }

  function isUnhashable(path: string): boolean {
    try {
      const stats = lstatSync(workspace.absolute(path), { throwIfNoEntry: false });
      if (!stats) return false;
      if (stats.isSymbolicLink() || (stats.mode & 0o100) !== 0) return true;
      return plan.isEarlyNx && (!context.isListed(path) || escapeGlob(path) !== path || isIgnored(path));
    } catch {
      return true;
    }
  }
  return (path) => memoised(answers, path, () => isUnhashable(path));
}
