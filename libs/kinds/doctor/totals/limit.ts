import type { Finding } from '../../../core/finding.ts';
import type { Sighting } from '../code/scan.ts';
import { info, ok, type Remark } from '../diagnosis.ts';
import { TOTALS_FILE } from '../file-sets.ts';
import { METRICS, type Metric } from '../metrics.ts';
import { checkOfRule, finding } from '../rules.ts';
import type { Survey } from '../survey.ts';
import type { Totals } from './totals-file.ts';

export interface Count {
  all: number;
  /** Those that verify-doctor would count. */
  narrow: number;
}

/** Leaves out what is exempt. */
export function countOf(survey: Survey, metric: Metric, sightings: readonly Sighting[]): Count {
  const check = checkOfRule(metric);
  const counted = sightings.filter(({ kind, file }) => kind === metric && !survey.exemptionFor(check, metric, file));
  return { all: counted.length, narrow: counted.filter(({ narrow }) => narrow).length };
}

/** Nothing when the totals file does not name the metric. */
export function againstLimit(
  survey: Survey,
  metric: Metric,
  sightings: readonly Sighting[],
  totals: Totals | undefined,
): Finding | Remark | undefined {
  const { key } = METRICS[metric];
  const limit = totals?.limitOf(key);
  if (!totals || !(key in totals.fields)) return undefined;
  if (limit === undefined) return info(`${key} in ${TOTALS_FILE} is not a number, so it sets no limit`);
  const { all, narrow } = countOf(survey, metric, sightings);
  const count = totals.isNarrow ? narrow : all;
  const wider =
    count < all ? ` (${all} with the forms that verify-doctor missed, which \`doctor --baseline\` adds)` : '';
  if (count <= limit) return ok(`${key} is ${count}, within its limit of ${limit}${wider}`);
  const place = { file: TOTALS_FILE, line: totals.lineOf(key) };
  return finding('over-total', `${key} is ${count}, over its limit of ${limit}.`, place, {
    level: 'error',
    content: key,
  });
}
