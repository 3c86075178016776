import { VerigraphError } from '../../core/error.ts';
import type { Workspace } from '../../core/workspace.ts';
import {
  parseBaselineSet,
  readBaselineTexts,
  updateBaselineSet,
  type BaselineSet,
} from '../../ratchet/baseline-set.ts';
import { withLocks } from '../../runtime/lock.ts';
import type { BaselineReport } from '../guard-baseline.ts';

export const BASELINE_LOCK = 'baseline';

/** Lets `change` alter the baseline and then writes it back, while no other command may do the same. */
export function editBaseline(
  workspace: Workspace,
  { mend = false, signal }: { mend?: boolean; signal?: AbortSignal },
  change: (baseline: BaselineSet) => Promise<Omit<BaselineReport, 'changed'>>,
): Promise<BaselineReport> {
  const edit = async (): Promise<BaselineReport> => {
    const texts = readBaselineTexts(workspace);
    const baseline = parseBaselineSet(texts, { mend });
    if (!baseline)
      throw new VerigraphError('There is no baseline.', { advice: 'Record one with `verigraph baseline init`.' });
    const report = await change(baseline);
    return { ...report, changed: updateBaselineSet(workspace, texts, baseline) };
  };
  return withLocks(workspace, [BASELINE_LOCK], edit, signal);
}
