import type { Finding } from '../../../core/finding.ts';
import { normaliseLineEnds } from '../../../repo/files/read.ts';
import type { Workspace } from '../../../core/workspace.ts';
import { scanSources, scanTests } from '../code/scan.ts';
import { TOTALS_FILE } from '../file-sets.ts';
import { METRICS, METRIC_RULES } from '../metrics.ts';
import { Survey } from '../survey.ts';
import { countOf } from './limit.ts';
import { MARK, parseTotals, readTotals, type Totals } from './totals-file.ts';

const ADVICE = `Restore ${TOTALS_FILE} from the base, and remove what was added instead.`;

/** Every way in which the totals file allows more than it did at the base. */
export function guardTotals(workspace: Workspace, baseText: string | undefined): Finding[] {
  const totals = readTotals(workspace);
  const base = baseText === undefined ? undefined : parsedOrNothing(baseText);
  const growth = (message: string, line = 1): Finding => ({
    rule: 'totals-grew',
    level: 'error',
    message,
    advice: ADVICE,
    file: TOTALS_FILE,
    line,
  });
  if (baseText !== undefined && !totals) return [growth('The totals file was removed.')];
  if (!base || !totals) return [];
  if (totals.isNarrow && !base.isNarrow) return [growth(`The "${MARK}" mark was removed, so that fewer forms count.`)];

  const allowance = base.isNarrow && !totals.isNarrow ? widerForms(workspace) : new Map<string, number>();
  return Object.keys(base.fields).flatMap((key) => {
    const [before, after] = [base.limitOf(key), totals.limitOf(key)];
    if (before === undefined || key === MARK) return [];
    if (after === undefined) return growth(`The limit on ${key} was removed.`);
    return after > before + (allowance.get(key) ?? 0)
      ? growth(`${key} rose from ${before} to ${after}.`, totals.lineOf(key))
      : [];
  });
}

/** Moving from verify-doctor's counts to ours may raise each limit by what verify-doctor missed, and no further. */
function widerForms(workspace: Workspace): Map<string, number> {
  const survey = new Survey(workspace, workspace.files);
  const sightings = [...scanSources(survey).sightings, ...scanTests(survey).sightings];
  return new Map(
    METRIC_RULES.map((metric) => {
      const { all, narrow } = countOf(survey, metric, sightings);
      return [METRICS[metric].key, all - narrow];
    }),
  );
}

// The change that mends a damaged file has nothing to be compared with.
function parsedOrNothing(text: string): Totals | undefined {
  try {
    return parseTotals(normaliseLineEnds(text.replace(/^\uFEFF/, '')));
  } catch {
    return undefined;
  }
}
