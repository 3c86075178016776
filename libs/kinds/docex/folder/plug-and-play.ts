import { unzipSync } from 'fflate';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, posix } from 'node:path';
import { VerigraphError, briefCauseOf } from '../../../core/error.ts';
import { entriesAt, valueAt } from '../../../core/mapping.ts';
import type { Workspace } from '../../../core/workspace.ts';
import { realPath } from '../../../repo/files/disk.ts';
import { isWithin, leavesRoot } from '../../../repo/files/paths.ts';
import { MEGABYTE } from '../../../repo/files/read.ts';
import { unescaped } from '../results/strings.ts';
import { foldersAbove, link, linkCommand, type PackageLinks } from './link-packages.ts';
import { isPackageName } from './named-packages.ts';
import { perWorkspace } from './per-workspace.ts';

/** A reference is a version, or another package's name and version when the dependency is an alias. */
interface YarnPackage {
  packageLocation: string;
  packageDependencies: [name: string, reference: string | [string, string] | null][];
  linkType: 'HARD' | 'SOFT';
}

const LARGEST_MAP = 200 * MEGABYTE;

/**
 * Yarn Plug'n'Play keeps packages in zip files, with a map of them in `.pnp.cjs`. That map works only at the
 * repository's own path, so this unpacks the packages that the examples use into ordinary `node_modules` folders.
 */
export function unpackYarnPackages(workspace: Workspace, { file, scratch, used, placeOf, named }: PackageLinks): void {
  const packages = yarnPackages(workspace);
  const dependenciesOf = ({ packageDependencies }: YarnPackage): [string, YarnPackage][] =>
    packageDependencies.flatMap(([name, reference]) => {
      const found = packages.get(Array.isArray(reference) ? reference.join(' ') : `${name} ${reference}`);
      return found && isPackageName(name) ? [[name, found]] : [];
    });
  const unpacked = new Map<YarnPackage, string>();
  const place = (name: string, each: YarnPackage): string => {
    if (each.linkType === 'SOFT') return placeOf(locationOf(each));
    if (unpacked.has(each)) return unpacked.get(each) as string;
    const modules = join(scratch, 'yarn', String(unpacked.size), 'node_modules');
    unpacked.set(each, join(modules, name));
    unpack(workspace, locationOf(each), join(modules, name));
    for (const [other, dependency] of dependenciesOf(each)) link(place(other, dependency), join(modules, other));
    return join(modules, name);
  };

  const top = join(scratch, 'node_modules');
  for (const folder of new Set([...foldersAbove(file), ...used.map((each) => each.folder)])) {
    const own = [...packages.values()].find(
      (each) => each.linkType === 'SOFT' && posix.join(each.packageLocation, '.') === folder,
    );
    for (const [name, dependency] of own ? dependenciesOf(own) : []) {
      if (dependency.linkType === 'SOFT') continue;
      const commands = commandsOf(workspace, locationOf(dependency), name).filter(([command]) =>
        named.mentions(command),
      );
      if (commands.length === 0 && !named.includes(name, () => true)) continue;
      const at = place(name, dependency);
      link(at, join(top, name));
      if (folder !== '.' && used.some((each) => each.folder === folder))
        link(at, join(placeOf(folder), 'node_modules', name));
      for (const [command, path] of commands) linkCommand(join(at, path), join(top, '.bin', command));
    }
  }
}

/** By "name reference". The map is read as data, since running `.pnp.cjs` would run the repository's code unconfined. */
const yarnPackages = perWorkspace((workspace: Workspace): Map<string, YarnPackage> => {
  const file = workspace.isFile('.pnp.data.json') ? '.pnp.data.json' : '.pnp.cjs';
  const text = workspace.readText(file, LARGEST_MAP);
  try {
    const json = file === '.pnp.cjs' ? unescaped(/'(\{\\\n[^]*?\n\})'/.exec(text)?.[1] ?? '') : text;
    const { packageRegistryData } = JSON.parse(json) as { packageRegistryData: [string, [string, YarnPackage][]][] };
    return new Map(
      packageRegistryData.flatMap(([name, versions]) =>
        versions.map(([reference, each]) => [`${name} ${reference}`, each]),
      ),
    );
  } catch {
    throw new VerigraphError(`Yarn's map of packages in ${file} cannot be read.`, {
      advice: 'Run `yarn install` with Yarn 3 or later.',
    });
  }
});

/** `__virtual__/HASH/2/x` stands for `x`, two folders up. Yarn gives a package such a path for each set of peers. */
function locationOf({ packageLocation }: YarnPackage): string {
  const real = packageLocation.replace(/__virtual__\/[^/]+\/(\d{1,2})\//, (_, depth: string) =>
    '../'.repeat(Number(depth)),
  );
  return posix.join(real, '.');
}

function unpack(workspace: Workspace, location: string, destination: string): void {
  if (!location.includes('.zip/')) {
    // A package that Yarn had to build lies unpacked already. One for another platform is missing.
    const folder = unpluggedFolder(workspace, location);
    return folder ? cpSync(folder, destination, { recursive: true }) : undefined;
  }
  for (const [path, bytes] of zippedFiles(workspace, location, () => true)) {
    mkdirSync(dirname(join(destination, path)), { recursive: true });
    writeFileSync(join(destination, path), bytes, { mode: 0o755 });
  }
}

/** The map must not be able to hand the examples some other folder of this machine. */
function unpluggedFolder(workspace: Workspace, location: string): string | undefined {
  const folder = realPath(workspace.absolute(location));
  return folder && isWithin(join(realPath(workspace.root) ?? workspace.root, '.yarn'), folder) ? folder : undefined;
}

/** The wanted files of a package, by their paths inside it. */
function zippedFiles(
  workspace: Workspace,
  location: string,
  isWanted: (path: string) => boolean,
): [string, Uint8Array][] {
  const [, archive = '', folder = ''] = /^(.*\.zip)\/(node_modules\/.*)$/.exec(location) ?? [];
  const inside = (name: string): string => name.slice(folder.length + 1);
  const filter = ({ name }: { name: string }): boolean =>
    name.startsWith(`${folder}/`) && !name.endsWith('/') && !leavesRoot(inside(name)) && isWanted(inside(name));
  try {
    const files = unzipSync(readFileSync(workspace.absolute(archive)), { filter });
    return Object.entries(files).map(([name, bytes]) => [inside(name), bytes]);
  } catch (error) {
    throw new VerigraphError(`Yarn's archive ${basename(archive)} cannot be read (${briefCauseOf(error)}).`, {
      advice: 'Run `yarn install`.',
    });
  }
}

const commandsOf = perWorkspace((workspace: Workspace, location: string, name: string): [string, string][] => {
  const folder = unpluggedFolder(workspace, location);
  const bytes = location.includes('.zip/')
    ? zippedFiles(workspace, location, (path) => path === 'package.json')[0]?.[1]
    : folder && readFileSync(join(folder, 'package.json'));
  const bin = valueAt(bytes ? JSON.parse(Buffer.from(bytes).toString()) : undefined, 'bin');
  const entries = typeof bin === 'string' ? [[name, bin]] : entriesAt(bin);
  return entries.flatMap(([command = '', path]) =>
    leavesRoot(String(path)) ? [] : [[basename(command), String(path)]],
  );
});
