import { git } from './git.ts';

export interface Branch {
  name: string;
  /** What to give git: `origin/main` where the remote has the branch, otherwise `main`. */
  ref: string;
}

/** The branch that the remote calls its default, or else the first that exists of `preferred` and the usual names. */
export function defaultBranch(root: string, preferred?: string): Branch | undefined {
  const ask = (...args: string[]): string => git(root, args).stdout.toString().trim();
  const refs = new Set(ask('for-each-ref', '--format=%(refname)', 'refs/heads', 'refs/remotes/origin').split('\n'));
  const remoteDefault = ask('symbolic-ref', '--quiet', 'refs/remotes/origin/HEAD').replace('refs/remotes/origin/', '');
  for (const name of [remoteDefault, preferred?.replace(/^origin\//, ''), 'main', 'master', 'trunk', 'develop']) {
    if (!name) continue;
    if (refs.has(`refs/remotes/origin/${name}`)) return { name, ref: `origin/${name}` };
    if (refs.has(`refs/heads/${name}`) || name === remoteDefault) return { name, ref: name };
  }
  return undefined;
}
