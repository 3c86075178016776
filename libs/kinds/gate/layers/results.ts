import type { Finding } from '../../../core/finding.ts';
import type { Reason, ResultsData } from '../data.ts';
import type { Ledger } from '../results/ledger.ts';
import type { Specs } from '../specs/model.ts';
import { judgeConsistency } from './consistency.ts';
import { FAILED_CASE, UNCOVERED_CASE, type Layer } from './layer.ts';

export interface ResultsFacts {
  data: ResultsData;
  lastTimestamp?: string;
}

export function judgeResults(specs: Specs, ledger: Ledger): Layer<ResultsFacts> {
  const { results, otherFailures, lastTimestamp } = ledger;
  const manual: string[] = [];
  const uncovered: string[] = [];
  let unitCount = 0;
  let scenarioCount = 0;
  specs.cases.forEach((defined, id) => {
    if (defined.manual) return void manual.push(id);
    if (!ledger.resultOf(defined)) uncovered.push(id);
    if (id.startsWith('UT-') || id.startsWith('ut-')) unitCount += 1;
    else if (id.startsWith('ST-') || id.startsWith('st-')) scenarioCount += 1;
  });
  const definedCount = specs.cases.size - manual.length;
  uncovered.sort();
  const failed = results.filter(({ status }) => status === 'fail').map(({ id, error = '' }) => ({ id, error }));
  const skipped = results.filter(({ status }) => status === 'skip').map(({ id }) => id);
  const passedCount = results.length - failed.length - skipped.length;
  const { consistency, findings: inconsistencies } = judgeConsistency(specs, ledger, manual);
  const data: ResultsData = {
    summary: {
      defined_count: definedCount,
      ut_count: unitCount,
      st_count: scenarioCount,
      manual_count: manual.length,
      executed_count: results.length,
      passed_count: passedCount,
      failed_count: failed.length,
      skipped_count: skipped.length,
      uncovered_count: uncovered.length,
      coverage_pct: percent(definedCount - uncovered.length, definedCount),
      pass_rate_pct: percent(passedCount, results.length),
    },
    failed_cases: [...failed, ...otherFailures.map(({ name, error }) => ({ id: name, error }))],
    uncovered_cases: uncovered,
    skipped_cases: skipped,
    manual_cases: manual,
    consistency,
  };

  const nothingRan = passedCount === 0 && data.failed_cases.length === 0;
  const reasons: (Reason | false)[] = [
    !consistency.ok && 'result_ledger_inconsistent',
    data.failed_cases.length > 0 && 'failed_cases',
    uncovered.length > 0 && 'incomplete_coverage',
    nothingRan && skipped.length > 0 && 'all_skipped',
  ];
  return {
    findings: [
      ...inconsistencies,
      ...failed.map(({ id, error }) => failure(id, error, placeOf(specs, id))),
      ...otherFailures.map(({ name, error, file }) => failure(name, error, { file })),
      ...(nothingRan ? [nothingRanFinding(skipped.length)] : []),
      ...uncovered.map((id) => uncoveredFinding(specs, id)),
      ...mentionFindings(specs),
    ],
    examined: { 'test cases': definedCount, 'test results': results.length },
    details: { data, lastTimestamp, reasons: reasons.filter((reason) => reason !== false) },
  };
}

/** Rounded, but 100 only when nothing is missing. */
function percent(part: number, whole: number): number {
  if (whole === 0) return 0;
  return part === whole ? 100 : Math.min(Math.round((100 * part) / whole), 99);
}

function placeOf({ cases }: Specs, id: string): Pick<Finding, 'file' | 'line'> {
  const defined = cases.get(id);
  return defined ? { file: defined.file, line: defined.line } : {};
}

function failure(id: string, error: string, place: Pick<Finding, 'file' | 'line'>): Finding {
  return {
    rule: FAILED_CASE,
    level: 'error',
    message: `${id} failed${error ? `: ${error}` : '.'}`,
    content: id,
    ...place,
  };
}

function uncoveredFinding(specs: Specs, id: string): Finding {
  const advice = 'Put the ID in the name of a test, or write [manual] after it.';
  const message = `${id} has no result.`;
  return { rule: UNCOVERED_CASE, level: 'error', message, advice, content: id, ...placeOf(specs, id) };
}

/** A baseline may excuse every uncovered case, but never a run that checked none. */
function nothingRanFinding(skippedCount: number): Finding {
  const cause = skippedCount > 0 ? 'every case with a result was skipped' : 'the results hold none of the defined IDs';
  return { rule: 'gate/nothing-ran', level: 'error', message: `No case ran: ${cause}.` };
}

function mentionFindings({ mentions, cases, criteria }: Specs): Finding[] {
  const undefinedIds = [...mentions].filter(([id]) => !cases.has(id));
  // A dead link has a finding of its own.
  const linked = new Set(undefinedIds.length > 0 ? criteria.flatMap(({ links }) => links) : []);
  return undefinedIds
    .filter(([id]) => !linked.has(id))
    .map(([id, place]) => ({
      rule: 'gate/mentioned-only',
      level: 'warn',
      message: `${id} is mentioned but not defined, so it needs no result.`,
      advice: 'To define it, put it in the first cell of a table row, or at the start of a heading or list item.',
      ...place,
    }));
}
