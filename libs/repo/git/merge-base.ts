import { VerigraphError } from '../../core/error.ts';
import { git, gitOutput } from './git.ts';

/** The commit where `head` left `base`. */
export function mergeBase(root: string, base: string, head = 'HEAD'): string {
  const { ok, stdout } = git(root, ['merge-base', '--end-of-options', base, head]);
  if (ok) return stdout.toString().trim();
  const isShallow = gitOutput(root, ['rev-parse', '--is-shallow-repository']).toString().trim() === 'true';
  throw new VerigraphError(
    `No merge base of "${base}" and ${head} was found${isShallow ? ' in this shallow clone' : ''}.`,
    {
      advice: isShallow
        ? 'Fetch the history and the base branch: `git fetch --unshallow`, or `fetch-depth: 0` in GitHub Actions.'
        : 'Check the name, and fetch the branch: in CI it is often known only as origin/<branch>.',
    },
  );
}
