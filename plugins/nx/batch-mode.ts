import { hostTargetNames } from '../../libs/engine/dependencies.ts';
import { nxIsOlderThan } from '../../libs/setup/installed.ts';
import { isAskedFor } from './command-line.ts';
import { PROJECT_PREFIX } from './names.ts';
import type { NxRunContext } from './run-context.ts';

/**
 * Early releases of Nx 22 ignore an executor's `preferBatch`, and start a process for each check. Nx's batch mode
 * mends that, but it applies to every executor. So it is wanted only when no task of the host in this run has a batch
 * form, as Nx's own executors for commands and scripts do not.
 */
export function wantsBatchMode({ workspace, plan, host }: NxRunContext, argv: readonly string[]): boolean {
  const isChosen = workspace.env.NX_BATCH_MODE === 'false' || argv.some((word) => /^--(?:no-)?batch/.test(word));
  if (isChosen || !nxIsOlderThan(workspace, 22, 6)) return false;
  const { nodes } = host.graph;
  const asked = Object.values(nodes)
    .filter(({ name }) => !name.startsWith(PROJECT_PREFIX))
    .flatMap(({ name, data }) =>
      Object.keys(data.targets ?? {}).flatMap((target) => (isAskedFor(target, argv) ? `${name}:${target}` : [])),
    );
  return host
    .tasksBehind([...new Set([...asked, ...plan.checks.flatMap(hostTargetNames)])])
    .every(({ target }) =>
      /^(?:nx|verigraph):/.test(nodes[target.project]?.data.targets?.[target.target]?.executor ?? ''),
    );
}
