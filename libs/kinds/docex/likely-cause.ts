import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { valueAt } from '../../core/mapping.ts';
import type { Workspace } from '../../core/workspace.ts';
import { leavesRoot } from '../../repo/files/paths.ts';
import { git, splitOnNul } from '../../repo/git/git.ts';
import { readJsonIfValid } from '../../repo/packages/read-manifest.ts';
import type { Options } from './discover/checks.ts';
import { packageNameOf } from './discover/imports.ts';
import type { UsedPackage } from './discover/used-packages.ts';
import { perWorkspace } from './folder/per-workspace.ts';
import type { ExampleFolder } from './folder/prepare-folder.ts';
import type { Needs } from './settings.ts';
import { isSound, type Verdict } from './verdict.ts';

const NOT_FOUND =
  /not found|could not resolve "|no such file|cannot (?:find|open|access)|can't (?:open|cd)|no module named|ENOENT/i;
const NO_NETWORK =
  /could not resolve (?:host|proxy)|name resolution|network is unreachable|getaddrinfo|EAI_AGAIN|ENETUNREACH/i;
const DECLARE = 'under docex.inputs, in the front matter or in verigraph.json, or name its build in dependsOn';
const MOST_WORDS = 200;
const MOST_PACKAGES = 3;

/** Adds what the example's author cannot see: that the isolation caused a failure, or that a package has changed. */
export function withLikelyCause(
  verdict: Verdict,
  workspace: Workspace,
  folder: ExampleFolder,
  { file, inferred, needs }: Pick<Options, 'file' | 'inferred'> & { needs: Needs },
): Verdict {
  const { actual = '' } = verdict;
  if (isSound(verdict)) return verdict;
  if (folder.isolated && !needs.network && NO_NETWORK.test(actual)) {
    return { ...verdict, advice: 'The sandbox cuts the network. If the example needs it, set "network: true".' };
  }
  const used = inferred?.packages ?? [];
  const complaints = actual.split('\n').filter((line) => NOT_FOUND.test(line));
  const words = complaints.flatMap((line) => line.replaceAll('<work>/', ' ').match(/[\p{L}\p{N}@_./-]+/gu) ?? []);
  for (const word of new Set(words.slice(0, MOST_WORDS))) {
    const isGiven = used.some(({ names }) => names.includes(packageNameOf(word)));
    const advice = isGiven ? undefined : undeclared(word, workspace, folder, /no module named/i.test(actual));
    if (advice) return { ...verdict, advice };
  }
  const hint = used.length > 0 ? packageHint(workspace, file, used) : undefined;
  const otherwise = (verdict.advice ?? 'Fix the example.').replace(/^[A-Z](?=[a-z])/, (first) => first.toLowerCase());
  return hint ? { ...verdict, advice: `${hint} If the package is right, ${otherwise}` } : verdict;
}

function undeclared(word: string, workspace: Workspace, folder: ExampleFolder, isModule: boolean): string | undefined {
  const isMissing = (path: string): boolean =>
    !leavesRoot(path) && existsSync(workspace.absolute(path)) && !existsSync(join(folder.work, path));
  const name = packageNameOf(word);
  const isOwn = isMissing('package.json') && valueAt(readJsonIfValid(workspace, 'package.json'), 'name') === name;
  const linked = isOwn ? '.' : folder.installations.map((installation) => installation.linked.get(name)).find(Boolean);
  if (linked)
    return `"${name}" is repository code. Declare ${linked === '.' ? 'package.json and its files' : linked} ${DECLARE}.`;
  const [top = ''] = word.split('.');
  const modules = isModule && top ? [top, `${top}.py`, `src/${top}`, `src/${top}.py`] : [];
  const path = [word, ...modules].map((each) => posix.normalize(each)).find(isMissing);
  return path && `${path} is in the repository, but examples see only what is declared. Declare it ${DECLARE}.`;
}

/** Names the packages that changed after the page last did. Where git cannot tell, it names all that the page uses. */
const packageHint = perWorkspace(
  (workspace: Workspace, file: string, used: readonly UsedPackage[]): string | undefined => {
    const ask = (...args: string[]): string[] =>
      splitOnNul(git(workspace.root, ['--literal-pathspecs', ...args]).stdout);
    const [commit] = ask('log', '-1', '-z', '--format=%H', '--', file);
    const changed = new Set(commit ? ask('diff', '--name-only', '--relative', '-z', commit, '--') : []);
    const culprits = used.filter(({ globs, exclude }) =>
      workspace.match(globs, exclude).some((path) => changed.has(path)),
    );
    if (changed.has(file) && culprits.length === 0) return undefined;
    const named = (packages: readonly UsedPackage[]): string =>
      packages
        .slice(0, MOST_PACKAGES)
        .map(({ names: [name], folder }) => (name && folder !== '.' ? `${name} (${folder})` : (name ?? folder)))
        .join(', ');
    if (culprits.length === 0 || changed.has(file))
      return `The page uses ${named(used)}. Check first whether a change there broke it.`;
    return `${named(culprits)} changed, and this page did not. Check that change first.`;
  },
);
