import type { Finding } from '../../../core/finding.ts';
import type { Workspace } from '../../../core/workspace.ts';
import { scanSources, scanTests } from '../code/scan.ts';
import { TOTALS_FILE } from '../file-sets.ts';
import { METRICS, METRIC_RULES } from '../metrics.ts';
import { Survey } from '../survey.ts';
import { countOf } from '../totals/limit.ts';
import { MARK, readTotals, type Totals } from '../totals/totals-file.ts';

const ADVICE = `Restore ${TOTALS_FILE} from the base, and remove what was added instead.`;

/** Every way in which the totals file allows more than it did at the base. */
export async function guardTotals(workspace: Workspace, atBase: Workspace): Promise<Finding[]> {
  const totals = readTotals(workspace);
  const base = totalsOrNothing(atBase);
  const growth = (message: string, line = 1): Finding => ({
    rule: 'totals-grew',
    level: 'error',
    message,
    advice: ADVICE,
    file: TOTALS_FILE,
    line,
  });
  if (atBase.isFile(TOTALS_FILE) && !totals) return [growth('The totals file was removed.')];
  if (!base || !totals) return [];
  if (totals.isNarrow && !base.isNarrow) return [growth(`The "${MARK}" mark was removed, so that fewer forms count.`)];

  const allowance = base.isNarrow && !totals.isNarrow ? await widerForms(workspace) : new Map<string, number>();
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
async function widerForms(workspace: Workspace): Promise<Map<string, number>> {
  const survey = await new Survey(workspace, workspace.files).scan();
  const sightings = [...scanSources(survey).sightings, ...scanTests(survey).sightings];
  return new Map(
    METRIC_RULES.map((metric) => {
      const { all, narrow } = countOf(survey, metric, sightings);
      return [METRICS[metric].key, all - narrow];
    }),
  );
}

// The change that mends a damaged file has nothing to be compared with.
function totalsOrNothing(base: Workspace): Totals | undefined {
  try {
    return readTotals(base);
  } catch {
    return undefined;
  }
}
