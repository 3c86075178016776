import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

/** A stamp for everything in a folder, by path. A stamp starts with the entry's type. */
export type Snapshot = ReadonlyMap<string, string>;

export interface Change {
  path: string;
  /** What was there, and what is there now. `other` is a link, a pipe or the like. */
  was: EntryType;
  now: EntryType;
}

type EntryType = 'file' | 'folder' | 'other' | 'absent';

/** Follows no link, and leaves out `node_modules`, where runners keep their caches. */
export function snapshot(root: string): Snapshot {
  const stamps = new Map<string, string>();
  const visit = (folder: string): void => {
    for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
      const path = folder + entry.name;
      // New objects change nothing in a repository until a branch or the index names them.
      if (entry.name === 'node_modules' || `/${path}`.endsWith('/.git/objects')) continue;
      if (entry.isDirectory()) {
        stamps.set(path, 'folder');
        visit(`${path}/`);
        continue;
      }
      // The change time reveals an edit that kept the size and put the modification time back.
      const { size, mtimeMs, ctimeMs } = lstatSync(join(root, path));
      stamps.set(path, `${entry.isFile() ? 'file' : 'other'} ${size} ${mtimeMs} ${ctimeMs}`);
    }
  };
  visit('');
  return stamps;
}

/** Sorted, so that a folder comes before what it holds. */
export function changesBetween(before: Snapshot, after: Snapshot): Change[] {
  const typeOf = (stamp = 'absent'): EntryType => stamp.split(' ')[0] as EntryType;
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((path) => before.get(path) !== after.get(path))
    .sort()
    .map((path) => ({ path, was: typeOf(before.get(path)), now: typeOf(after.get(path)) }));
}
