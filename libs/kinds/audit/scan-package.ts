import { join, posix } from 'node:path';
import { Lines } from '../../repo/code/lines.ts';
import { MEGABYTE, readText } from '../../repo/files/read.ts';
import { isForTests, roleOfPath } from '../../repo/tests/path-roles.ts';
import { bundledPackages, manifestIn } from './bundled-packages.ts';
import { encodedLines } from './encoded-lines.ts';
import { LONGEST_SNIPPET, causeOf, hitOf, unscanned, type Hit } from './hit.ts';
import { installScripts } from './install-scripts.ts';
import { MANIFEST, type Manifest } from './manifest.ts';
import { leadsOut, packageEntries, type Entry } from './package-entries.ts';
import type { Role, Sighting } from './rules.ts';
import { scanScript } from './scan-script.ts';
import { scanShell } from './scan-shell.ts';

export interface PackageScan {
  hits: Hit[];
  /** `skipped` counts every other entry, and each `node_modules` or `.git` once. */
  scanned: { files: number; lines: number; skipped: number };
}

const LARGEST_FILE = 2 * MEGABYTE;

/** `begin` is told of each file before it is parsed, and may throw to have it reported as not scanned. */
export function scanPackage(root: string, manifest: Manifest, begin: (file: string) => void): PackageScan {
  const { folders, gaps } = bundledPackages(root, manifest);
  const scans = [scanFolder(root, manifest, begin), ...folders.map((folder) => scanBundled(root, folder, begin))];
  const total = (key: keyof PackageScan['scanned']): number =>
    scans.reduce((sum, { scanned }) => sum + scanned[key], 0);
  const scanned = { files: total('files'), lines: total('lines'), skipped: total('skipped') };
  const nothing = scanned.files === 0 ? [unscanned(MANIFEST, 'No source file was scanned.')] : [];
  return { hits: [...scans.flatMap(({ hits }) => hits), ...gaps, ...nothing], scanned };
}

function scanBundled(root: string, folder: string, begin: (file: string) => void): PackageScan {
  const manifest = leadsOut(root, folder) ? undefined : manifestIn(root, folder);
  if (!manifest) {
    const reason = 'This bundled dependency is a link out of the package, or has no readable package.json.';
    return { hits: [unscanned(folder, reason)], scanned: { files: 0, lines: 0, skipped: 1 } };
  }
  const { hits, scanned } = scanFolder(join(root, folder), manifest, (file) => begin(`${folder}/${file}`));
  return { hits: hits.map((hit) => ({ ...hit, file: `${folder}/${hit.file}` })), scanned };
}

/** One package, without its own `node_modules`. */
function scanFolder(root: string, manifest: Manifest, begin: (file: string) => void): PackageScan {
  const install = installScripts(manifest, begin);
  const entryPoints = new Set([manifest.main, ...manifest.bins, ...install.runByNode]);
  const entries = packageEntries(root, entryPoints);
  const roleOf = (path: string, text: string): Role => {
    const stem = path.slice(0, path.length - posix.extname(path).length);
    if (isForTests(roleOfPath(path))) return 'test';
    if (/(?:^|\/)(?:pre|post|un)?install$/.test(stem) || install.named.has(path) || install.named.has(stem))
      return 'install';
    return manifest.bins.has(path) || text.startsWith('#!') ? 'cli' : 'lib';
  };

  const scans = entries.map((entry) => scanEntry(root, entry, roleOf, begin));
  const lineCounts = scans.flatMap(({ lines }) => lines ?? []);
  const hits = [...install.hits, ...scans.flatMap((scan) => scan.hits)];
  if (entries.some(({ path }) => path === 'binding.gyp')) {
    const place = { snippet: 'npm builds this with node-gyp on installation.', file: 'binding.gyp', line: 1 };
    hits.push(hitOf({ rule: 'install-script', pattern: 'node-gyp rebuild' }, { ...place, role: 'install' }));
  }
  for (const path of entryPoints) {
    if (/^(?:node_modules\/\.|\.\.\/)|(?:^|\/)\.git\//.test(path))
      hits.push(unscanned(path, 'This entry point is in a folder that is not read.'));
  }
  const lines = lineCounts.reduce((sum, count) => sum + count, 0);
  return { hits, scanned: { files: lineCounts.length, lines, skipped: entries.length - lineCounts.length } };
}

/** `lines` is present when the file was scanned whole. */
function scanEntry(
  root: string,
  entry: Entry,
  roleOf: (path: string, text: string) => Role,
  begin: (file: string) => void,
): { hits: Hit[]; lines?: number } {
  const { path: file } = entry;
  if (entry.kind === 'other') return { hits: [] };
  if (entry.kind === 'opaque') return { hits: [unscanned(file, entry.reason)] };
  let encoded: Hit[] = [];
  try {
    const text = readText(join(root, file), { name: file, maxBytes: LARGEST_FILE });
    const lines = new Lines(text);
    const role = roleOf(file, text);
    const place = (seen: Sighting): Hit => {
      const line = lines.lineOf(seen.offset);
      return hitOf(seen, { snippet: snippetAt(lines.textOf(line), text, seen.offset), file, line, role });
    };
    encoded = encodedLines(text).map(place);
    begin(file);
    const sightings = entry.kind === 'shell' ? scanShell(text, file).sightings : scanScript(text, file);
    const hits = [...encoded, ...sightings.sort((a, b) => a.offset - b.offset).map(place)];
    return { hits, lines: lines.lineOf(text.length - 1) };
  } catch (error) {
    const { reason, line } = causeOf(error);
    return { hits: [...encoded, unscanned(file, reason, line)] };
  }
}

/** The line; or, where that is long, as in minified code, the part that starts at the sighting. */
function snippetAt(line: string, text: string, offset: number): string {
  return line.length <= LONGEST_SNIPPET ? line : (text.slice(offset, offset + LONGEST_SNIPPET).split('\n')[0] ?? '');
}
