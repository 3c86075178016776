import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gitFolderOf } from '../git/git-folder.ts';
import { git, gitRefusal, splitOnNul } from '../git/git.ts';
import { sparseCheckoutError } from '../git/sparse-checkout.ts';
import { OUT_FOLDER } from './paths.ts';

const TOOL_FOLDERS = new Set(
  `.git .hg .svn .nx node_modules .venv venv __pycache__ .tox .nox .mypy_cache .pytest_cache .ruff_cache .gradle .idea
   .next`.split(/\s+/),
);
// These hold build output at the top of a package. Deeper down, as in `src/build`, they are the user's own code.
const OUTPUT_FOLDERS = new Set(['dist', 'build', 'vendor', 'target', 'coverage']);
const MANIFEST =
  /^(?:package\.json|composer\.json|pyproject\.toml|setup\.py|go\.mod|Cargo\.toml|pom\.xml|build\.gradle.*)$/;

/** Git's tracked and untracked-but-not-ignored files that exist, or a walk of the disk outside git. Sorted. */
export function listFiles(root: string): string[] {
  return (listWithGit(root) ?? walk(root, '')).filter(isListable).sort();
}

/** False for what verigraph and Nx write while they run. */
export function isListable(path: string): boolean {
  return !path.startsWith(`${OUT_FOLDER}/`) && !path.startsWith('.nx/');
}

function listWithGit(root: string): string[] | undefined {
  const tags = ['-t', '--cached', '--deleted', '--others', '--exclude-standard', '--exclude=node_modules'];
  const answer = git(root, ['ls-files', '-z', '--stage', ...tags]);
  if (!answer.ok && gitFolderOf(root) && !answer.stderr.includes('filesystem boundary')) throw gitRefusal(answer);
  // Git lists nothing in a folder that an outer repository ignores.
  if (!answer.ok || answer.stdout.length === 0) return undefined;
  const files = new Set<string>();
  const absent = new Set<string>();
  for (const record of splitOnNul(answer.stdout)) {
    // "? path" for an untracked file, else "<tag> <mode> <object> <stage>\tpath".
    const tag = record[0];
    const path = record.slice(tag === '?' ? 2 : record.indexOf('\t') + 1);
    const isRepository = tag === '?' ? path.endsWith('/') : record.startsWith('160000', 2);
    if (tag === 'R' || isRepository) absent.add(path);
    else if (tag === 'S' && !lstatSync(join(root, path), { throwIfNoEntry: false })) throw sparseCheckoutError(path);
    files.add(path);
  }
  return [...files].filter((path) => !absent.has(path));
}

function walk(root: string, folder: string): string[] {
  const entries = readdirSync(join(root, folder), { withFileTypes: true });
  const isPackageTop = folder === '' || entries.some(({ name }) => MANIFEST.test(name));
  return entries.flatMap((entry) => {
    const path = folder + entry.name;
    if (!entry.isDirectory()) return entry.isFile() || entry.isSymbolicLink() ? [path] : [];
    const isSkipped = TOOL_FOLDERS.has(entry.name) || (isPackageTop && OUTPUT_FOLDERS.has(entry.name));
    return isSkipped ? [] : walk(root, `${path}/`);
  });
}
