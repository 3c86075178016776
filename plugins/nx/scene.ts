import type { ProjectGraph } from '@nx/devkit';
import type { Check } from '../../libs/core/check.ts';
import { memoised } from '../../libs/core/collections.ts';
import type { Dependency } from '../../libs/core/kind.ts';
import { targetReadings } from '../../libs/repo/projects/host-targets.ts';
import type { Workspace } from '../../libs/core/workspace.ts';
import { hasDependencies } from './nx-inputs.ts';

/** What is known of the repository and the host's graph when a run starts. */
export interface Scene {
  workspace: Workspace;
  /** Leaves out the paths that the check, or a task before it, writes during the run. */
  withoutProducts(check: Check, paths: readonly string[]): string[];
  resolveTarget(name: string): Dependency;
}

/** Loads Nx, and its cached graph when none is given, only if a check depends on a target of the host. */
export async function sceneOf(workspace: Workspace, checks: readonly Check[], graph?: ProjectGraph): Promise<Scene> {
  const needsHost = checks.some((check) => check.inputs.dependsOn?.length);
  const resolveTarget = needsHost ? await hostTargets(graph) : (target: string): Dependency => ({ target });
  const byId = new Map(checks.map((check) => [check.id, check]));
  let listed: Set<string> | undefined;

  const outputsBehind = (check: Check): string[] => [
    ...(check.outputs ?? []),
    ...(check.inputs.dependsOn ?? []).flatMap((name) => resolveTarget(name).outputs ?? []),
    ...(check.after ?? []).flatMap((id) => byId.get(id) ?? []).flatMap(outputsBehind),
  ];

  function withoutProducts(check: Check, paths: readonly string[]): string[] {
    if (paths.length === 0) return [];
    const products = new Set(workspace.matchOnDisk(outputsBehind(check)));
    // A dependency may write an ignored file that it does not declare. Nx hashes those once it has ended.
    const isHashedLater = (path: string): boolean =>
      hasDependencies(check) && !(listed ??= new Set(workspace.files)).has(path);
    return paths.filter((path) => !products.has(path) && !isHashedLater(path));
  }

  return { workspace, resolveTarget, withoutProducts };
}

async function hostTargets(graph: ProjectGraph | undefined): Promise<(name: string) => Dependency> {
  // What @nx/devkit re-exports: a host may have only `nx` installed.
  const nx = await import('nx/src/devkit-exports');
  const { nodes } = graph ?? nx.readCachedProjectGraph();
  const resolved = new Map<string, Dependency>();
  return (name) =>
    memoised(resolved, name, () => {
      for (const reading of targetReadings(name)) {
        const node = nodes[reading.project];
        if (node?.data.targets?.[reading.target])
          return { target: name, outputs: nx.getOutputsForTargetAndConfiguration(reading, {}, node), isCurrent: true };
      }
      return { target: name };
    });
}
