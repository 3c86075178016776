import { today } from '../../../core/date.ts';
import { VerigraphError } from '../../../core/error.ts';
import type { Finding } from '../../../core/finding.ts';
import type { Workspace } from '../../../core/workspace.ts';
import { writeAtomic } from '../../../repo/files/write.ts';
import { scanSources, scanTests } from '../code/scan.ts';
import { TOTALS_FILE } from '../file-sets.ts';
import { METRICS, METRIC_RULES } from '../metrics.ts';
import type { DoctorSettings } from '../settings.ts';
import { Survey } from '../survey.ts';
import { countOf } from './limit.ts';
import { COUNTING_VERSION, MARK, readTotals, type Totals } from './totals-file.ts';

export interface TotalsRow extends Pick<Finding, 'level' | 'message' | 'advice' | 'file'> {
  id: string;
  stage: 3;
  /** Absent in the last row, `baseline-write`, which says whether the file was written. */
  current?: number;
  baseline?: number;
}

const NOTE =
  'Limits on escape hatches and skipped tests. They only go down: `verigraph doctor --baseline` lowers them.';

/** Writes today's counts to the totals file, unless one of them rose, a test is focused or the file is damaged. */
export async function recordTotals(workspace: Workspace, { exempt }: DoctorSettings): Promise<TotalsRow[]> {
  const survey = await new Survey(workspace, workspace.files, exempt).scan();
  const file = workspace.absolute(TOTALS_FILE);
  const outcome = (row: Omit<TotalsRow, 'id' | 'stage'>): TotalsRow => ({
    id: 'baseline-write',
    ...row,
    stage: 3,
    file,
  });
  let totals: Totals | undefined;
  try {
    totals = readTotals(workspace);
  } catch (error) {
    if (!(error instanceof VerigraphError)) throw error;
    const message = `Refused: ${TOTALS_FILE}:${error.place.line ?? 1} is damaged. ${error.message}`;
    return [
      ...metricRows(survey, undefined),
      outcome({ level: 'error', message, advice: error.place.advice ?? 'Restore the file from git.' }),
    ];
  }
  const rows = metricRows(survey, totals);
  const unread = unreadText(survey.takeUnreadable().code);
  const reasons = rows.filter(({ level }) => level === 'error').map(({ message }) => message);
  if (reasons.length > 0) {
    const advice = `Remove the additions; \`verigraph doctor\` lists them. To raise a limit on purpose, edit ${TOTALS_FILE}.`;
    return [...rows, outcome({ level: 'error', message: `Refused: ${reasons.join('; ')}.`, advice })];
  }
  const counts = Object.fromEntries(rows.map(({ id, current }) => [id, current]));
  if (totals && !totals.isNarrow && rows.every(({ current, baseline }) => current === baseline)) {
    return [...rows, outcome({ level: 'ok', message: `${TOTALS_FILE} is up to date.${unread}` })];
  }
  const ours = { _note: NOTE, _updated: today(), ...counts, [MARK]: COUNTING_VERSION };
  const note = totals?.isNarrow === false && { _note: totals.fields._note ?? NOTE };
  // Our fields are spread twice: first to set the order of the keys, and then to replace the old values.
  writeAtomic(file, `${JSON.stringify({ ...ours, ...totals?.fields, ...ours, ...note }, null, 2)}\n`);
  return [...rows, outcome({ level: 'ok', message: `Wrote ${TOTALS_FILE}.${unread}` })];
}

function metricRows(survey: Survey, totals: Totals | undefined): TotalsRow[] {
  const sightings = [...scanSources(survey).sightings, ...scanTests(survey).sightings];
  const languages = new Set(survey.code.flatMap(({ language }) => language ?? []));
  if (languages.size === 0) languages.add('javascript');
  return METRIC_RULES.flatMap((metric) => {
    const { key, language } = METRICS[metric];
    const baseline = totals?.limitOf(key);
    if (language && !languages.has(language) && baseline === undefined) return [];
    const { all, narrow } = countOf(survey, metric, sightings);
    const compared = totals?.isNarrow && metric !== 'test-only' ? narrow : all;
    const hasRisen = compared > (metric === 'test-only' ? 0 : (baseline ?? Infinity));
    const before = baseline === undefined ? '' : `, and was ${baseline}`;
    const counted = compared < all ? ` (${compared} in the forms that verify-doctor counts)` : '';
    const message = `${key} is ${all}${counted}${metric === 'test-only' && hasRisen ? ', and must be 0' : before}`;
    return {
      id: key,
      level: hasRisen ? 'error' : 'info',
      message,
      stage: 3,
      current: all,
      ...(baseline !== undefined && { baseline }),
    } as const;
  });
}

function unreadText(problems: readonly Finding[]): string {
  return problems.length > 0
    ? ` Counted by a search of their text, because they cannot be parsed: ${problems.map(({ file }) => file).join(', ')}.`
    : '';
}
