import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join, posix, relative, resolve, sep } from 'node:path';
import { digest } from '../../core/digest.ts';

export const CONFIG_FILE = 'verigraph.json';
export const BASELINE_FOLDER = '.verigraph/baseline';
export const WAIVER_FOLDER = '.verigraph/waivers';
export const OUT_FOLDER = '.verigraph/out';

/** The nearest folder at or above `start` with a configuration file or a git repository; else `start`. */
export function findRoot(start: string): string {
  for (let folder = resolve(start); ; folder = dirname(folder)) {
    if (existsSync(join(folder, CONFIG_FILE)) || existsSync(join(folder, '.git'))) return folder;
    if (folder === dirname(folder)) return resolve(start);
  }
}

/** `path` as seen from `root`, with forward slashes. */
export function relativePath(root: string, path: string): string {
  return relative(root, resolve(root, path)).split(sep).join('/');
}

/** True for an absolute path or pattern, or one that climbs out of the folder it starts in. */
export function leavesRoot(path: string): boolean {
  return isAbsolute(path) || posix.normalize(path).split('/')[0] === '..';
}

/** True for the folder itself too. Both paths are absolute, or both are relative to the same root. */
export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder === '/' ? folder : `${folder}/`);
}

/**
 * A file name for a check: readable, short, free of glob characters, and distinct even where the file system
 * ignores letter case.
 */
export function checkFileName(checkId: string): string {
  const readable = checkId.replace(/[^A-Za-z0-9_.]+/g, '-').slice(0, 80);
  return `${readable}.${digest(checkId).slice(0, 8)}`;
}
