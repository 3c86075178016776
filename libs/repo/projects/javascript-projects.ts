import { posix } from 'node:path';
import ignore from 'ignore';
import { entriesAt, stringsAt, valueAt } from '../../core/mapping.ts';
import type { Workspace } from '../../core/workspace.ts';
import { matcher } from '../files/matcher.ts';
import { splitNegations } from '../files/patterns.ts';
import { readIfValid, readJsonIfValid } from '../packages/read-manifest.ts';
import { parseYaml } from '../settings/yaml.ts';
import { foldersWith, type Project } from './project.ts';

/** The folders that Nx takes for projects: those with a project.json, and the package manager's workspaces. */
export function javascriptProjects(workspace: Workspace): Project[] {
  const root = readJsonIfValid(workspace, 'package.json');
  const { include, exclude } = splitNegations(workspacePatterns(workspace, root));
  const inFolders = (patterns: string[]): string[] => patterns.map((pattern) => posix.join(pattern, 'package.json'));
  const isMember = matcher(inFolders(include), inFolders(exclude));
  const packages = foldersWith(workspace.files, 'package.json').filter(
    (folder) => isMember(posix.join(folder, 'package.json')) || (folder === '.' && valueAt(root, 'nx')),
  );
  const configured = new Set(foldersWith(workspace.files, 'project.json'));
  const ignored = ignore().add(readIfValid(workspace, '.nxignore', String) ?? '');
  return [...new Set([...configured, ...packages])]
    .filter((folder) => !/(?:^|\/)node_modules\//.test(folder) && !ignored.ignores(posix.join(folder, 'project.json')))
    .map((folder) => readProject(workspace, folder, configured.has(folder)));
}

function workspacePatterns(workspace: Workspace, root: unknown): string[] {
  const pnpm = readIfValid(workspace, 'pnpm-workspace.yaml', parseYaml)?.value;
  return [
    ...stringsAt(root, 'workspaces'),
    ...stringsAt(root, 'workspaces', 'packages'),
    ...stringsAt(pnpm, 'packages'),
    ...stringsAt(readJsonIfValid(workspace, 'lerna.json'), 'packages'),
  ];
}

function readProject(workspace: Workspace, folder: string, hasProjectJson: boolean): Project {
  const manifest = readJsonIfValid(workspace, posix.join(folder, 'package.json'));
  const project = hasProjectJson ? readJsonIfValid(workspace, posix.join(folder, 'project.json')) : undefined;
  const nx = valueAt(manifest, 'nx');
  const [packageName] = stringsAt(manifest, 'name');
  const folderName = posix.basename(folder === '.' ? workspace.root : folder).toLowerCase();
  const packagesIn = (field: string): string[] =>
    // `"alias": "workspace:real-name@*"` installs a workspace package under another name.
    entriesAt(manifest, field).map(([name, range]) => /^workspace:(.+)@/.exec(String(range))?.[1] ?? name);
  const builds = [valueAt(project, 'targets'), valueAt(nx, 'targets'), valueAt(manifest, 'scripts')];
  return {
    name: stringsAt(project, 'name')[0] ?? stringsAt(nx, 'name')[0] ?? packageName ?? folderName,
    folder,
    ecosystem: 'javascript',
    packageName,
    commands: commandsOf(valueAt(manifest, 'bin'), packageName ?? folderName, folder),
    dependencies: ['dependencies', 'peerDependencies', 'optionalDependencies'].flatMap(packagesIn),
    devDependencies: packagesIn('devDependencies'),
    buildTarget: builds.some((targets) => valueAt(targets, 'build')) ? 'build' : undefined,
  };
}

function commandsOf(bin: unknown, packageName: string, folder: string): Record<string, string> {
  const entries = typeof bin === 'string' ? [[packageName, bin] as const] : entriesAt(bin);
  return Object.fromEntries(entries.map(([name, file]) => [posix.basename(name), posix.join(folder, String(file))]));
}
