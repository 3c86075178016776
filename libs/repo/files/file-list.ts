import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { git, splitOnNul } from '../git/git.ts';
import { OUT_FOLDER } from './paths.ts';

const NEVER_WALKED = new Set(
  `.git .hg .svn .nx node_modules dist build vendor target .venv venv __pycache__ .tox .nox .mypy_cache
   .pytest_cache .ruff_cache .gradle .idea .next coverage`.split(/\s+/),
);
const NEVER_LISTED = new RegExp(`^(?:\\${OUT_FOLDER}|\\.nx)/`);

/** Git's tracked and untracked-but-not-ignored files that exist, or a walk where git lists none. Sorted. */
export function listFiles(root: string): string[] {
  return (listWithGit(root) ?? walk(root, '')).filter((path) => !NEVER_LISTED.test(path)).sort();
}

function listWithGit(root: string): string[] | undefined {
  const tags = ['-t', '--cached', '--deleted', '--others', '--exclude-standard', '--exclude=node_modules'];
  const { ok, stdout } = git(root, ['ls-files', '-z', '--stage', ...tags]);
  if (!ok || stdout.length === 0) return undefined;
  const files = new Set<string>();
  const absent = new Set<string>();
  for (const record of splitOnNul(stdout)) {
    // "? path" for an untracked file, else "<tag> <mode> <object> <stage>\tpath".
    const tag = record[0];
    const path = record.slice(tag === '?' ? 2 : record.indexOf('\t') + 1);
    const isRepository = tag === '?' ? path.endsWith('/') : record.startsWith('160000', 2);
    const isOutsideSparseCheckout = tag === 'S' && !statSync(join(root, path), { throwIfNoEntry: false });
    if (tag === 'R' || isRepository || isOutsideSparseCheckout) absent.add(path);
    files.add(path);
  }
  return [...files].filter((path) => !absent.has(path));
}

function walk(root: string, folder: string): string[] {
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = folder + entry.name;
    if (entry.isDirectory()) return NEVER_WALKED.has(entry.name) ? [] : walk(root, `${path}/`);
    return entry.isFile() || entry.isSymbolicLink() ? [path] : [];
  });
}
