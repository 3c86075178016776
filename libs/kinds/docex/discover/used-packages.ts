import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { entriesAt, stringsAt, valueAt } from '../../../core/mapping.ts';
import type { Workspace } from '../../../core/workspace.ts';
import { isWithin, leavesRoot } from '../../../repo/files/paths.ts';
import { pathMatcher, splitNegations, withContents } from '../../../repo/files/patterns.ts';
import { readJsonIfValid } from '../../../repo/packages/read-manifest.ts';
import { projectOf, projectsOf } from '../../../repo/projects/projects.ts';
import { installationIn } from '../folder/installed-packages.ts';
import { dependenciesOf } from '../folder/named-packages.ts';
import { perWorkspace } from '../folder/per-workspace.ts';
import type { Needs } from '../settings.ts';
import { compilerSettingsFor, type CompilerSettings } from './compiler-settings.ts';
import { aliasTargets, filesMeantBy, importsIn, packageNameOf } from './imports.ts';
import { readableTextOf } from './select-documents.ts';

/** A part of the repository that a document's examples import or call. Paths are from the repository's root. */
export interface UsedPackage {
  folder: string;
  /** The names by which it is imported. There are none for a folder that only tsconfig's `paths` leads to. */
  names: string[];
  /** Its commands, each with its file. */
  commands: Record<string, string>;
  /** These two select its files from those that git lists. */
  globs: string[];
  exclude: string[];
  /** Absent when it is used from its source. */
  build?: {
    target?: string;
    /** The target is known to exist, so its outputs are hashed as a dependency's. */
    isDeclared: boolean;
    /** The built files and folders that its manifest names. */
    paths: string[];
  };
  compiler?: CompilerSettings;
}

interface Usage {
  imports: readonly string[];
  programs: readonly string[];
  compiler?: CompilerSettings;
  needs: Needs;
}

const BUILD_FOLDER = /^(?:dist|build|out)\//;
const SOURCE_FILE = /\.(?:[cm]?[jt]s|[jt]sx)$/;
/** No example reads these, so a change to one of them must not affect a document. */
const NEVER_READ = [
  '*.{md,mdx}',
  'docs/**/*.{md,mdx}',
  '**/*.{test,spec,test-d,bench}.{js,jsx,ts,tsx,mjs,cjs,mts}',
  '**/__tests__/**',
];
const NOT_IN_A_ROOT_PACKAGE = ['.*', 'docs', 'test', 'tests', '*.lock', '*-lock.*', 'verigraph.json', 'nx.json'];

/** The packages that the examples use, and the repository's other packages that those need in turn. */
export function usedPackages(workspace: Workspace, { imports, programs, compiler, needs }: Usage): UsedPackage[] {
  const folders = packageFolders(workspace);
  const used = new Map<string, UsedPackage>();
  const isRootDeclared =
    pathMatcher(needs.inputs)('package.json') ||
    (needs.dependsOn.length > 0 && [...(installationIn(workspace, '.')?.linked.values() ?? [])].includes('.'));

  function usePackage(folder: string | undefined): void {
    // The root holds everything. An author who declared its manifest has also chosen which files belong to it.
    if (folder === undefined || used.get(folder)?.names.length || (folder === '.' && isRootDeclared)) return;
    const found = packageIn(workspace, folder);
    used.set(folder, found);
    for (const name of dependenciesOf(manifestIn(workspace, folder))) usePackage(folders.get(name));
    if (!found.build) followImports(found);
  }

  function followImports({ folder, globs, exclude, compiler: own }: UsedPackage): void {
    const paths = { ...compiler?.paths, ...own?.paths };
    if (Object.keys(paths).length === 0 && [...folders.values()].every((other) => other === folder)) return;
    for (const specifier of importsOfFiles(workspace, globs, exclude)) useImport(specifier, paths);
  }

  function useImport(specifier: string, paths: CompilerSettings['paths']): void {
    if (isBuiltin(specifier)) return;
    const file = aliasTargets(paths, specifier)
      .flatMap(filesMeantBy)
      .find((path) => workspace.isFile(path));
    const packageFolder = folders.get(packageNameOf(specifier));
    if (file === undefined || file.includes('node_modules/') || file.endsWith('.d.ts'))
      return usePackage(packageFolder);
    const project = projectOf(workspace, file)?.folder ?? '.';
    const folder = project === '.' ? topFolderOf(file) : project;
    if (packageFolder === folder && !listed(workspace).has(file)) return usePackage(folder);
    if (used.has(folder)) return;
    const source = { folder, names: [], commands: {}, ...filesOf(workspace, folder), ...compilerOf(workspace, folder) };
    used.set(folder, source);
    followImports(source);
  }

  const declared = splitNegations(needs.inputs);
  const declaredImports = importsOfFiles(workspace, withContents(declared.include), withContents(declared.exclude));
  for (const specifier of [...imports, ...declaredImports]) useImport(specifier, compiler?.paths ?? {});
  for (const [name, folder] of folders) {
    // `npx @shop/cli` names the package, and not its command.
    const commands = [name, ...Object.keys(commandsIn(workspace, folder))];
    if (commands.length > 1 && commands.some((command) => programs.includes(command))) usePackage(folder);
  }
  return [...used.values()];
}

/** The folder of each of the repository's packages, by name: the root's, the workspaces', and the linked ones. */
const packageFolders = perWorkspace((workspace: Workspace): Map<string, string> => {
  const projects = projectsOf(workspace).filter(({ ecosystem }) => ecosystem === 'javascript');
  const root = manifestIn(workspace, '.');
  // A monorepo's private root often has the name of the product, without being the package that people import.
  const isRootPackage = entryPoints(root).length > 0 || workspace.isFile('index.js');
  return new Map([
    ...(isRootPackage ? stringsAt(root, 'name') : []).map((name) => [name, '.'] as const),
    ...(installationIn(workspace, '.')?.linked ?? []),
    ...projects.flatMap(({ packageName, folder }) => (packageName ? [[packageName, folder] as const] : [])),
  ]);
});

const packageIn = perWorkspace((workspace: Workspace, folder: string): UsedPackage => {
  const manifest = manifestIn(workspace, folder);
  const shipped = stringsAt(manifest, 'files').filter((pattern) => !pattern.startsWith('!') && !leavesRoot(pattern));
  const isNarrowed = folder === '.' && shipped.length > 0;
  const own = isNarrowed ? ['package.json', ...shipped, ...entryPoints(manifest).map(topFolderOf)] : [folder];
  const build = buildOf(workspace, folder, shipped);
  return {
    folder,
    names: [...packageFolders(workspace)].flatMap(([name, where]) => (where === folder ? name : [])),
    commands: commandsIn(workspace, folder),
    ...filesOf(workspace, folder, own),
    ...(build ? { build } : compilerOf(workspace, folder)),
  };
});

/** A package needs a build when its manifest points at files that git does not list, or into a folder like `dist`. */
function buildOf(workspace: Workspace, folder: string, shipped: readonly string[]): UsedPackage['build'] {
  const manifest = manifestIn(workspace, folder);
  const project = projectsOf(workspace).find((each) => each.folder === folder);
  const hasBuild = Boolean(project?.buildTarget ?? valueAt(manifest, 'scripts', 'build'));
  const isSource = (entry: string): boolean => {
    const path = posix.join(folder, entry);
    if (hasBuild && BUILD_FOLDER.test(entry)) return false;
    if (entry.includes('*')) return workspace.match([path.replace(/[^/]*\*.*/, '**')]).length > 0;
    const meant = filesMeantBy(path).filter((file) => !hasBuild || file === path || !/\.[cm]?tsx?$/.test(file));
    return meant.some((file) => listed(workspace).has(file));
  };
  const paths = entryPoints(manifest)
    .filter((entry) => !isSource(entry))
    .map(topFolderOf);
  // A command is often a committed script that loads the build, which then shows only among the shipped folders.
  if (hasBuild && valueAt(manifest, 'bin')) {
    const folders = (shipped.length > 0 ? shipped : ['dist']).map((path) => topFolderOf(posix.normalize(path)));
    paths.push(...folders.filter((name) => !isSource(`${name}/*`) && !workspace.isFile(posix.join(folder, name))));
  }
  if (paths.length === 0) return undefined;
  // An Nx plugin may infer a project's build, which cannot be seen from here.
  const builder = project?.name ?? (hasBuild ? stringsAt(manifest, 'name')[0] : undefined);
  return {
    ...(builder && { target: `${builder}:build` }),
    isDeclared: project?.buildTarget !== undefined,
    paths: [...new Set(paths)].map((path) => posix.join(folder, path)),
  };
}

function topFolderOf(path: string): string {
  return path.split('/')[0] ?? path;
}

function filesOf(workspace: Workspace, folder: string, own = [folder]): Pick<UsedPackage, 'globs' | 'exclude'> {
  const inner = projectsOf(workspace)
    .filter((project) => project.ecosystem === 'javascript' && project.folder !== folder)
    .map((project) => project.folder)
    .filter((other) => folder === '.' || isWithin(folder, other));
  const paths = [...new Set(own.map((path) => posix.normalize(path.replace(/^\//, ''))))];
  // Exclusions apply to every package of a document, so a folder that holds other projects lists its own parts.
  const parts = (path: string): string[] => {
    if (inner.includes(path)) return [];
    if (path !== '.' && !inner.some((other) => isWithin(path, other))) return [path];
    const depth = path === '.' ? 0 : path.split('/').length;
    const inside = workspace.files.filter((file) => path === '.' || isWithin(path, file));
    const children = new Set(inside.map((file) => file.split('/', depth + 1).join('/')));
    const isLeftOut = pathMatcher(NOT_IN_A_ROOT_PACKAGE);
    return [...children].filter((child) => !isLeftOut(child)).flatMap(parts);
  };
  const globs = paths.flatMap(parts).flatMap((path) => (workspace.isFile(path) ? [path] : withContents([path])));
  return { globs, exclude: NEVER_READ.map((pattern) => posix.join(folder, pattern)) };
}

function compilerOf(workspace: Workspace, folder: string): Pick<UsedPackage, 'compiler'> {
  const compiler = compilerSettingsFor(workspace, folder);
  return compiler ? { compiler } : {};
}

/** The code files that a manifest offers to Node, from the package's folder. */
function entryPoints(manifest: unknown): string[] {
  const leaves = (value: unknown): string[] =>
    typeof value === 'string'
      ? [value]
      : entriesAt(value).flatMap(([key, inner]) => (key === 'types' ? [] : leaves(inner)));
  const entries = [valueAt(manifest, 'exports') ?? valueAt(manifest, 'main'), valueAt(manifest, 'bin')].flatMap(leaves);
  return entries
    .map((entry) => posix.normalize(entry))
    .filter((entry) => entry !== 'package.json' && !leavesRoot(entry));
}

function commandsIn(workspace: Workspace, folder: string): Record<string, string> {
  const manifest = manifestIn(workspace, folder);
  const bin = valueAt(manifest, 'bin');
  const entries = typeof bin === 'string' ? [[String(valueAt(manifest, 'name')), bin] as const] : entriesAt(bin);
  const commands = entries.map(([name, file]) => [posix.basename(name), posix.join(folder, String(file))] as const);
  return Object.fromEntries(commands.filter(([name, file]) => /^\w/.test(name) && !leavesRoot(file)));
}

const manifestIn = perWorkspace((workspace: Workspace, folder: string): unknown =>
  readJsonIfValid(workspace, posix.join(folder, 'package.json')),
);

const listed = perWorkspace((workspace: Workspace): Set<string> => new Set(workspace.files));

const importsOfFiles = perWorkspace((workspace: Workspace, globs: string[], exclude: string[]): string[] => {
  // A package's tool configuration imports things that its code never loads.
  const sources = workspace
    .match(globs, exclude)
    .filter((file) => SOURCE_FILE.test(file) && !/\.config\.\w+$/.test(file));
  return [...new Set(sources.flatMap((file) => importsIn(readableTextOf(workspace, file))))];
});
