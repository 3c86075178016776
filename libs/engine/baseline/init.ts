import { VerigraphError } from '../../core/error.ts';
import type { Finding } from '../../core/finding.ts';
import { plural } from '../../core/plural.ts';
import type { Workspace } from '../../core/workspace.ts';
import { createBaselineSet, entriesOf, readBaselineTexts } from '../../ratchet/baseline-set.ts';
import { RULES_FILE } from '../../ratchet/baseline-store.ts';
import { BASELINE_FOLDER } from '../../repo/files/paths.ts';
import { git } from '../../repo/git/git.ts';
import { withLocks } from '../../runtime/lock.ts';
import type { BaselineReport } from '../guard-baseline.ts';
import { KINDS } from '../registry.ts';
import { BASELINE_LOCK } from './edit.ts';
import { debtByPath, failuresToRun, inexcusable, survey, type Scope } from './survey.ts';

export function initBaseline(workspace: Workspace, scope: Scope): Promise<BaselineReport> {
  return withLocks(workspace, [BASELINE_LOCK], () => recordDebt(workspace, scope), scope.signal);
}

async function recordDebt(workspace: Workspace, scope: Scope): Promise<BaselineReport> {
  if (readBaselineTexts(workspace).size > 0) {
    throw new VerigraphError('There is a baseline already.', {
      file: BASELINE_FOLDER,
      advice: 'Use `verigraph baseline tighten` to drop what is fixed, or `verigraph baseline accept` to add debt.',
    });
  }
  const results = await survey(workspace, scope, { ratchet: false });
  const failures = failuresToRun(results);
  if (failures.length > 0)
    return { summary: 'Nothing was recorded, since a check could not run.', findings: failures, changed: [] };
  const baseline = { rules: KINDS.flatMap((kind) => kind.ratchetedRules), byPath: debtByPath(results) };
  const changed = createBaselineSet(workspace, baseline);
  const count = plural(entriesOf(baseline).length, 'finding');
  return {
    summary: `Recorded ${count} from ${plural(results.length, 'check')}. Commit ${BASELINE_FOLDER}.`,
    findings: [...inexcusable(results), ...warningIfIgnored(workspace)],
    changed,
  };
}

function warningIfIgnored({ root }: Workspace): Finding[] {
  if (!git(root, ['check-ignore', '--quiet', RULES_FILE]).ok) return [];
  const message = 'git ignores the baseline, so it will not reach CI.';
  return [
    { rule: 'baseline-ignored', level: 'warn', message, file: RULES_FILE, advice: 'Ignore only .verigraph/out.' },
  ];
}
