import type { ProjectGraph, Task } from '@nx/devkit';
import { posix } from 'node:path';
import { memoised } from '../../libs/core/collections.ts';
import type { Dependency } from '../../libs/core/kind.ts';
import type { Workspace } from '../../libs/core/workspace.ts';
import { targetsNamedIn } from '../../libs/repo/projects/target-names.ts';
import { PROJECT_PREFIX } from './names.ts';
import { matchingProjects, readGraph, tasksFor } from './nx-internals.ts';

/** Answers questions about the host's projects and targets. It reads Nx's graph only when it is asked one. */
export class HostGraph {
  readonly #workspace: Workspace;
  readonly #tasks = new Map<string, { named: Task[]; all: Task[] }>();
  #graph: ProjectGraph | undefined;

  constructor(workspace: Workspace, graph?: ProjectGraph) {
    this.#workspace = workspace;
    this.#graph = graph;
  }

  get graph(): ProjectGraph {
    return (this.#graph ??= readGraph(this.#workspace));
  }

  /** A name from `dependsOn`, for a check that Nx starts after it. */
  readonly resolveTarget = (name: string): Dependency => {
    const { named } = this.#tasksOf(name);
    if (named.length === 0) return { target: name };
    return { target: name, outputs: named.flatMap(({ outputs }) => outputs), isCurrent: true, hasPassed: true };
  };

  /** The tasks of these targets, and all the tasks that run before them. */
  tasksBehind(names: readonly string[]): Task[] {
    return names.flatMap((name) => this.#tasksOf(name).all);
  }

  matchingProjects(patterns: string[]): string[] {
    return matchingProjects(this.#workspace, this.graph, patterns);
  }

  /** The name of each of the host's projects, by its folder. */
  projectNames(): Record<string, string> {
    const own = Object.values(this.graph.nodes).filter(({ name }) => !name.startsWith(PROJECT_PREFIX));
    return Object.fromEntries(own.map(({ name, data }) => [posix.normalize(data.root), name]));
  }

  /** The folders of a project and of the projects that it depends on, directly or not. */
  foldersUsedBy(project: string): string[] {
    const { nodes, dependencies } = this.graph;
    const used = new Set([project]);
    // This loop also visits the projects that it adds.
    for (const name of used) for (const { target } of dependencies[name] ?? []) if (nodes[target]) used.add(target);
    return [...used].flatMap((name) => nodes[name]?.data.root ?? []);
  }

  #tasksOf(name: string): { named: Task[]; all: Task[] } {
    return memoised(this.#tasks, name, () => {
      const targets = Object.values(this.graph.nodes)
        .filter((node) => !node.name.startsWith(PROJECT_PREFIX) || name.startsWith(PROJECT_PREFIX))
        .flatMap(({ name: project, data: { tags, targets = {} } }) =>
          targetsNamedIn({ name: project, tags }, name)
            .filter((target) => Object.hasOwn(targets, target))
            .map((target) => ({ project, target })),
        );
      const all = targets.flatMap(({ project, target }) => tasksFor(this.#workspace, this.graph, project, target));
      const isNamed = ({ target }: Task): boolean =>
        targets.some((it) => it.project === target.project && it.target === target.target);
      return { named: [...new Map(all.filter(isNamed).map((task) => [task.id, task])).values()], all };
    });
  }
}
