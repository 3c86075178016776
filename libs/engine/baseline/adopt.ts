import { VerigraphError } from '../../core/error.ts';
import { plural } from '../../core/plural.ts';
import type { Workspace } from '../../core/workspace.ts';
import { addEntries } from '../../ratchet/baseline-set.ts';
import type { BaselineReport } from '../guard-baseline.ts';
import { KINDS } from '../registry.ts';
import { editBaseline } from './edit.ts';
import { debtByPath, failuresToRun, survey, type Scope } from './survey.ts';

export interface Adoption extends Omit<Scope, 'kinds'> {
  /** Adopt only these rules. */
  rules?: readonly string[];
}

/** Adds the rules that the baseline does not list yet, with today's findings of those rules as known debt. */
export async function adoptRules(workspace: Workspace, adoption: Adoption): Promise<BaselineReport> {
  const wanted = adoption.rules ?? KINDS.flatMap((kind) => kind.ratchetedRules);
  refuseUnknownRules(wanted);
  return editBaseline(workspace, { signal: adoption.signal }, async (baseline) => {
    const rules = [...new Set(wanted)].filter((rule) => !baseline.rules.includes(rule));
    if (rules.length === 0) return { summary: 'The baseline has no rule left to adopt.', findings: [] };
    const kinds = KINDS.filter((kind) => kind.ratchetedRules.some((rule) => rules.includes(rule)));
    const results = await survey(workspace, { ...adoption, kinds: kinds.map(({ name }) => name) }, { ratchet: false });
    const failures = failuresToRun(results);
    if (failures.length > 0)
      return { summary: 'Nothing was adopted, since a check could not run.', findings: failures };

    baseline.rules.push(...rules);
    // Entries of a rule that was not listed excused nothing, so they must not begin to now.
    for (const old of baseline.byPath.values()) old.entries = old.entries.filter(({ rule }) => !rules.includes(rule));
    let recorded = 0;
    for (const [path, debt] of debtByPath(results)) {
      const entries = debt.entries.filter(({ rule }) => rules.includes(rule));
      addEntries(baseline, path, { check: debt.check, entries });
      recorded += entries.length;
    }
    return { summary: `Adopted ${rules.join(', ')}, and recorded ${plural(recorded, 'finding')}.`, findings: [] };
  });
}

export function refuseUnknownRules(rules: readonly string[]): void {
  const ratcheted = KINDS.flatMap((kind) => kind.ratchetedRules);
  const unknown = rules.find((rule) => !ratcheted.includes(rule));
  if (unknown === undefined) return;
  throw new VerigraphError(`A baseline cannot hold the rule "${unknown}".`, {
    advice: `It can hold ${ratcheted.join(', ')}.`,
  });
}
