import type { CreateDependencies, DependencyType, ProjectConfiguration } from '@nx/devkit';
import { targetReadings } from '../../libs/repo/projects/host-targets.ts';
import { PROJECT_PREFIX } from './names.ts';

const IMPLICIT = 'implicit' as DependencyType.implicit;

/**
 * Edges for project-based `affected`. Not `implicitDependencies`, where a mistyped name would break the whole graph.
 */
export const createDependencies: CreateDependencies = (_options, { projects }) =>
  Object.entries(projects)
    .filter(([name]) => name.startsWith(PROJECT_PREFIX))
    .flatMap(([source, project]) =>
      projectsNamedBy(project)
        .filter((target) => target !== source && Object.hasOwn(projects, target))
        .map((target) => ({ source, target, type: IMPLICIT })),
    );

function projectsNamedBy({ targets = {} }: ProjectConfiguration): string[] {
  return Object.values(targets)
    .flatMap((target) => target.dependsOn ?? [])
    .flatMap((edge) =>
      typeof edge === 'string' ? targetReadings(edge).map(({ project }) => project) : (edge.projects ?? []),
    );
}
