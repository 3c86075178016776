import { shellQuote } from '../../../runtime/process/shell-quote.ts';
import type { GitState } from './planting.ts';

// No hook, signing key or name from the user's own settings has a say in the copy.
const PRELUDE = `set -e
export GIT_LITERAL_PATHSPECS=1
g() { git -c core.hooksPath=/dev/null -c core.fsmonitor=false -c commit.gpgSign=false -c gc.auto=0 \\
  -c maintenance.auto=false -c user.name=verigraph -c user.email=verigraph@example.invalid "$@"; }
commit() { g commit --quiet --allow-empty --no-verify --message "$1"; }
`;

// If the gate has removed the copy's repository, git must not go looking for one further up.
const IN_THE_COPY = `${PRELUDE}export GIT_DIR=.git GIT_WORK_TREE=.\n`;

/** Gives the copy the original's commits and branches, for gates that read history, but no remote to push to. */
export function cloneScript(original: string | undefined): string {
  const init = 'g init --quiet --template=';
  const clone = `if g clone --quiet --mirror --no-hardlinks --dissociate --template= ${shellQuote(original ?? '')} .git
then g --git-dir=.git config core.bare false; g --git-dir=.git config --remove-section "remote.$(g --git-dir=.git remote)"
else ${init}; fi`;
  return `${PRELUDE}${original ? clone : init}\nmkdir -p .git/info; echo node_modules >.git/info/exclude`;
}

/** Commits the working tree as it stands, and prints the commit. */
export const BASE_SCRIPT = `${IN_THE_COPY}g rev-parse --quiet --verify HEAD >/dev/null && g read-tree HEAD || commit Start
g add --all --ignore-errors || :
g diff --cached --quiet || commit 'The working tree'
g rev-parse HEAD`;

/** Goes back to `base`, and then records the paths listed in `listFile`. */
export function recordScript(base: string, state: GitState, listFile: string): string {
  const add = `g update-index --add --remove -z --stdin <${shellQuote(listFile)}`;
  const steps: Record<GitState, string> = {
    untracked: '',
    staged: add,
    committed: `${add}; commit 'Plant a probe'`,
    deleted: `${add}; commit 'Plant a probe'; xargs -0 rm -- <${shellQuote(listFile)}; ${add}; commit 'Remove the probe'`,
  };
  return `${IN_THE_COPY}rm -f .git/index.lock; g reset --quiet ${base}\n${steps[state]}`;
}
