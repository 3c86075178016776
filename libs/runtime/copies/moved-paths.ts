import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';

const HOLD_ABSOLUTE_PATHS = ['bin/*', 'lib/*/site-packages/{*.pth,*.egg-link,__editable__*.py}'];
const LARGEST_SCRIPT_BYTES = 256 * 1024;

/** `text` with each path at or below `from` moved to `to`. */
export function withMovedPaths(text: string, from: string, to: string): string {
  const literal = from.replace(/[^\w/]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return text.replace(new RegExp(`(?<![\\w.*)}-])${literal}(?![\\w.-])`, 'g'), () => to);
}

/**
 * New contents for a virtual environment's scripts and editable installs, by path from `from`. They hold absolute
 * paths, with which a command in the copy would run the original's code.
 */
export function movedVirtualEnvironment(environment: string, from: string, to: string): [string, string][] {
  const names = globSync(HOLD_ABSOLUTE_PATHS, { cwd: join(from, environment), followSymbolicLinks: false });
  return names.flatMap((name): [string, string][] => {
    const path = join(environment, name);
    const stats = lstatSync(join(from, path));
    if (!stats.isFile() || stats.size > LARGEST_SCRIPT_BYTES) return [];
    const text = readFileSync(join(from, path), 'utf8');
    return text.includes(from) && !text.includes('\0') ? [[path, withMovedPaths(text, from, to)]] : [];
  });
}
