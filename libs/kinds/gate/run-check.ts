import type { Check } from '../../core/check.ts';
import { COULD_NOT_RUN, VerigraphError, couldNotRunFinding } from '../../core/error.ts';
import { hasError, type Finding } from '../../core/finding.ts';
import type { CheckContext } from '../../core/kind.ts';
import { isClean, type Outcome, type Result } from '../../core/result.ts';
import { rowOf } from '../../report/rows.ts';
import { CHECKLIST, PRE_RUN, RESULTS, TRACEABILITY } from './checks.ts';
import type { PreRunFacts } from './data.ts';
import { Evidence } from './evidence.ts';
import { FAILED_CASE, type Layer } from './layers/layer.ts';
import { withdrawPass, writeMarkers } from './markers.ts';
import type { GatePlan } from './plan.ts';
import { unjudgedReport } from './report.ts';
import { recordVerdict, writeReport } from './verdict.ts';

export async function runCheck(check: Check<GatePlan>, context: CheckContext): Promise<Outcome> {
  const { workspace, upstream, dependencies } = context;
  const plan = check.options;
  if (check.id === PRE_RUN) {
    // Should the run be killed before its verdict, the last pass describes other sources.
    withdrawPass(workspace);
    return (await import('./pre-run.ts')).preRun(plan, context);
  }
  const preRun = upstream.find((result) => result.check === PRE_RUN)?.details as PreRunFacts | undefined;
  const evidence = new Evidence({ workspace, plan, dependencies, preRun });
  if (check.id === RESULTS) return evidence.results();
  if (check.id === CHECKLIST) return evidence.checklist();
  if (check.id === TRACEABILITY) return evidence.traceability();

  try {
    return await verdict(evidence, check.after ?? [], upstream);
  } catch (error) {
    writeMarkers(workspace, false);
    writeReport(workspace, plan.report, unjudgedReport([rowOf(couldNotRunFinding(error))]));
    // A layer has already told the cause.
    if (upstream.some(({ status, blockedBy }) => status === 'could-not-run' && !blockedBy)) {
      throw new VerigraphError(`Gate 3.5 could not be judged, which ${plan.report} records as FAIL.`);
    }
    throw error;
  }
}

/** Takes each layer from its result. One that was held back is judged here, so that the report says what failed. */
async function verdict(evidence: Evidence, expected: readonly string[], upstream: readonly Result[]): Promise<Outcome> {
  const { plan, dependencies, preRun } = evidence.sources;
  const resultOf = (id: string): Result | undefined => upstream.find((result) => result.check === id);
  const layer = async <Facts>(id: string, judge: () => Layer<Facts> | Promise<Layer<Facts>>): Promise<Layer<Facts>> =>
    resultOf(id)?.details ? (resultOf(id) as unknown as Layer<Facts>) : judge();

  const commandResult = preRun && resultOf(PRE_RUN);
  const commandFailed = commandResult !== undefined && !isClean(commandResult);
  const notRun = expected
    .filter((id) => !resultOf(id)?.details && !commandFailed)
    .map((id): Finding => {
      const message = resultOf(id)?.findings[0]?.message ?? `${id} was not run.`;
      return { rule: COULD_NOT_RUN, level: 'error', message };
    });
  const results = await layer(RESULTS, () => evidence.results());
  const { data, own } = recordVerdict(evidence, {
    results,
    checklist: await layer(CHECKLIST, () => evidence.checklist()),
    traceability: await layer(TRACEABILITY, () => evidence.traceability()),
    preRun: commandResult?.findings ?? [],
    notRun,
    isFresh: plan.phases.length > 0 || dependencies.some(({ isCurrent }) => isCurrent),
  });

  const untold = resultOf(RESULTS)?.details ? [] : results.findings.filter(({ rule }) => rule === FAILED_CASE);
  const findings = [...untold, ...own];
  if (data.gate.reason) {
    const isExcused = notRun.length === 0 && upstream.every(isClean) && !hasError(own);
    const because = isExcused ? ', though the baseline holds all its gaps' : '';
    const message = `Gate 3.5: FAIL (${data.gate.reason})${because}.`;
    findings.push({ rule: 'gate/verdict', level: isExcused ? 'warn' : 'error', message, file: plan.report });
  }
  return { findings, examined: { verdicts: 1 }, details: { gate: data.gate, summary: data.summary } };
}
