import type { PostTasksExecutionContext } from '@nx/devkit';
import { targetReadings } from '../../libs/repo/projects/host-targets.ts';

/**
 * The failed task that kept one of the host's targets from passing: its own, or one that it depends on. Nx tells
 * hooks nothing of the tasks that it skipped, so this asks the task graph.
 */
export async function failedHostTask(
  targets: readonly string[],
  { taskResults }: PostTasksExecutionContext,
): Promise<string | undefined> {
  const hasFailed = (id: string): boolean => taskResults[id]?.status === 'failure';
  if (targets.length === 0 || !Object.keys(taskResults).some(hasFailed)) return undefined;
  const [{ readCachedProjectGraph }, { createTaskGraph }] = await Promise.all([
    import('nx/src/devkit-exports'),
    import('nx/src/tasks-runner/create-task-graph'),
  ]);
  const graph = readCachedProjectGraph();
  const tasksBehind = (name: string): string[] =>
    targetReadings(name)
      .filter(({ project, target }) => graph.nodes[project]?.data.targets?.[target])
      .flatMap(({ project, target }) =>
        Object.keys(createTaskGraph(graph, {}, [project], [target], undefined, {}).tasks),
      );
  return [...targets, ...targets.flatMap(tasksBehind)].find(hasFailed);
}
