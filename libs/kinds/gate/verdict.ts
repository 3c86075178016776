import { hasError, type Finding } from '../../core/finding.ts';
import { rowOf } from '../../report/rows.ts';
import { effectiveMode } from '../../runtime/sandbox/mode.ts';
import { writeAtomic } from '../../repo/files/write.ts';
import type { Workspace } from '../../core/workspace.ts';
import { REASONS, type CriterionData, type CriterionStatus, type GateData, type Reason } from './data.ts';
import type { Evidence, Sources } from './evidence.ts';
import type { ChecklistFacts } from './layers/checklist.ts';
import { FAILED_CASE, OPEN_ITEM, UNCOVERED_CASE, type Layer } from './layers/layer.ts';
import type { ResultsFacts } from './layers/results.ts';
import type { TraceabilityFacts } from './layers/traceability.ts';
import { writeMarkers } from './markers.ts';
import type { Phase } from './plan.ts';
import { acceptanceReport } from './report.ts';
import { sandboxData } from './sandbox-data.ts';
import { staleResults } from './staleness.ts';

type Judged<Facts> = Pick<Layer<Facts>, 'findings' | 'details'>;

/** The three layers, and what else bears on the verdict. */
export interface Judgements {
  results: Judged<ResultsFacts>;
  checklist: Judged<ChecklistFacts>;
  traceability: Judged<TraceabilityFacts>;
  /** The pre-run check's findings. */
  preRun: readonly Finding[];
  /** Why something that the gate needs did not run. */
  notRun?: readonly Finding[];
  /** The tests are known to have run on today's sources, so the age of the results says nothing. */
  isFresh: boolean;
}

const LISTED_APART = new Set([FAILED_CASE, UNCOVERED_CASE, OPEN_ITEM]);

/** Decides Gate 3.5, and writes the report and the markers. `own` holds the findings that no layer has. */
export function recordVerdict(evidence: Evidence, judgements: Judgements): { data: GateData; own: Finding[] } {
  const { workspace, plan, preRun } = evidence.sources;
  const { results, checklist, traceability, notRun = [] } = judgements;
  const layers = [results, checklist, traceability];
  const stale = judgements.isFresh ? [] : staleResults(evidence, results.details.lastTimestamp);
  const reasons = new Set<Reason>(layers.flatMap(({ details }) => details.reasons));
  if (hasError(judgements.preRun)) reasons.add('pre_run_failed');
  if (hasError(stale)) reasons.add('stale_results');
  if (notRun.length > 0) reasons.add('could_not_run');
  const reason = REASONS.find((candidate) => reasons.has(candidate)) ?? null;

  const { items } = checklist.details;
  const { criteria } = traceability.details;
  const criteriaThat = (...statuses: CriterionStatus[]): CriterionData[] =>
    criteria
      .filter(({ status }) => statuses.includes(status))
      .map(({ ac_id, description, linked_case_ids, status }) => ({ ac_id, description, linked_case_ids, status }));
  const open = items.filter(({ checked }) => !checked);
  const findings = [...notRun, ...judgements.preRun, ...layers.flatMap((layer) => layer.findings), ...stale];
  const data: GateData = {
    ...results.details.data,
    gate: { result: reason ? 'FAIL' : 'PASS', reason },
    checklist: {
      total: items.length,
      checked: items.length - open.length,
      unchecked_items: open.map(({ text, file }) => ({ text, file: file.slice(plan.specFolder.length) })),
    },
    ac_trace: {
      total: criteria.length,
      passed: criteria.filter(({ status }) => status === 'PASS').length,
      failed_criteria: criteriaThat('FAIL', 'NO_LINKED_CASES'),
      skipped_criteria: criteriaThat('SKIPPED'),
      manual_criteria: criteriaThat('MANUAL'),
    },
    pre_run: preRunData(evidence.sources, judgements),
    sandbox: preRun?.sandbox ?? sandboxData(plan, effectiveMode(plan.sandbox.mode, workspace.env), []),
    report_path: plan.report,
    findings: findings.filter(({ rule }) => !LISTED_APART.has(rule)).map(rowOf),
  };

  // The report comes first: a pass that could not be written down leaves no marker.
  writeReport(workspace, plan.report, acceptanceReport(data, { items, criteria, specFolder: plan.specFolder }));
  const guardProblems = writeMarkers(workspace, reason === null);
  data.findings.push(...guardProblems.map(rowOf));
  return { data, own: [...stale, ...guardProblems] };
}

/** Leaves an identical report alone: where git tracks it, it is an input of other checks. */
export function writeReport(workspace: Workspace, path: string, text: string): void {
  try {
    if (workspace.readText(path) === text) return;
  } catch {
    // There is no readable report yet.
  }
  writeAtomic(workspace.absolute(path), text, { disposable: true });
}

function preRunData({ plan, preRun }: Sources, judgements: Judgements): GateData['pre_run'] {
  const pathOf = (stage: Phase['stage']): string | null =>
    plan.phases.find((phase) => phase.stage === stage)?.results.join(', ') ?? null;
  const mode =
    plan.phases.length === 0 ? 'none' : plan.phases[0]?.stage === 'pre_run' ? 'pre_run_command' : 'two_phase';
  const isUnexplained =
    mode === 'none' && plan.dependsOn.length === 0 && judgements.results.details.data.uncovered_cases.length > 0;
  const failures = judgements.preRun.filter(({ rule }) => rule === 'gate/command').map(({ message }) => message);
  return {
    mode,
    commands: preRun?.commands ?? [],
    result_paths: {
      final: plan.results.join(', '),
      regression: pathOf('regression'),
      incremental: pathOf('incremental'),
    },
    merge_strategy: mode === 'two_phase' ? 'last-write-wins' : null,
    diagnostics: isUnexplained ? ['No command is configured, so the results may come from a partial run.'] : failures,
    suggestions: isUnexplained
      ? ['Set verify.pre_run_command in logos/logos.config.json, or gate.command in verigraph.json.']
      : [],
  };
}
