// Which files a target reads and writes, as far as that can be told without Nx.
import { posix } from 'node:path';
import { groupBy, memoised } from '../../core/collections.ts';
import { entriesAt, stringsAt, valueAt } from '../../core/mapping.ts';
import type { Workspace } from '../../core/workspace.ts';
import { matcher } from '../../repo/files/matcher.ts';
import { pathMatcher, splitNegations } from '../../repo/files/patterns.ts';
import { readIfValid, readJsonIfValid } from '../../repo/packages/read-manifest.ts';
import { hostProjects, type HostProject, type HostTarget } from '../../repo/projects/host-targets.ts';
import { isForTests, roleOfPath } from '../../repo/tests/path-roles.ts';

const RUNS_TESTS = /test|spec|e2e|check|verify/i;
const BUILD_SETTINGS = /^(?:package|project|tsconfig.*)\.json$|^(?:vite|tsup|tsdown|rollup|webpack|esbuild)\.config\./;
const DEPENDENCY_FIELDS = ['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies'];

const filesByFolder = new WeakMap<Workspace, Map<string, string[]>>();

/** The files of the target's project and of the projects that it uses, without those that no build reads. */
export function sourcesOf(workspace: Workspace, target: HostTarget, knownFolders: readonly string[] = []): string[] {
  const { folder } = target.project;
  const runsTests = RUNS_TESTS.test(target.name);
  const wholeProject = posix.join(folder, '**/*');
  const { include, exclude } = splitNegations(target.inputs ?? [wholeProject]);
  const named = include.filter((pattern) => pattern !== wholeProject);
  const own = include.includes(wholeProject) ? likelySources(workspace, folder, runsTests) : [];
  const others = [...new Set([...usedFolders(workspace, target), ...knownFolders])].filter((it) => it !== folder);
  const isExcluded = matcher(exclude);
  const sources = [
    ...own.filter((path) => !isExcluded(path)),
    ...workspace.match(named, exclude),
    ...others.flatMap((other) => likelySources(workspace, other, false)),
  ];
  return [...new Set(sources)].sort();
}

/** The target's outputs that exist. A package's entry points count too, since a build script seldom declares them. */
export function builtFiles(workspace: Workspace, target: HostTarget, outputs: readonly string[]): string[] {
  const { folder, manifest } = target.project;
  const entryPoints = ['main', 'module', 'bin', 'exports']
    .flatMap((field) => stringsWithin(valueAt(manifest, field)))
    .map((path) => posix.join(folder, path));
  const listed = new Set(workspace.files);
  // An incremental TypeScript build with nothing to emit writes only its own state.
  const undeclared = target.name === 'build' ? [...entryPoints, posix.join(folder, '*.tsbuildinfo')] : [];
  // Nx takes `public` for an output by default, but a site keeps its own assets there.
  const isAsset = pathMatcher([posix.join(folder, 'public')]);
  return [
    ...workspace.matchOnDisk(outputs).filter((path) => !(listed.has(path) && isAsset(path))),
    ...workspace.matchOnDisk(undeclared).filter((path) => !listed.has(path)),
  ];
}

function stringsWithin(value: unknown): string[] {
  return typeof value === 'string' ? [value] : entriesAt(value).flatMap(([, inner]) => stringsWithin(inner));
}

function likelySources(workspace: Workspace, folder: string, withTests: boolean): string[] {
  const files = memoised(filesByFolder, workspace, () => {
    const folders = new Set(hostProjects(workspace).map((project) => project.folder));
    return groupBy(workspace.files, (path) => {
      let parent = posix.dirname(path);
      while (parent !== '.' && !folders.has(parent)) parent = posix.dirname(parent);
      return parent;
    });
  });
  return (files.get(folder) ?? []).filter((path) => {
    const inProject = folder === '.' ? path : path.slice(folder.length + 1);
    const role = roleOfPath(inProject);
    if (isForTests(role)) return withTests;
    if (role === 'document' || inProject.startsWith('.') || /\.(?:log|tsbuildinfo)$/.test(path)) return false;
    // The root of a repository also holds reports, notes and the settings of other tools.
    return folder !== '.' || role === 'source' || inProject.startsWith('src/') || BUILD_SETTINGS.test(inProject);
  });
}

/** The folders of the projects that the target's project uses, directly or not. */
function usedFolders(workspace: Workspace, { project, dependsOn }: HostTarget): string[] {
  const projects = hostProjects(workspace);
  const before = projects.filter(({ name }) => dependsOn.some((it) => it === name || it.startsWith(`${name}:`)));
  const used = new Set([project, ...before]);
  // This loop also visits the projects that it adds.
  for (const user of used) for (const other of projectsUsedBy(workspace, user)) used.add(other);
  return [...used].map(({ folder }) => folder);
}

const usedProjects = new WeakMap<HostProject, HostProject[]>();

function projectsUsedBy(workspace: Workspace, project: HostProject): HostProject[] {
  return memoised(usedProjects, project, () => {
    const packages = DEPENDENCY_FIELDS.flatMap((field) => entriesAt(project.manifest, field)).map(([name]) => name);
    const implicit = project.settings.flatMap((it) => stringsAt(it, 'implicitDependencies'));
    const imported = importedAliasPaths(workspace, project);
    return hostProjects(workspace).filter(
      ({ name, folder, manifest }) =>
        implicit.includes(name) ||
        stringsAt(manifest, 'name').some((it) => packages.includes(it)) ||
        imported.some((path) => `${path}/`.startsWith(`${folder}/`)),
    );
  });
}

/** Where the `paths` aliases of the root's tsconfig lead, for those that the project's sources mention. */
function importedAliasPaths(workspace: Workspace, { folder }: HostProject): string[] {
  const aliases = ['tsconfig.base.json', 'tsconfig.json'].flatMap((file) =>
    entriesAt(readJsonIfValid(workspace, file), 'compilerOptions', 'paths'),
  );
  if (aliases.length === 0) return [];
  const texts = likelySources(workspace, folder, false).map((path) => readIfValid(workspace, path, String) ?? '');
  return aliases
    .map(([alias, paths]) => ({ start: alias.replace(/\*.*/, ''), paths }))
    .filter(({ start }) => texts.some((text) => text.includes(`'${start}`) || text.includes(`"${start}`)))
    .flatMap(({ paths }) => stringsAt(paths).map((path) => posix.normalize(path)));
}
