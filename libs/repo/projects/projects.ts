import { posix } from 'node:path';
import { groupBy, memoised } from '../../core/collections.ts';
import type { Workspace } from '../../core/workspace.ts';
import { javascriptProjects } from './javascript-projects.ts';
import { goProjects, rustProjects } from './native-projects.ts';
import type { Project } from './project.ts';

const known = new WeakMap<Workspace, Map<string, Project>>();

/** The repository's projects, found without Nx and sorted by folder. */
export function projectsOf(workspace: Workspace): Project[] {
  return [...projectsByFolder(workspace).values()];
}

/** The innermost project that holds a file or a folder. */
export function projectOf(workspace: Workspace, path: string): Project | undefined {
  const projects = projectsByFolder(workspace);
  let folder = path;
  while (!projects.has(folder) && folder !== posix.dirname(folder)) folder = posix.dirname(folder);
  return projects.get(folder);
}

function projectsByFolder(workspace: Workspace): Map<string, Project> {
  return memoised(known, workspace, () => {
    const found = [...javascriptProjects(workspace), ...rustProjects(workspace), ...goProjects(workspace)];
    // A folder is one project, even when it has the manifests of several ecosystems.
    const projects = [...groupBy(found, ({ folder }) => folder).values()].flatMap((same) => same.slice(0, 1));
    // Names must be unique, so a later project with a taken name goes by its folder.
    for (const [, ...later] of groupBy(projects, ({ name }) => name).values())
      for (const project of later) project.name = project.folder;
    linkDependencies(projects);
    projects.sort((one, other) => (one.folder < other.folder ? -1 : 1));
    return new Map(projects.map((project) => [project.folder, project]));
  });
}

/** Each ecosystem's reader lists package names. This keeps those of the repository, as project names. */
function linkDependencies(projects: Project[]): void {
  const names = new Map(projects.map(({ ecosystem, packageName, name }) => [`${ecosystem} ${packageName}`, name]));
  for (const project of projects) {
    const own = (packages: string[]): string[] =>
      [...new Set(packages)]
        .flatMap((packageName) => names.get(`${project.ecosystem} ${packageName}`) ?? [])
        .filter((name) => name !== project.name);
    project.dependencies = own(project.dependencies);
    project.devDependencies = own(project.devDependencies);
  }
}
