import { VerigraphError } from '../../core/error.ts';
import type { Finding } from '../../core/finding.ts';
import { plural } from '../../core/plural.ts';
import type { Workspace } from '../../core/workspace.ts';
import { addEntries } from '../../ratchet/baseline-set.ts';
import { entryFor } from '../../ratchet/judge.ts';
import type { BaselineReport } from '../guard-baseline.ts';
import { refuseUnknownRules } from './adopt.ts';
import { editBaseline } from './edit.ts';
import { baselinePathOf, failuresToRun, inexcusable, isDebt, survey, type Scope } from './survey.ts';

export interface Acceptance extends Scope {
  reason: string;
  /** Accept only findings of these rules. */
  rules?: readonly string[];
  /** Accept only findings in these files or folders, relative to the repository's root. */
  paths?: readonly string[];
}

export async function acceptDebt(workspace: Workspace, acceptance: Acceptance): Promise<BaselineReport> {
  const { rules, paths, signal } = acceptance;
  const reason = acceptance.reason.trim();
  if (reason === '') throw new VerigraphError('The reason is empty.', { advice: 'Say why the debt is worth it.' });
  // A mistyped rule or path would otherwise succeed in accepting nothing.
  refuseUnknownRules(rules ?? []);
  const missing = paths?.find((path) => !workspace.has(path));
  if (missing !== undefined) throw new VerigraphError('There is no such file or folder.', { file: missing });
  const isChosen = ({ rule, file = '' }: Finding): boolean =>
    (rules?.includes(rule) ?? true) &&
    (paths?.some((path) => path === '' || `${file}/`.startsWith(`${path}/`)) ?? true);

  return editBaseline(workspace, { signal }, async (baseline) => {
    const results = await survey(workspace, acceptance, { ratchet: true });
    const accepted = results.flatMap((result) => {
      const chosen = result.findings.filter((it) => it.ratchet === 'new' && isDebt(result, it) && isChosen(it));
      const entries = chosen.map((finding) => ({ ...entryFor(finding), reason }));
      addEntries(baseline, baselinePathOf(result), { check: result.check, entries });
      return chosen.map(({ rule, message, file, line }): Finding => ({ rule, level: 'info', message, file, line }));
    });
    return {
      summary: `Accepted ${plural(accepted.length, 'finding')}.`,
      findings: [...failuresToRun(results), ...inexcusable(results), ...accepted],
    };
  });
}
