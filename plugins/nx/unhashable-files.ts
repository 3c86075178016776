import { lstatSync } from 'node:fs';
import { posix } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { memoised } from '../../libs/core/collections.ts';
import { readIfValid } from '../../libs/repo/packages/read-manifest.ts';
import { differsFromNxHash } from './file-hashes.ts';
import { escapeGlob } from './nx-patterns.ts';
import type { NxRunContext } from './run-context.ts';

/** The returned function tells whether Nx's hash of a file may miss a change to it. */
export function unhashableFiles(context: NxRunContext): (path: string) => boolean {
  const { workspace, plan } = context;
  const answers = new Map<string, boolean>();
  const rules = new Map<string, Ignore[]>();
  const differs = differsFromNxHash(workspace);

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
      if (!stats) return differs(path);
      if (stats.isSymbolicLink() || (stats.mode & 0o100) !== 0) return true;
      const isHidden = (): boolean => !context.isListed(path) || isIgnored(path);
      if (plan.isEarlyNx) return isHidden() || escapeGlob(path) !== path || differs(path);
      // Later releases read an ignored file from the disk when they hash the task.
      return differs(path) && !isHidden();
    } catch {
      return true;
    }
  }
  return (path) => memoised(answers, path, () => isUnhashable(path));
}
