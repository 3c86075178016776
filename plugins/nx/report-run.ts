import type { PostTasksExecutionContext } from '@nx/devkit';
import type { Check } from '../../libs/core/check.ts';
import { isClean, type Result, type Run } from '../../libs/core/result.ts';
import { adoptionNotes } from '../../libs/engine/adoption-notes.ts';
import { hostTargetNames } from '../../libs/engine/dependencies.ts';
import { completeRun, saveNxRecord } from '../../libs/engine/nx-record.ts';
import { readResult } from '../../libs/engine/result-store.ts';
import { runChecks } from '../../libs/engine/run-checks.ts';
import { prepareOutFolder } from '../../libs/repo/files/out-folder.ts';
import { OUT_FOLDER } from '../../libs/repo/files/paths.ts';
import { writeAtomic } from '../../libs/repo/files/write.ts';
import { NO_COLOURS } from '../../libs/report/colours.ts';
import { runEnvelope } from '../../libs/report/json.ts';
import { jsonText } from '../../libs/report/rows.ts';
import { runText, summaryText } from '../../libs/report/text.ts';
import { ALWAYS_TAG, unselectableInputs } from './always-tag.ts';
import { excludedProjects, isAffectedRun, stopsAtFirstFailure } from './command-line.ts';
import { VERIFY, projectName } from './names.ts';
import { inputContext } from './nx-inputs.ts';
import { SUCCEEDED } from './record-builds.ts';
import type { NxRunContext } from './run-context.ts';

const NOT_REACHED = 'this Nx run did not reach it';

/** Writes the merged report of the run's tasks, and prints its summary. `asked` are the kinds that the user named. */
export async function reportRun(
  context: NxRunContext,
  hook: PostTasksExecutionContext,
  asked: readonly string[],
): Promise<void> {
  const { workspace, plan } = context;
  const results = resultsOfRun(context, hook);
  await runSkippedVerdicts(context, hook, asked, results);
  const isAffected = isAffectedRun(hook.argv ?? []);
  if (results.size === 0 && !isAffected) return;

  const missing = plan.checks.filter(({ id, onRequest }) => !results.has(id) && !onRequest);
  const wanted = missing.filter(({ kind }) => asked.includes(kind));
  const unselectable = unselectableInputs(plan, inputContext(workspace, plan));
  const unselected = isAffected ? unselectedChecks(context, hook, wanted) : [];
  const reasons = new Map<string, string>();
  for (const check of wanted) {
    const blocker = blockerOf(context, hook, check);
    const input = unselected.includes(check) && unselectable(check);
    if (blocker) reasons.set(check.id, `${blocker} did not pass`);
    else if (input) reasons.set(check.id, `nx affected cannot see ${input}; run the projects tagged ${ALWAYS_TAG}`);
  }

  prepareOutFolder(workspace);
  const notAffected = isAffected ? unselected.filter(({ id }) => !reasons.has(id)) : [];
  const ended = plan.checks.flatMap(({ id }) => results.get(id) ?? []);
  const hasPlaces = ended.some(({ findings, fixed }) => [...findings, ...fixed].some(({ file }) => file));
  const projects = hasPlaces ? context.host.projectNames() : undefined;
  saveNxRecord(workspace, { projects, notAffected, judgedKinds: isAffected ? asked : [] });
  const run = await completeRun(workspace, plan.checks, {
    root: workspace.root,
    results: ended,
    notRun: missing.map(({ id }) => ({ check: id, reason: reasons.get(id) ?? NOT_REACHED })),
    notApplicable: plan.notApplicable,
    notes: [...plan.notes, ...adoptionNotes(workspace, ended)],
  });
  const report = jsonText(runEnvelope('verify', run));
  writeAtomic(workspace.absolute(`${OUT_FOLDER}/report.json`), report, { disposable: true });
  printSummary(run, asked, reasons);
}

/** The output folder also holds the results of earlier runs, so this goes by the run's tasks. */
function resultsOfRun(context: NxRunContext, hook: PostTasksExecutionContext): Map<string, Result> {
  const results = new Map<string, Result>();
  for (const check of context.plan.checks) {
    const status = statusOf(context, hook, check) ?? '';
    const result =
      status === 'failure' || SUCCEEDED.includes(status) ? readResult(context.workspace, check.id) : undefined;
    // A batch that died fails its tasks, and leaves an earlier run's passes on disk.
    const isLeftOver = status === 'failure' && result !== undefined && isClean(result);
    if (result && !isLeftOver) results.set(check.id, result);
  }
  return results;
}

/** Nx skips a task whose dependency failed, but a verdict must still replace the report of an earlier pass. */
async function runSkippedVerdicts(
  context: NxRunContext,
  hook: PostTasksExecutionContext,
  asked: readonly string[],
  results: Map<string, Result>,
): Promise<void> {
  const { workspace, plan } = context;
  for (const check of plan.checks.filter(({ always, id }) => always && !results.has(id))) {
    const blocker = blockerOf(context, hook, check, asked.includes(check.kind));
    if (!blocker) continue;
    const { notStarted } = await import('../../libs/engine/run-in-pool.ts');
    const earlier = plan
      .checksBefore(check)
      .map((before) => ({ check: before, result: results.get(before.id) ?? notStarted(before, blocker) }));
    for (const result of await runChecks(workspace, [check], { earlier, jobs: 0 })) results.set(check.id, result);
  }
}

/** Of the checks that an affected run left out, those that were left out only because the change does not reach them. */
function unselectedChecks({ host }: NxRunContext, hook: PostTasksExecutionContext, checks: Check[]): Check[] {
  const statuses = Object.values(hook.taskResults).map(({ status }) => status as string);
  const hasBailed = statuses.includes('failure') && stopsAtFirstFailure(hook.argv, process.env);
  if (hasBailed || statuses.includes('stopped')) return [];
  const patterns = excludedProjects(hook.argv);
  const excluded = new Set(patterns.length > 0 ? host.matchingProjects(patterns) : []);
  const selected = new Set(Object.values(hook.taskResults).map(({ task }) => task.target.project));
  return checks.filter(({ id }) => !excluded.has(projectName(id)) && !selected.has(projectName(id)));
}

function statusOf({ plan }: NxRunContext, hook: PostTasksExecutionContext, check: Check): string | undefined {
  const taskOf = (kind: string): string => `${projectName(check.id)}:${plan.targetName(kind)}`;
  return (hook.taskResults[taskOf(check.kind)] ?? hook.taskResults[taskOf(VERIFY)])?.status;
}

/** The failed task that kept the check from running. A host's failure counts only if the run asked for the check. */
function blockerOf(
  context: NxRunContext,
  hook: PostTasksExecutionContext,
  check: Check,
  wasAskedFor = true,
): string | undefined {
  const hostTasks = wasAskedFor ? context.host.tasksBehind(hostTargetNames(check)) : [];
  const failed = hostTasks.find(({ id }) => hook.taskResults[id]?.status === 'failure');
  const blockerThrough = (before: Check): string | undefined =>
    statusOf(context, hook, before) === 'failure' ? before.id : blockerOf(context, hook, before, wasAskedFor);
  return failed?.id ?? context.plan.checksBefore(check).map(blockerThrough).find(Boolean);
}

/** Nx shows the output of failed tasks and hides the rest, so the findings are printed only when all passed. */
function printSummary(run: Run, asked: readonly string[], reasons: ReadonlyMap<string, string>): void {
  const shown: Run = {
    ...run,
    notRun: run.notRun.filter(({ check }) => reasons.has(check)),
    notApplicable: run.notApplicable.filter(({ kind }) => asked.includes(kind)),
  };
  if (shown.results.length + shown.notRun.length === 0) return;
  process.stdout.write(run.results.every(isClean) ? runText(shown, NO_COLOURS) : `${summaryText(shown, NO_COLOURS)}\n`);
}
