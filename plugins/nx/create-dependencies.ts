import type { CreateDependencies, DependencyType, ProjectConfiguration } from '@nx/devkit';
import { memoised } from '../../libs/core/collections.ts';
import type { Workspace } from '../../libs/core/workspace.ts';
import { targetsNamedIn } from '../../libs/repo/projects/target-names.ts';
import { keepFileMap } from './file-hashes.ts';
import { PROJECT_PREFIX } from './names.ts';
import { readGraph } from './nx-internals.ts';

const IMPLICIT = 'implicit' as DependencyType.implicit;

const hostEdges = new Map<string, string[]>();

/**
 * Edges for the `affected` that selects whole projects, as Nx does before version 24. We do not use
 * `implicitDependencies` for this, because a mistyped name there would break the whole graph.
 */
export const createDependencies: CreateDependencies = (_options, { projects, workspaceRoot, fileMap }) => {
  keepFileMap(workspaceRoot, fileMap);
  const all = Object.entries(projects);
  const hosts = all.filter(([name]) => !name.startsWith(PROJECT_PREFIX));
  hostEdges.set(workspaceRoot, edgesOfHosts(all));

  const found = new Map<string, string[]>();
  const projectsWith = (target: string): string[] =>
    target.startsWith(PROJECT_PREFIX)
      ? [target.slice(0, target.lastIndexOf(':'))].filter((name) => Object.hasOwn(projects, name))
      : hosts
          .filter(([name, { tags, targets = {} }]) => targetsNamedIn({ name, tags }, target).some((it) => targets[it]))
          .map(([name]) => name);

  return all
    .filter(([name]) => name.startsWith(PROJECT_PREFIX))
    .flatMap(([source, project]) =>
      edgesOf(project)
        .flatMap((edge) => memoised(found, edge, () => projectsWith(edge)))
        .filter((target) => target !== source)
        .map((target) => ({ source, target, type: IMPLICIT })),
    );
};

/**
 * The names and patterns by which the host's targets depend on other projects' targets, which may be ours. Nothing
 * when the graph cannot be read.
 */
export function targetsThatHostDependsOn(workspace: Workspace): string[] | undefined {
  try {
    // Under the daemon, this process is seldom the one that built the graph.
    return (
      hostEdges.get(workspace.root) ??
      edgesOfHosts(Object.values(readGraph(workspace).nodes).map(({ name, data }) => [name, data]))
    );
  } catch {
    return undefined;
  }
}

function edgesOfHosts(projects: [name: string, ProjectConfiguration][]): string[] {
  const hosts = projects.filter(([name]) => !name.startsWith(PROJECT_PREFIX));
  return [...new Set(hosts.flatMap(([, project]) => targetsOfOtherProjects(project)))];
}

/** Each edge as `project:target`. */
function edgesOf({ targets = {} }: ProjectConfiguration): string[] {
  return Object.values(targets)
    .flatMap((target) => target.dependsOn ?? [])
    .flatMap((edge) => {
      if (typeof edge === 'string') return edge;
      const [project] = [edge.projects ?? []].flat();
      return project ? `${project}:${edge.target}` : [];
    });
}

function targetsOfOtherProjects({ targets = {}, implicitDependencies = [] }: ProjectConfiguration): string[] {
  const mayDependOnOurs = implicitDependencies.some((name) => /\*|verigraph/.test(name));
  return Object.values(targets)
    .flatMap((target) => target.dependsOn ?? [])
    .flatMap((edge) => {
      if (typeof edge !== 'string') return edge.projects || (edge.dependencies && mayDependOnOurs) ? edge.target : [];
      if (edge.startsWith('^')) return mayDependOnOurs ? edge.slice(1) : [];
      return edge.startsWith(PROJECT_PREFIX) ? edge.slice(edge.lastIndexOf(':') + 1) : [];
    });
}
