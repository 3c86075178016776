import { closeSync, openSync, readSync, readdirSync, realpathSync } from 'node:fs';
import { join, sep } from 'node:path';
import { errorCodeOf } from '../../core/error.ts';

/** `opaque` is code that cannot be read here, and `other` is no code at all. */
export type Entry = { path: string } & ({ kind: 'script' | 'shell' | 'other' } | { kind: 'opaque'; reason: string });

const SCRIPT = /\.(?:[cm]?[jt]s|[jt]sx)$/i;
const SHELL = /\.(?:sh|bash)$/i;
const COMPILED = /\.(?:node|wasm|exe|dll|so|dylib|jsc|pyc|jar|class)$/i;
const OTHER_LANGUAGE =
  /\.(?:vue|svelte|astro|coffee|py|rb|php|pl|lua|go|rs|c|cc|cpp|java|swift|ps1|bat|cmd|vbs|zsh|fish)$/i;
const ARCHIVE = /\.(?:tgz|tar|tar\.gz|zip|asar|[cm]?js\.(?:gz|br))$/i;
/** Only at the top of a package. A `node_modules` further down is one that its build put there, and ships with it. */
const NOT_ENTERED = 'node_modules';

/** Everything in a package, sorted, whatever git ignores. `entryPoints` are run as code, whatever their names. */
export function packageEntries(root: string, entryPoints: ReadonlySet<string>, folder = ''): Entry[] {
  let listing;
  try {
    listing = readdirSync(join(root, folder), { withFileTypes: true });
  } catch (error) {
    return [{ path: folder || '.', kind: 'opaque', reason: `The folder cannot be read (${errorCodeOf(error)}).` }];
  }
  return listing
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry): Entry | Entry[] => {
      const path = folder + entry.name;
      if (path === NOT_ENTERED || entry.name === '.git') return { path, kind: 'other' };
      if (entry.isDirectory()) return packageEntries(root, entryPoints, `${path}/`);
      if (entry.isFile()) return classify(root, path, entryPoints.has(path));
      const mayBeCode = SCRIPT.test(path) || SHELL.test(path) || !entry.name.includes('.');
      if (!entry.isSymbolicLink() || !mayBeCode || !leadsOut(root, path)) return { path, kind: 'other' };
      return { path, kind: 'opaque', reason: 'This link leads out of the package.' };
    });
}

function classify(root: string, path: string, isEntryPoint: boolean): Entry {
  const compiled = { path, kind: 'opaque', reason: 'This is compiled code.' } as const;
  if (SCRIPT.test(path)) return { path, kind: 'script' };
  if (SHELL.test(path)) return { path, kind: 'shell' };
  if (COMPILED.test(path)) return compiled;
  if (OTHER_LANGUAGE.test(path) && !isEntryPoint)
    return { path, kind: 'opaque', reason: 'This is code in another language.' };
  if (ARCHIVE.test(path)) return { path, kind: 'opaque', reason: 'This is an archive, which may hold code.' };
  const start = firstLine(join(root, path));
  if (['\x7fELF', '\xcf\xfa\xed\xfe'].includes(start.slice(0, 4))) return compiled;
  if (!start.startsWith('#!'))
    return { path, kind: isEntryPoint && !/\.(?:json|css|scss)$/i.test(path) ? 'script' : 'other' };
  if (/\b(?:node|bun|deno|tsx)\b/.test(start)) return { path, kind: 'script' };
  if (/\b(?:ba|da|z)?sh\b/.test(start)) return { path, kind: 'shell' };
  return { path, kind: 'opaque', reason: `This is a program in another language (${start.trim()}).` };
}

function firstLine(path: string): string {
  const bytes = Buffer.alloc(100);
  try {
    const descriptor = openSync(path, 'r');
    const size = readSync(descriptor, bytes);
    closeSync(descriptor);
    return bytes.toString('latin1', 0, size).split('\n')[0] ?? '';
  } catch {
    return '';
  }
}

export function leadsOut(root: string, path: string): boolean {
  try {
    return !realpathSync(join(root, path)).startsWith(realpathSync(root) + sep);
  } catch {
    // Where a broken link leads on another machine is unknown.
    return true;
  }
}
