import { hasError, type Finding } from '../../core/finding.ts';
import type { SandboxMode } from '../../runtime/sandbox/mode.ts';
import { joinSandboxData } from './command/sandbox-data.ts';
import { REASONS, type CriterionData, type CriterionStatus, type FindingData, type GateData } from './data.ts';
import type { PreRunFacts, Reason, ResultsData } from './data.ts';
import type { ChecklistFacts } from './layers/checklist.ts';
import { FAILED_CASE, OPEN_ITEM, UNCOVERED_CASE, type Layer } from './layers/layer.ts';
import { withPercentages, type ResultsFacts } from './layers/results.ts';
import type { TraceabilityFacts } from './layers/traceability.ts';
import { isTwoPhase, type GatePlan, type Phase, type ProjectPlan } from './plan.ts';

/** One project's three layers, and what else decides the verdict. */
export interface ProjectJudgement {
  project: ProjectPlan;
  preRun?: PreRunFacts;
  results: Layer<ResultsFacts>;
  checklist: Layer<ChecklistFacts>;
  traceability: Layer<TraceabilityFacts>;
  /** The findings of the test command. */
  command: readonly Finding[];
  /** Why something that the gate needs did not run. */
  notRun: readonly Finding[];
  stale: readonly Finding[];
  /** The failed cases of a layer that was held back, and so has not shown them. */
  untold: readonly Finding[];
}

const LISTED_APART = new Set([FAILED_CASE, UNCOVERED_CASE, OPEN_ITEM]);

/** Joins the projects into one verdict, in the shape that `openlogos verify` prints. */
export function gateData(plan: GatePlan, judgements: readonly ProjectJudgement[], mode: SandboxMode): GateData {
  const reasons = new Set(judgements.flatMap(reasonsOf));
  const reason = REASONS.find((candidate) => reasons.has(candidate)) ?? null;
  const items = judgements.flatMap(({ checklist }) => checklist.details.items);
  const open = items.filter(({ checked }) => !checked);
  const criteria = judgements.flatMap(({ traceability }) => traceability.details.criteria);
  const criteriaThat = (...statuses: CriterionStatus[]): CriterionData[] =>
    criteria
      .filter(({ status }) => statuses.includes(status))
      .map(({ ac_id, description, linked_case_ids, status }) => ({ ac_id, description, linked_case_ids, status }));
  const findings = judgements.flatMap(({ notRun, command, results, checklist, traceability, stale }) =>
    [notRun, command, results.findings, checklist.findings, traceability.findings, stale].flat(),
  );
  return {
    ...joinResults(judgements.map(({ results }) => results.details.data)),
    gate: { result: reason ? 'FAIL' : 'PASS', reason },
    checklist: {
      total: items.length,
      checked: items.length - open.length,
      unchecked_items: open.map(({ text, file }) => ({ text, file: file.slice(plan.specFolder.length) })),
    },
    ac_trace: {
      total: criteria.length,
      passed: criteriaThat('PASS').length,
      failed_criteria: criteriaThat('FAIL', 'NO_LINKED_CASES', 'SKIPPED'),
      skipped_criteria: criteriaThat('SKIPPED'),
      manual_criteria: criteriaThat('MANUAL'),
    },
    pre_run: preRunData(judgements),
    sandbox: joinSandboxData(
      plan,
      mode,
      judgements.flatMap(({ preRun }) => preRun?.sandbox ?? []),
    ),
    report_path: plan.report,
    features: judgements.flatMap(({ results }) => results.details.features),
    findings: findings.filter(({ rule }) => !LISTED_APART.has(rule)).map(rowOf),
  };
}

export function rowOf({ rule, level, message, advice, file, line }: Finding): FindingData {
  return { id: rule, level, message, ...(advice && { advice }), ...(file && { file }), ...(line && { line }) };
}

function reasonsOf({ results, checklist, traceability, command, stale, notRun }: ProjectJudgement): Reason[] {
  const reasons = [results, checklist, traceability].flatMap(({ details }) => details.reasons);
  if (hasError(command)) reasons.push('pre_run_failed');
  if (hasError(stale)) reasons.push('stale_results');
  if (notRun.length > 0) reasons.push('could_not_run');
  return reasons;
}

function joinResults(parts: readonly ResultsData[]): ResultsData {
  const total = (key: keyof ResultsData['summary']): number =>
    parts.reduce((sum, { summary }) => sum + summary[key], 0);
  const counts = Object.keys(parts[0]?.summary ?? {}).map((key) => [key, total(key as keyof ResultsData['summary'])]);
  const checks = parts.map(({ consistency }) => consistency);
  return {
    summary: withPercentages(Object.fromEntries(counts)),
    failed_cases: parts.flatMap((part) => part.failed_cases),
    uncovered_cases: parts.flatMap((part) => part.uncovered_cases),
    skipped_cases: parts.flatMap((part) => part.skipped_cases),
    manual_cases: parts.flatMap((part) => part.manual_cases),
    consistency: {
      ok: checks.every(({ ok }) => ok),
      reasons: [...new Set(checks.flatMap((check) => check.reasons))],
      unknown_result_ids: checks.flatMap((check) => check.unknown_result_ids),
      manual_result_ids: checks.flatMap((check) => check.manual_result_ids),
      invalid_results: checks.flatMap((check) => check.invalid_results),
      count_mismatches: [...new Set(checks.flatMap((check) => check.count_mismatches))],
    },
  };
}

function preRunData(judgements: readonly ProjectJudgement[]): GateData['pre_run'] {
  const projects = judgements.map(({ project }) => project);
  const phases = projects.flatMap((project) => project.phases);
  const pathOf = (stage: Phase['stage']): string | null =>
    phases.find((phase) => phase.stage === stage)?.results.join(', ') ?? null;
  const mode = phases.length === 0 ? 'none' : projects.some(isTwoPhase) ? 'two_phase' : 'pre_run_command';
  const mayBePartial = judgements.some(
    ({ project, results }) =>
      mode === 'none' && project.dependsOn.length === 0 && results.details.data.uncovered_cases.length > 0,
  );
  const failures = judgements.flatMap(({ command }) => command.filter(({ rule }) => rule === 'gate/command'));
  return {
    mode,
    commands: judgements.flatMap(({ preRun }) => preRun?.commands ?? []),
    result_paths: {
      final: projects.flatMap(({ results }) => results).join(', '),
      regression: pathOf('regression'),
      incremental: pathOf('incremental'),
    },
    merge_strategy: mode === 'two_phase' ? 'last-write-wins' : null,
    diagnostics: mayBePartial
      ? ['No command is configured, so the results may come from a partial run.']
      : failures.map(({ message }) => message),
    suggestions: mayBePartial
      ? ['Set verify.pre_run_command in logos/logos.config.json, or gate.command in verigraph.json.']
      : [],
  };
}
