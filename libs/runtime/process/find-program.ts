import { delimiter, resolve } from 'node:path';
import which from 'which';

/** The absolute path of a program on `searchPath`. An empty entry is left out, since it would mean the current folder. */
export function findProgram(name: string, searchPath = ''): string | undefined {
  const path = searchPath.split(delimiter).filter(Boolean).join(delimiter);
  const found = path === '' ? null : which.sync(name, { path, nothrow: true });
  return found === null ? undefined : resolve(found);
}
