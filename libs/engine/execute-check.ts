import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Check } from '../core/check.ts';
import { couldNotRunFinding } from '../core/error.ts';
import { fingerprintOf, hasError, type Finding } from '../core/finding.ts';
import type { CheckContext, Dependency } from '../core/kind.ts';
import { RESULT_VERSION, type Outcome, type Result, type Status } from '../core/result.ts';
import { readBaseline } from '../ratchet/baseline-store.ts';
import { NO_BASELINE, debtsOf, judge } from '../ratchet/judge.ts';
import { pairingContext } from '../ratchet/pairing-context.ts';
import type { ScratchFolder } from '../runtime/scratch/clean-up.ts';
import type { Workspace } from '../core/workspace.ts';
import { isBroken } from './discover.ts';
import { inputDigest } from './input-digest.ts';
import { withSecretsMasked } from './mask-result.ts';
import { KINDS, kindNamed } from './registry.ts';

/** What a worker needs to run one check. */
export interface CheckTask {
  check: Check;
  /** Absent when no check of the run needs one. */
  scratchFolder?: ScratchFolder;
  upstream: Result[];
  dependencies: Dependency[];
  /** Present when the result will be stored, and so needs a digest. */
  dependencyOutputs?: string[];
  ratchet: boolean;
}

/** What cannot be sent to a worker. */
type InlineContext = Pick<CheckContext, 'signal' | 'onOutput'>;

export async function executeCheck(workspace: Workspace, task: CheckTask, inline: InlineContext = {}): Promise<Result> {
  const { check, dependencyOutputs } = task;
  const stamp = dependencyOutputs && {
    inputDigest: inputDigest(workspace, check, dependencyOutputs),
    ...(dependencyOutputs.length > 0 && { dependencyOutputs }),
  };
  if (isBroken(check)) await KINDS.find(({ name }) => name === check.kind)?.withdraw?.(workspace);
  const result = isBroken(check)
    ? couldNotRun(check, check.broken)
    : await runAndJudge(workspace, task, inline).catch((error: unknown) =>
        couldNotRun(check, couldNotRunFinding(error)),
      );
  return { ...withSecretsMasked(result, workspace.env), ...stamp };
}

export function couldNotRun({ id, kind }: Pick<Check, 'id' | 'kind'>, finding: Finding): Result {
  const findings = [{ ...finding, fingerprint: fingerprintOf(finding) }];
  return { version: RESULT_VERSION, check: id, kind, status: 'could-not-run', findings, fixed: [], examined: {} };
}

async function runAndJudge(workspace: Workspace, task: CheckTask, inline: InlineContext): Promise<Result> {
  const { check, scratchFolder, upstream, dependencies } = task;
  const kind = kindNamed(check.kind);
  const baseline = task.ratchet ? readBaseline(workspace, check, kind.ratchetedRules) : NO_BASELINE;
  const cleanUp = scratchFolder && (await prepareCleanUp(scratchFolder));
  const { folder = '', owner = '' } = scratchFolder ?? {};
  const scratch = (): string => {
    mkdirSync(folder, { recursive: true });
    return folder;
  };
  const place = { scratch, runFolder: folder && dirname(folder), owner };
  let outcome: Outcome;
  try {
    outcome = await kind.run(check, { workspace, ...place, upstream, dependencies, ...inline });
  } finally {
    await cleanUp?.();
  }
  const debts = [...debtsOf(outcome.findings, baseline.rules).keys()];
  const context = await pairingContext(workspace, [kind], debts, baseline.entries);
  const { findings, fixed } = judge(outcome.findings, baseline, context);
  const examinedNothing = !Object.values(outcome.examined).some((count) => count > 0);
  const empty = outcome.empty ?? (examinedNothing ? 'It found nothing to examine.' : undefined);
  const status: Status = hasError(findings) ? 'failed' : empty ? 'empty' : 'passed';
  return {
    version: RESULT_VERSION,
    check: check.id,
    kind: check.kind,
    status: outcome.couldNotRun ? 'could-not-run' : status,
    findings,
    fixed,
    examined: outcome.examined,
    ...(status === 'empty' && { empty }),
    ...(outcome.tables && { tables: outcome.tables }),
    ...(outcome.details !== undefined && { details: outcome.details }),
  };
}

/** Loaded only for a check that may start processes, since the code that ends them takes long to load. */
async function prepareCleanUp(scratchFolder: ScratchFolder): Promise<() => Promise<void>> {
  const { recentProcessIds } = await import('../runtime/process/process-table.ts');
  const { cleanUp } = await import('../runtime/scratch/clean-up.ts');
  const foreign = recentProcessIds();
  return () => cleanUp(scratchFolder, { foreign });
}
