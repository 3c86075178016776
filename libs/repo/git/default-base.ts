import { VerigraphError } from '../../core/error.ts';
import { stringsAt } from '../../core/mapping.ts';
import type { Workspace } from '../../core/workspace.ts';
import { defaultBranch } from './default-branch.ts';
import { gitOutput } from './git.ts';
import { readJsonIfValid } from '../packages/read-manifest.ts';

/** The branch that a change is compared with when none is given. Nx's variable comes first, since CI sets it for each pull request. */
export function defaultBase(workspace: Workspace): string {
  const [preferred] = stringsAt(readJsonIfValid(workspace, 'nx.json'), 'defaultBase');
  const base = workspace.env.NX_BASE || defaultBranch(workspace.root, preferred)?.ref;
  if (base) return base;
  const isShallow = gitOutput(workspace.root, ['rev-parse', '--is-shallow-repository']).toString().trim() === 'true';
  throw new VerigraphError(`The default branch was not found${isShallow ? ' in this shallow clone' : ''}.`, {
    advice: isShallow
      ? 'Fetch the history and the base branch: `git fetch --unshallow`, or `fetch-depth: 0` in GitHub Actions. Then give --base.'
      : 'Name the branch that the change will be merged into, with --base.',
  });
}
