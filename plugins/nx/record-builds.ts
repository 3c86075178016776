import type { TaskResult } from '@nx/devkit';
import { writeBuildRecord } from '../../libs/engine/builds/build-records.ts';
import { hostTargetNames } from '../../libs/engine/dependencies.ts';
import { targetsNamedIn } from '../../libs/repo/projects/target-names.ts';
import type { NxRunContext } from './run-context.ts';

/** The statuses of a task that ran or was replayed, and passed. */
export const SUCCEEDED = ['success', 'local-cache', 'local-cache-kept-existing', 'remote-cache'];

/** Lets a later command without Nx know that these targets are current, even where Nx left their outputs untouched. */
export function recordBuilds({ workspace, plan, host }: NxRunContext, results: readonly TaskResult[]): void {
  const needed = [...new Set(plan.checks.flatMap(hostTargetNames))];
  for (const { task, status } of results) {
    const { project, target } = task.target;
    const tags = host.graph.nodes[project]?.data.tags;
    const isNeeded = needed.some((name) => targetsNamedIn({ name: project, tags }, name).includes(target));
    if (!isNeeded || !SUCCEEDED.includes(status)) continue;
    // File times have fractions of a millisecond, so the end is rounded up.
    const endedAt = (task.endTime ?? Date.now()) + 1;
    const nx = { endedAt, outputs: task.outputs, folders: host.foldersUsedBy(project) };
    writeBuildRecord(workspace, `${project}:${target}`, { nx });
  }
}
