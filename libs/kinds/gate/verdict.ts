import { COULD_NOT_RUN, VerigraphError, couldNotRunFinding, errorCodeOf } from '../../core/error.ts';
import { hasError, type Finding } from '../../core/finding.ts';
import type { CheckContext } from '../../core/kind.ts';
import { isClean, type Outcome, type Result } from '../../core/result.ts';
import { maskSecrets } from '../../core/secrets.ts';
import { effectiveMode } from '../../runtime/sandbox/mode.ts';
import { checkId, type Step } from './checks.ts';
import type { VerdictDetails } from './data.ts';
import { Evidence } from './evidence.ts';
import { gateData, rowOf, type ProjectJudgement } from './gate-data.ts';
import { FAILED_CASE, type Layer } from './layers/layer.ts';
import { writeMarkers } from './markers.ts';
import { writesResults, type GatePlan } from './plan.ts';
import { acceptanceReport, unjudgedReport, writeReport } from './report.ts';
import { staleResults } from './staleness.ts';

/** Decides Gate 3.5 over every project, and writes the report and the markers. */
export async function runVerdict(plan: GatePlan, context: CheckContext): Promise<Outcome<VerdictDetails>> {
  const { workspace, upstream } = context;
  try {
    return await decide(plan, context);
  } catch (error) {
    const cause = couldNotRunFinding(error);
    cause.message = maskSecrets(cause.message, workspace.env);
    if (!plan.keepsReportOnError) {
      writeMarkers(workspace, false);
      writeReport(workspace, plan.report, unjudgedReport([rowOf(cause)]));
    }
    const isTold = upstream.some(({ status, blockedBy }) => status === 'could-not-run' && !blockedBy);
    const summary = new VerigraphError(`Gate 3.5 could not be judged, which ${plan.report} records as FAIL.`);
    const { message, file, line, advice } = cause;
    const code = error instanceof VerigraphError ? errorCodeOf(error) : undefined;
    const details = { error: { code, message, place: { file, line, advice } } };
    return { findings: [isTold ? couldNotRunFinding(summary) : cause], examined: {}, couldNotRun: true, details };
  }
}

async function decide(plan: GatePlan, context: CheckContext): Promise<Outcome<VerdictDetails>> {
  const { workspace, upstream } = context;
  const judgements: ProjectJudgement[] = [];
  for (const project of plan.projects)
    judgements.push(await judgeProject(new Evidence(plan, project, context), context));
  context.signal?.throwIfAborted();
  const data = gateData(plan, judgements, effectiveMode(plan.sandbox.mode, workspace.env));
  const items = judgements.flatMap(({ checklist }) => checklist.details.items);
  const criteria = judgements.flatMap(({ traceability }) => traceability.details.criteria);
  // The report comes first: a pass that could not be written down leaves no marker.
  writeReport(workspace, plan.report, acceptanceReport(data, { items, criteria, specFolder: plan.specFolder }));
  const guardProblems = writeMarkers(workspace, data.gate.reason === null);
  data.findings.push(...guardProblems.map(rowOf));

  const findings = [...judgements.flatMap(({ untold, stale }) => [...untold, ...stale]), ...guardProblems];
  if (data.gate.reason) {
    const ranAll = judgements.every(({ notRun }) => notRun.length === 0);
    const isExcused = ranAll && upstream.every(isClean) && !hasError(findings);
    const because = isExcused ? ', though the baseline holds all its gaps' : '';
    const message = `Gate 3.5: FAIL (${data.gate.reason})${because}.`;
    findings.push({ rule: 'gate/verdict', level: isExcused ? 'warn' : 'error', message, file: plan.report });
  }
  return { findings, examined: { verdicts: 1 }, details: data };
}

/** Takes each layer from its check's result. One that was held back is judged here, so that the report says what failed. */
async function judgeProject(evidence: Evidence, { workspace, upstream }: CheckContext): Promise<ProjectJudgement> {
  const { project, preRun } = evidence;
  const resultOf = (step: Step): Result | undefined => upstream.find(({ check }) => check === checkId(step, project));
  const layer = async <Facts>(step: Step, judge: () => Promise<Layer<Facts>>): Promise<Layer<Facts>> =>
    resultOf(step)?.details ? (resultOf(step) as unknown as Layer<Facts>) : judge();
  const results = await layer('results', () => evidence.results());
  const checklist = await layer('checklist', () => evidence.checklist());
  const traceability = await layer('traceability', () => evidence.traceability());

  const command = preRun && resultOf('pre-run');
  const steps: Step[] = [
    ...(project.phases.length > 0 ? ['pre-run' as const] : []),
    'results',
    'checklist',
    'traceability',
  ];
  const notRun = steps
    .filter((step) => !resultOf(step)?.details && (!command || isClean(command)))
    .map((step): Finding => {
      const message = resultOf(step)?.findings[0]?.message ?? `${checkId(step, project)} was not run.`;
      return { rule: COULD_NOT_RUN, level: 'error', message };
    });
  const ofUnknownAge = writesResults(project)
    ? []
    : evidence.resultFiles().filter((file) => !evidence.writerOf(file)?.isCurrent);
  // A target that declares no outputs may have written them, and Nx does not run it again for a change to the specs.
  const mayBeReplayed = evidence.dependencies.some(({ hasPassed, outputs }) => hasPassed && outputs?.length === 0);
  const specs = mayBeReplayed ? [] : results.details.specFiles;
  const stale = await staleResults(workspace, ofUnknownAge, { specs, folder: project.folder });
  const untold = resultOf('results')?.details ? [] : results.findings.filter(({ rule }) => rule === FAILED_CASE);
  return { project, preRun, results, checklist, traceability, command: command?.findings ?? [], notRun, stale, untold };
}
