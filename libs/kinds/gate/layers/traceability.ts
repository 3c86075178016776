import { hasError, type Finding, type Level } from '../../../core/finding.ts';
import type { Table } from '../../../core/result.ts';
import type { TestStatus } from '../../../repo/results/model.ts';
import { casesWithId, type Criterion, type Specs } from '../../../repo/specs/model.ts';
import type { CriterionData, CriterionStatus } from '../data.ts';
import type { CaseResults } from '../matching/case-results.ts';
import { SKIPPED_CRITERION, UNCOVERED_LINK, listsTestCases, strictly, type Layer } from './layer.ts';

/** A case is `partly-skipped` when one of its tests passed and another was skipped. */
export type LinkState = TestStatus | 'partly-skipped' | 'manual' | 'uncovered' | 'undefined' | 'ambiguous';

export interface TracedCriterion extends CriterionData {
  /** One for each linked ID. */
  states: LinkState[];
}

export interface TraceabilityFacts {
  criteria: TracedCriterion[];
}

const ABSENT = 'The specs trace no acceptance criteria.';
const LEVELS: Record<CriterionStatus, Level> = {
  PASS: 'ok',
  MANUAL: 'info',
  SKIPPED: 'error',
  FAIL: 'error',
  NO_LINKED_CASES: 'error',
};
const LINK_PROBLEMS: Partial<Record<LinkState, { rule: string; says: string }>> = {
  fail: { rule: 'gate/failed-link', says: 'failed' },
  undefined: { rule: 'gate/dead-link', says: 'no spec defines' },
  ambiguous: { rule: 'gate/dead-link', says: 'several other specs define' },
  uncovered: { rule: UNCOVERED_LINK, says: 'has no result' },
  skip: { rule: 'gate/skipped-link', says: 'was skipped' },
  'partly-skipped': { rule: 'gate/skipped-link', says: 'has a test that was skipped' },
};

/** `prefix` goes before every criterion's ID, to tell the projects of a monorepo apart. */
export function judgeTraceability(
  specs: Specs,
  results: CaseResults,
  strict: boolean,
  prefix: string,
): Layer<TraceabilityFacts> {
  const stateOf = (id: string, file: string): LinkState => {
    const namesakes = casesWithId(specs, id);
    const defined = namesakes.length === 1 ? namesakes[0] : namesakes.find((it) => it.file === file);
    if (!defined) return namesakes.length === 0 ? 'undefined' : 'ambiguous';
    if (defined.manual) return 'manual';
    const { status = 'uncovered', hasPass } = results.of(defined) ?? {};
    return status === 'skip' && hasPass ? 'partly-skipped' : status;
  };
  const findings: Finding[] = [];
  const criteria = specs.criteria.map((criterion): TracedCriterion => {
    const { id, description, links, file } = criterion;
    const states = links.map((link) => stateOf(link, file));
    for (const finding of findingsOf(criterion, states, strict)) findings.push(finding);
    return { ac_id: prefix + id, description, linked_case_ids: links, status: statusOf(states), states };
  });
  if (criteria.length === 0 && listsTestCases(specs)) {
    const advice = 'Add a table under a heading such as "Acceptance Criteria Traceability" or "验收条件追溯".';
    findings.push({ rule: 'gate/no-criteria', level: strictly(strict), message: ABSENT, advice });
  }
  return {
    findings,
    examined: { 'acceptance criteria': criteria.length },
    ...(criteria.length === 0 ? { empty: ABSENT } : { tables: [tableOf(criteria)] }),
    details: { criteria, reasons: hasError(findings) ? ['ac_trace_incomplete'] : [] },
  };
}

function statusOf(states: readonly LinkState[]): CriterionStatus {
  if (states.length === 0) return 'NO_LINKED_CASES';
  const has = (...wanted: LinkState[]): boolean => states.some((state) => wanted.includes(state));
  if (has('fail', 'uncovered', 'undefined', 'ambiguous')) return 'FAIL';
  return has('pass', 'partly-skipped') ? 'PASS' : has('skip') ? 'SKIPPED' : 'MANUAL';
}

function findingsOf({ id, links, file, line }: Criterion, states: readonly LinkState[], strict: boolean): Finding[] {
  if (links.length === 0) {
    const advice = 'Name the cases that cover it.';
    return [
      { rule: 'gate/unlinked-criterion', level: 'error', message: `${id} links no test case.`, advice, file, line },
    ];
  }
  if (statusOf(states) === 'SKIPPED') {
    const [message, advice] = [`Every test of ${id} was skipped.`, 'Run one of them, or link a test that runs.'];
    return [{ rule: SKIPPED_CRITERION, level: 'error', message, advice, content: id, file, line }];
  }
  return states.flatMap((state, index) => {
    const problem = LINK_PROBLEMS[state];
    if (!problem) return [];
    const level = problem.rule === 'gate/skipped-link' ? strictly(strict) : 'error';
    const message = `${id} links ${links[index]}, which ${problem.says}.`;
    return { rule: problem.rule, level, message, content: `${id} ${links[index]}`, file, line };
  });
}

function tableOf(criteria: readonly TracedCriterion[]): Table {
  return {
    title: 'Acceptance criteria',
    columns: ['Criterion', 'Description', 'Tests', 'Status'],
    rows: criteria.map(({ ac_id, description, linked_case_ids, states, status }) => ({
      level: LEVELS[status],
      cells: [ac_id, description, linked_case_ids.map((id, index) => `${id} (${states[index]})`).join(', '), status],
    })),
  };
}
