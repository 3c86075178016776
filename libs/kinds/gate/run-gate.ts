import type { Outcome } from '../../core/result.ts';
import { resolveHostTarget } from '../../repo/projects/host-targets.ts';
import type { Workspace } from '../../core/workspace.ts';
import type { GateData, PreRunFacts } from './data.ts';
import { Evidence } from './evidence.ts';
import type { GatePlan } from './plan.ts';
import { recordVerdict } from './verdict.ts';

export interface RunGateOptions {
  signal?: AbortSignal;
  onOutput?(chunk: Buffer): void;
}

/** The whole gate in this process, with no baseline and no cache. The layers share one reading of the files. */
export async function runGate(workspace: Workspace, plan: GatePlan, options: RunGateOptions): Promise<GateData> {
  const preRun = plan.phases.length > 0 ? await runCommands(workspace, plan, options) : undefined;
  const dependencies = plan.dependsOn.map((target) => resolveHostTarget(workspace, target));
  const evidence = new Evidence({ workspace, plan, dependencies, preRun: preRun?.details });
  const judgements = {
    results: await evidence.results(),
    checklist: evidence.checklist(),
    traceability: await evidence.traceability(),
    preRun: preRun?.findings ?? [],
    isFresh: preRun !== undefined,
  };
  options.signal?.throwIfAborted();
  return recordVerdict(evidence, judgements).data;
}

async function runCommands(
  workspace: Workspace,
  plan: GatePlan,
  { signal, onOutput }: RunGateOptions,
): Promise<Outcome<PreRunFacts>> {
  const [{ preRun }, { RunFolder }, { inlinePool }] = await Promise.all([
    import('./pre-run.ts'),
    import('../../runtime/scratch/run-folder.ts'),
    import('../../runtime/pool/pool.ts'),
  ]);
  const runFolder = new RunFolder();
  const { folder, owner } = runFolder.allot();
  try {
    const context = { workspace, owner, scratch: () => folder, onOutput, signal };
    return await inlinePool(() => preRun(plan, context)).run(undefined, 0, signal);
  } finally {
    await runFolder.close();
  }
}
