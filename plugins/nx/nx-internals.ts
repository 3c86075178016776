// The only file that reaches into the `nx` package. Its public API is published as @nx/devkit, which a host need not
// have installed, and that API can neither build a task graph nor match projects as the command line does.
import type { FileMap, ProjectGraph, Task, TaskGraph } from '@nx/devkit';
import { readFileSync } from 'node:fs';
import type { Workspace } from '../../libs/core/workspace.ts';
import { requireInstalled } from '../../libs/setup/installed.ts';

type CreateTaskGraph = (
  graph: ProjectGraph,
  extraDependencies: object,
  projects: string[],
  targets: string[],
  configuration: undefined,
  overrides: object,
) => TaskGraph;

/** The graph that the running Nx command has just built. Nx's own reader of this file loads 400 modules first. */
export function readGraph(workspace: Workspace): ProjectGraph {
  const module = requireInstalled(workspace, 'nx/src/project-graph/nx-deps-cache') as { nxProjectGraph: string };
  return JSON.parse(readFileSync(module.nxProjectGraph, 'utf8')) as ProjectGraph;
}

/** The files that Nx hashed for that graph. */
export function readFileMap(workspace: Workspace): FileMap {
  const module = requireInstalled(workspace, 'nx/src/project-graph/nx-deps-cache') as { nxFileMap: string };
  return (JSON.parse(readFileSync(module.nxFileMap, 'utf8')) as { fileMap: FileMap }).fileMap;
}

/** A target's task, and all the tasks that Nx runs before it. */
export function tasksFor(workspace: Workspace, graph: ProjectGraph, project: string, target: string): Task[] {
  const module = requireInstalled(workspace, 'nx/src/tasks-runner/create-task-graph');
  const { createTaskGraph } = module as { createTaskGraph: CreateTaskGraph };
  return Object.values(createTaskGraph(graph, {}, [project], [target], undefined, {}).tasks);
}

/** The names of the projects that the patterns of a flag such as `--exclude` stand for. */
export function matchingProjects(workspace: Workspace, graph: ProjectGraph, patterns: string[]): string[] {
  const module = requireInstalled(workspace, 'nx/src/utils/find-matching-projects');
  const { findMatchingProjects } = module as { findMatchingProjects: (patterns: string[], nodes: object) => string[] };
  return findMatchingProjects(patterns, graph.nodes);
}

/** Hashes a file as Nx does for its file map. */
export function fileHasher(workspace: Workspace): (absolutePath: string) => string {
  return (requireInstalled(workspace, 'nx/src/hasher/file-hasher') as { hashFile: (path: string) => string }).hashFile;
}
