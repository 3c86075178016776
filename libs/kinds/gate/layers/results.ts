import type { Finding } from '../../../core/finding.ts';
import type { TestStatus } from '../../../repo/results/model.ts';
import { uniqueName, type Case, type Specs } from '../../../repo/specs/model.ts';
import type { FeatureData, Reason, ResultsData } from '../data.ts';
import type { CaseResult, CaseResults } from '../matching/case-results.ts';
import { linkText } from '../matching/references.ts';
import { judgeConsistency } from './consistency.ts';
import { featureMap, featureTable } from './feature-map.ts';
import { FAILED_CASE, SKIPPED_CRITERION, UNCOVERED_CASE, isCriterion, strictly, type Layer } from './layer.ts';

export interface ResultsFacts {
  data: ResultsData;
  features: FeatureData[];
  /** The results must not be older than these. */
  specFiles: string[];
}

/** `prefix` goes before every name, to tell the projects of a monorepo apart. */
export function judgeResults(specs: Specs, results: CaseResults, strict: boolean, prefix: string): Layer<ResultsFacts> {
  const { all: executed, otherFailures } = results;
  const nameOf = (subject: Case | string): string =>
    prefix + (typeof subject === 'string' ? subject : uniqueName(specs, subject));
  const manual = specs.cases.filter((defined) => defined.manual);
  const automated = specs.cases.filter((defined) => !defined.manual);
  const uncovered = automated.filter((defined) => !results.of(defined));
  const failed = executed.filter((result) => statusOf(result) === 'fail');
  const skipped = executed.filter((result) => statusOf(result) === 'skip').map(({ subject }) => subject);
  const { consistency, findings: inconsistencies } = judgeConsistency(specs, results, manual);
  const data: ResultsData = {
    summary: withPercentages({
      defined_count: automated.length,
      ut_count: automated.filter(({ id }) => id.startsWith('UT-') || id.startsWith('ut-')).length,
      st_count: automated.filter(({ id }) => id.startsWith('ST-') || id.startsWith('st-')).length,
      manual_count: manual.length,
      executed_count: executed.length,
      passed_count: executed.length - failed.length - skipped.length,
      failed_count: failed.length,
      skipped_count: skipped.length,
      uncovered_count: uncovered.length,
    }),
    failed_cases: [
      ...failed.map(({ subject, error = '' }) => ({ id: nameOf(subject), error })),
      ...otherFailures.map(({ name, error }) => ({ id: prefix + name, error })),
    ],
    uncovered_cases: uncovered.map(nameOf).sort(),
    skipped_cases: skipped.map(nameOf),
    manual_cases: manual.map(nameOf),
    consistency,
  };

  const nothingRan = data.summary.passed_count === 0 && data.failed_cases.length === 0;
  const skippedCriteria = skipped.filter((subject) => typeof subject !== 'string').filter(isCriterion);
  const reasons: (Reason | false)[] = [
    !consistency.ok && 'result_ledger_inconsistent',
    data.failed_cases.length > 0 && 'failed_cases',
    uncovered.length > 0 && 'incomplete_coverage',
    nothingRan && skipped.length > 0 && 'all_skipped',
    skippedCriteria.length > 0 && 'ac_trace_incomplete',
  ];
  const features = featureMap(specs, (defined) => statusOf(results.of(defined)), prefix);
  return {
    findings: [
      ...inconsistencies,
      ...failed.map(({ subject, error }) =>
        failure(nameOf(subject), error, typeof subject === 'string' ? {} : about(subject)),
      ),
      ...otherFailures.map(({ name, error, file }) => failure(name, error, { file })),
      ...(nothingRan ? [nothingRanFinding(skipped.length)] : []),
      ...uncovered.map((defined) =>
        uncoveredFinding(specs, defined, nameOf(defined), results.runsMissing.get(defined)),
      ),
      ...skippedCriteria.map((defined) => skippedFinding(defined, nameOf(defined))),
      ...results.problems.values(),
      ...specs.warnings.map((warning): Finding => ({ rule: 'gate/no-case', level: strictly(strict), ...warning })),
      ...mentionFindings(specs),
    ],
    examined: { 'test cases': automated.length, 'test results': executed.length },
    ...(features.length > 0 && { tables: [featureTable(features)] }),
    details: { data, features, specFiles: specs.files, reasons: reasons.filter((reason) => reason !== false) },
  };
}

export function withPercentages(counts: Omit<ResultsData['summary'], `${string}_pct`>): ResultsData['summary'] {
  return {
    ...counts,
    coverage_pct: percent(counts.defined_count - counts.uncovered_count, counts.defined_count),
    pass_rate_pct: percent(counts.passed_count, counts.executed_count),
  };
}

/** A requirement may have many tests, and one that was skipped takes nothing from those that passed. */
function statusOf(result: CaseResult | undefined): TestStatus | undefined {
  if (result?.status !== 'skip' || !result.hasPass || typeof result.subject === 'string') return result?.status;
  return isCriterion(result.subject) || result.subject.feature.format === 'openspec' ? 'pass' : 'skip';
}

/** Rounded, but 100 only when nothing is missing. */
function percent(part: number, whole: number): number {
  if (whole === 0) return 0;
  return part === whole ? 100 : Math.min(Math.round((100 * part) / whole), 99);
}

/** A baseline knows a case by its file and this content, which stays the same when another spec takes up its ID. */
function about({ id, group, file, line }: Case): Pick<Finding, 'content' | 'file' | 'line'> {
  return { content: group ? `${group} / ${id}` : id, file, line };
}

function failure(name: string, error: string | undefined, place: Partial<Finding>): Finding {
  return {
    rule: FAILED_CASE,
    level: 'error',
    message: `${name} failed${error ? `: ${error}` : '.'}`,
    content: name,
    ...place,
  };
}

function uncoveredFinding(specs: Specs, defined: Case, name: string, runsMissing?: number): Finding {
  const text = linkText(specs, defined);
  const advice = {
    'test-cases': `Put ${text === defined.id ? 'the ID' : `\`${text}\``} in the name of a test, or write [manual] after it.`,
    gherkin: 'Run it with Cucumber, or tag it @manual.',
  }[defined.feature.format as string];
  return {
    rule: UNCOVERED_CASE,
    level: 'error',
    message: runsMissing ? `${name} has no result for ${runsMissing} of its runs.` : `${name} has no result.`,
    advice: advice ?? `Put \`${text}\` in the name of a test, or in a comment above it.`,
    ...about(defined),
  };
}

function skippedFinding(defined: Case, name: string): Finding {
  const [message, advice] = [`Every test of ${name} was skipped.`, 'Run one of them, or link a test that runs.'];
  return { rule: SKIPPED_CRITERION, level: 'error', message, advice, ...about(defined) };
}

/** A baseline may excuse every uncovered case, but never a run that checked none. */
function nothingRanFinding(skippedCount: number): Finding {
  const cause = skippedCount > 0 ? 'every case with a result was skipped' : 'the results name none of the cases';
  const advice = 'Link at least one passing test to a case. A baseline can then hold the other cases.';
  return { rule: 'gate/nothing-ran', level: 'error', message: `No case ran: ${cause}.`, advice };
}

function mentionFindings({ mentions, byId, criteria }: Specs): Finding[] {
  const undefinedIds = [...mentions].filter(([id]) => !byId.has(id));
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
