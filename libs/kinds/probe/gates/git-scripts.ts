import { shellQuote } from '../../../repo/shell/quote.ts';
import type { GitState } from './planting.ts';

/** No hook, signing key or name from the user's own settings applies in the copy, whose top is `top`. */
const prelude = (top: string): string => `set -e
export GIT_LITERAL_PATHSPECS=1
top=${shellQuote(top)}
g() { git -c core.hooksPath=/dev/null -c core.fsmonitor=false -c commit.gpgSign=false -c gc.auto=0 \\
  -c maintenance.auto=false -c user.name=verigraph -c user.email=verigraph@example.invalid "$@"; }
commit() { g commit --quiet --allow-empty --no-verify --message "$1"; }
`;

/** Removes the remotes, so that no gate can push a fault. Then commits the working tree, and prints the commit. */
export function baseScript(top: string): string {
  return `${prelude(top)}cd "$top"
test -f .git/HEAD || { rm -rf .git; g init --quiet --template=; }
mkdir -p .git/info; printf '\\nnode_modules\\n' >>.git/info/exclude
for remote in $(g remote); do g config --remove-section "remote.$remote" || :; done
g rev-parse --quiet --verify HEAD >/dev/null || g update-ref HEAD "$(g commit-tree -m Start "$(g mktree </dev/null)")"
g reset --quiet
g add --all --ignore-errors || :
g diff --cached --quiet || commit 'The working tree'
g rev-parse HEAD`;
}

/** Goes back to the commit `base`, and then records the paths listed in `listFile`. */
export function recordScript(top: string, base: string, state: GitState, listFile: string): string {
  const add = `g update-index --add --remove -z --stdin <${shellQuote(listFile)}`;
  const steps: Record<GitState, string> = {
    untracked: '',
    staged: add,
    committed: `${add}; commit 'Plant a probe'`,
    deleted: `${add}; commit 'Plant a probe'; xargs -0 rm -- <${shellQuote(listFile)}; ${add}; commit 'Remove the probe'`,
  };
  return `${prelude(top)}rm -f "$top/.git/index.lock"; g reset --quiet ${base}\n${steps[state]}`;
}
