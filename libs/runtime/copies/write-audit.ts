import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

/** A stamp for everything in a folder but its subfolders themselves, by path. */
export type Snapshot = ReadonlyMap<string, string>;

export interface Change {
  path: string;
  /** What is there now. `other` is a link, a pipe or the like. */
  now: 'file' | 'other' | 'absent';
}

/** Follows no link, and leaves out `node_modules`, where runners keep their caches. */
export function snapshot(root: string): Snapshot {
  const stamps = new Map<string, string>();
  const visit = (folder: string): void => {
    for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
      const path = folder + entry.name;
      if (entry.name === 'node_modules') continue;
      if (entry.isDirectory()) {
        visit(`${path}/`);
        continue;
      }
      // The change time gives away an edit that kept the size and put the modification time back.
      const { size, mtimeMs, ctimeMs } = lstatSync(join(root, path));
      stamps.set(path, `${entry.isFile() ? 'file' : 'other'} ${size} ${mtimeMs} ${ctimeMs}`);
    }
  };
  visit('');
  return stamps;
}

export function changesBetween(before: Snapshot, after: Snapshot): Change[] {
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((path) => before.get(path) !== after.get(path))
    .sort()
    .map((path) => ({ path, now: (after.get(path)?.split(' ')[0] ?? 'absent') as Change['now'] }));
}
