import { posix } from 'node:path';
import ignore from 'ignore';
import { memoised } from '../../core/collections.ts';
import type { Workspace } from '../../core/workspace.ts';
import { readIfValid } from '../packages/read-manifest.ts';

/** GitHub reads only the first of these that exists. */
const CODEOWNERS_FILES = ['.github/CODEOWNERS', 'CODEOWNERS', 'docs/CODEOWNERS'];

const OWNER = /^(?:@[\w.-]+(?:\/[\w.-]+)*|[^@\s]+@[^@\s]+)$/;
/** These parts of the gitignore syntax do not work in CODEOWNERS: negations, an escaped `#` and character ranges. */
const UNSUPPORTED = /^!|^\\#|(?<!\\)\[/;

interface Rule {
  matches(path: string): boolean;
  owners: string[];
}

const lookups = new WeakMap<Workspace, (path: string) => string[]>();

/** The owners of a file by GitHub's rules: the last line that matches decides, even when it names nobody. */
export function ownersOf(workspace: Workspace, path: string): string[] {
  return memoised(lookups, workspace, () => readOwners(workspace))(path);
}

function readOwners(workspace: Workspace): (path: string) => string[] {
  const folders = foldersBelowGitRoot(workspace);
  const inGitRoot = CODEOWNERS_FILES.map((name) => '../'.repeat(folders.length) + name);
  const file = [...inGitRoot, ...CODEOWNERS_FILES].find((name) => workspace.isFile(name));
  const prefix = file?.startsWith('../') ? folders : [];
  const rules = ((file && readIfValid(workspace, file, String)) ?? '')
    .split('\n')
    .flatMap((line) => ruleOf(line) ?? []);
  const answers = new Map<string, string[]>();
  return (path) =>
    memoised(answers, path, () => {
      const full = posix.join(...prefix, path);
      return (ignore.isPathValid(full) ? rules.findLast((rule) => rule.matches(full))?.owners : undefined) ?? [];
    });
}

/** A project may be a subfolder of its git repository, and GitHub looks for CODEOWNERS at the top. */
function foldersBelowGitRoot(workspace: Workspace): string[] {
  const parts = workspace.root.split(/[\\/]/);
  const depth = parts.findIndex((_, up) => workspace.has(`${'../'.repeat(up)}.git`));
  return depth > 0 ? parts.slice(-depth) : [];
}

/** GitHub skips a line that has a mistake. */
function ruleOf(line: string): Rule | undefined {
  const [pattern, ...owners] = line.replace(/(?:^|(?<!\\)\s)#.*/, '').match(/(?:\\.|\S)+/g) ?? [];
  if (!pattern || UNSUPPORTED.test(pattern) || !owners.every((owner) => OWNER.test(owner))) return undefined;
  const rule = ignore({ ignorecase: false }).add(pattern);
  // Unlike in a gitignore file, `docs/*` does not reach into the folders in docs.
  const isTooDeep = (path: string): boolean =>
    pattern.endsWith('/*') &&
    !pattern.endsWith('**/*') &&
    path.includes('/') &&
    rule.ignores(`${posix.dirname(path)}/`);
  return { owners, matches: (path) => rule.ignores(path) && !isTooDeep(path) };
}
