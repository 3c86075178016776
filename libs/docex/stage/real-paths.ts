import { realpathSync } from 'node:fs';

/** Nothing for a path that does not exist or cannot be followed. */
export function realPath(path: string | undefined): string | undefined {
  try {
    return path ? realpathSync.native(path) : undefined;
  } catch {
    return undefined;
  }
}

/** True for the folder itself too. Both paths are absolute. */
export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder === '/' ? folder : `${folder}/`);
}
