import { memoised } from '../../../core/collections.ts';
import type { Workspace } from '../../../core/workspace.ts';

/** Remembers a function's answers for one look at a repository, so that its documents share them. */
export function perWorkspace<Rest extends unknown[], Answer>(
  compute: (workspace: Workspace, ...rest: Rest) => Answer,
): (workspace: Workspace, ...rest: Rest) => Answer {
  const caches = new WeakMap<Workspace, Map<string, Answer>>();
  return (workspace, ...rest) => {
    const cache = memoised(caches, workspace, () => new Map<string, Answer>());
    return memoised(cache, JSON.stringify(rest), () => compute(workspace, ...rest));
  };
}
