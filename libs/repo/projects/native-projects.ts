import { posix } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { entriesAt, stringsAt, valueAt } from '../../core/mapping.ts';
import type { Workspace } from '../../core/workspace.ts';
import { matcher } from '../files/matcher.ts';
import { normalPattern, withContents } from '../files/patterns.ts';
import { readIfValid } from '../packages/read-manifest.ts';
import { foldersWith, type Project } from './project.ts';

const NOT_OWN_CODE = /(?:^|\/)(?:testdata|vendor|node_modules|_*fixtures_*)(?:\/|$)/;

/** The modules that go.work uses, or every module when there is no go.work. */
export function goProjects(workspace: Workspace): Project[] {
  const modules = foldersWith(workspace.files, 'go.mod');
  const work = modules.length > 0 ? readIfValid(workspace, 'go.work', String) : undefined;
  const used = work === undefined ? undefined : goDirective(work, 'use').map(normalPattern);
  return modules
    .filter((folder) => (used ? used.includes(folder) : !NOT_OWN_CODE.test(folder)))
    .map((folder) => {
      const text = readIfValid(workspace, posix.join(folder, 'go.mod'), String) ?? '';
      const [packageName] = goDirective(text, 'module');
      const name = posix.basename(folder === '.' ? (packageName ?? workspace.root).replace(/\/v\d+$/, '') : folder);
      const dependencies = goDirective(text, 'require');
      return { name, folder, ecosystem: 'go', packageName, commands: {}, dependencies, devDependencies: [] };
    });
}

/** The first word of each use of a directive, on its own line or in a bracketed block. */
function goDirective(text: string, directive: string): string[] {
  const uses = text.replace(/\/\/.*/g, '').matchAll(new RegExp(`^[ \\t]*${directive}\\b *(?:\\(([^)]*)|(.*))`, 'gm'));
  return [...uses]
    .flatMap(([, block, line]) => (block ?? line ?? '').split('\n'))
    .flatMap((line) => /"([^"]*)"|(\S+)/.exec(line)?.slice(1).join('') ?? []);
}

/** The crates of every Cargo workspace, and a crate at the root. */
export function rustProjects(workspace: Workspace): Project[] {
  const manifests = new Map(
    foldersWith(workspace.files, 'Cargo.toml')
      .filter((folder) => !NOT_OWN_CODE.test(folder))
      .map((folder) => [folder, readIfValid(workspace, posix.join(folder, 'Cargo.toml'), (text) => parseToml(text))]),
  );
  const members = new Set(['.']);
  for (const [root, manifest] of manifests) {
    if (!manifest?.workspace) continue;
    const listed = (key: string): string[] =>
      stringsAt(manifest, 'workspace', key).map((pattern) => normalPattern(posix.join(root, pattern)));
    const isMember = matcher(listed('members'), withContents(listed('exclude')));
    for (const folder of manifests.keys()) if (folder === root || isMember(folder)) members.add(folder);
  }
  // Cargo also counts the crates that a member depends on by path. This loop visits what it adds.
  for (const folder of members) {
    const manifest = manifests.get(folder);
    const dependencies = [...entriesAt(manifest, 'dependencies'), ...entriesAt(manifest, 'workspace', 'dependencies')];
    for (const path of dependencies.flatMap(([, dependency]) => stringsAt(dependency, 'path')))
      if (manifest) members.add(normalPattern(posix.join(folder, path)));
  }
  return [...members].flatMap((folder) => crateOf(workspace, folder, manifests.get(folder)) ?? []);
}

function crateOf(workspace: Workspace, folder: string, manifest: unknown): Project | undefined {
  const [name] = stringsAt(manifest, 'package', 'name');
  if (name === undefined) return undefined;
  const cratesIn = (table: string): string[] =>
    entriesAt(manifest, table).map(([key, dependency]) => stringsAt(dependency, 'package')[0] ?? key);
  const declared = entriesAt(manifest, 'bin').map(([, bin]) => bin);
  const binaries = declared.length === 0 && workspace.isFile(posix.join(folder, 'src/main.rs')) ? [{ name }] : declared;
  const commands = binaries.map((bin): [string, string] => [
    String(valueAt(bin, 'name')),
    posix.join(folder, stringsAt(bin, 'path')[0] ?? 'src/main.rs'),
  ]);
  return {
    name,
    folder,
    ecosystem: 'rust',
    packageName: name,
    commands: Object.fromEntries(commands),
    dependencies: ['dependencies', 'build-dependencies'].flatMap(cratesIn),
    devDependencies: cratesIn('dev-dependencies'),
  };
}
