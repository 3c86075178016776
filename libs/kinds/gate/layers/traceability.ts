import { hasError, type Finding, type Level } from '../../../core/finding.ts';
import type { Table } from '../../../core/result.ts';
import type { CriterionData, CriterionStatus } from '../data.ts';
import type { Ledger, TestStatus } from '../results/ledger.ts';
import type { Criterion, Specs } from '../specs/model.ts';
import { UNCOVERED_LINK, strictly, type Layer } from './layer.ts';

export type LinkState = TestStatus | 'manual' | 'uncovered' | 'undefined';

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
  SKIPPED: 'warn',
  FAIL: 'error',
  NO_LINKED_CASES: 'error',
};
const LINK_PROBLEMS: Partial<Record<LinkState, { rule: string; says: string }>> = {
  fail: { rule: 'gate/failed-link', says: 'failed' },
  undefined: { rule: 'gate/dead-link', says: 'no spec defines' },
  uncovered: { rule: UNCOVERED_LINK, says: 'has no result' },
  skip: { rule: 'gate/skipped-link', says: 'was skipped' },
};

export function judgeTraceability(specs: Specs, ledger: Ledger, strict: boolean): Layer<TraceabilityFacts> {
  const stateOf = (id: string): LinkState => {
    const defined = specs.cases.get(id);
    return !defined ? 'undefined' : defined.manual ? 'manual' : (ledger.resultOf(defined)?.status ?? 'uncovered');
  };
  const findings: Finding[] = [];
  const criteria = specs.criteria.map((criterion): TracedCriterion => {
    const { id, description, links } = criterion;
    const states = links.map(stateOf);
    for (const finding of findingsOf(criterion, states, strict)) findings.push(finding);
    return { ac_id: id, description, linked_case_ids: links, status: statusOf(states), states };
  });
  if (criteria.length === 0) {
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
  if (states.some((state) => state === 'fail' || state === 'uncovered' || state === 'undefined')) return 'FAIL';
  return states.includes('pass') ? 'PASS' : states.includes('skip') ? 'SKIPPED' : 'MANUAL';
}

function findingsOf({ id, links, file, line }: Criterion, states: readonly LinkState[], strict: boolean): Finding[] {
  if (links.length === 0) {
    const advice = 'Name the cases that cover it.';
    return [
      { rule: 'gate/unlinked-criterion', level: 'error', message: `${id} links no test case.`, advice, file, line },
    ];
  }
  return states.flatMap((state, index) => {
    const problem = LINK_PROBLEMS[state];
    if (!problem) return [];
    const level = state === 'skip' ? strictly(strict) : 'error';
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
