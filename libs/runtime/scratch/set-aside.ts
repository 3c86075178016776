import { appendFileSync, existsSync, lstatSync, readFileSync, renameSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

/** Ends the name of a file that waits beside its own path. */
export const SET_ASIDE_SUFFIX = '.verigraph-old';
const LIST = 'set-aside.txt';

export function setAsidePath(path: string): string {
  return join(dirname(path), `.${basename(path)}${SET_ASIDE_SUFFIX}`);
}

/** Moves a file out of a command's way. If it still waits when the run folder is cleaned up, it is put back. */
export function setAside(path: string, runFolder: string): void {
  appendFileSync(join(runFolder, LIST), `${path}\0`);
  renameSync(path, setAsidePath(path));
}

/** Does nothing for a file that is not set aside. */
export function putBack(path: string): void {
  if (lstatSync(setAsidePath(path), { throwIfNoEntry: false })) renameSync(setAsidePath(path), path);
}

/** For a run that was interrupted or killed. */
export function putAllBack(runFolder: string): void {
  const list = join(runFolder, LIST);
  if (existsSync(list)) readFileSync(list, 'utf8').split('\0').filter(Boolean).forEach(putBack);
}
