import type { ExecutorContext, TargetConfiguration } from '@nx/devkit';
import { VerigraphError, couldNotRunFinding } from '../../libs/core/error.ts';
import { isClean, type Result } from '../../libs/core/result.ts';
import { readResult } from '../../libs/engine/result-store.ts';
import { runChecks } from '../../libs/engine/run-checks.ts';
import { notStarted } from '../../libs/engine/run-in-pool.ts';
import { NO_COLOURS } from '../../libs/report/colours.ts';
import { resultText } from '../../libs/report/text.ts';
import { interruptible } from '../../libs/runtime/pool/interruptible.ts';
import { editGuard } from './edits-during-run.ts';
import { mergedTarget } from './host-defaults.ts';
import { makePlan } from './plan.ts';
import { RememberingWorkspace } from './remembering-workspace.ts';
import { NxRunContext } from './run-context.ts';
import { targetProblem } from './target-contract.ts';

export interface CheckTask {
  id: string;
  /** The id of its check. */
  check: string;
  project: string;
  target: string;
}

export interface Answer {
  task: string;
  result: { success: boolean; terminalOutput: string; startTime?: number; endTime?: number };
}

/** Runs the checks of these tasks through the pool, and answers for every task once. */
export async function runTasks(
  tasks: readonly CheckTask[],
  context: ExecutorContext,
  answer: (answer: Answer) => void,
): Promise<void> {
  // Nx sets this for every task, and each worker would warn that the two disagree.
  if (process.env.NO_COLOR) delete process.env.FORCE_COLOR;
  const workspace = new RememberingWorkspace(context.root);
  const plan = await makePlan(workspace, pluginOptions(context), kindsOf(tasks));
  const run = new NxRunContext(workspace, plan, context.projectGraph);
  const known = new Map(plan.checks.map((check) => [check.id, check]));
  const taskOf = new Map(tasks.map((task) => [task.check, task]));
  const startTimes = new Map<string, number>();
  const onStart = ({ id }: { id: string }): void => void startTimes.set(id, Date.now());

  const report = (result: Result): void =>
    answer({
      task: taskOf.get(result.check)?.id ?? result.check,
      result: {
        success: isClean(result),
        // Nx replays this text from the cache, wherever it is shown, so it holds no colours.
        terminalOutput: resultText(result, NO_COLOURS),
        startTime: startTimes.get(result.check),
        endTime: Date.now(),
      },
    });

  const checks = tasks.map((task) => {
    const check = known.get(task.check) ?? { id: task.check, kind: '', description: '', options: {}, inputs: {} };
    const problem = known.has(check.id) ? targetProblem(run, check, targetOf(task, context)) : vanished(check.id);
    return problem ? { ...check, broken: couldNotRunFinding(problem) } : check;
  });
  const earlier = [...new Set(checks.flatMap((check) => check.after ?? []))]
    .filter((id) => !taskOf.has(id))
    .flatMap((id) => known.get(id) ?? [])
    .map((check) => ({ check, result: readResult(workspace, check.id) ?? notStarted(check, check.id) }));
  const review = editGuard(run, checks);
  await interruptible((signal) =>
    runChecks(workspace, checks, {
      signal,
      // Checks that only read files are quicker in this thread, where they share what has been read and hashed.
      workers: !checks.every(({ runsNothing }) => runsNothing),
      earlier,
      review,
      resolveTarget: run.host.resolveTarget,
      onStart,
      onResult: report,
    }),
  );
}

/** A check's id starts with its kind. */
function kindsOf(tasks: readonly CheckTask[]): string[] {
  return [...new Set(tasks.map(({ check }) => check.split(':')[0] ?? ''))];
}

function targetOf({ project, target }: CheckTask, { projectGraph }: ExecutorContext): TargetConfiguration {
  return mergedTarget(projectGraph, project, target) ?? {};
}

function pluginOptions({ nxJsonConfiguration }: ExecutorContext): unknown {
  const entry = nxJsonConfiguration.plugins?.find((it) => typeof it !== 'string' && it.plugin === 'verigraph');
  return typeof entry === 'object' ? entry.options : undefined;
}

function vanished(checkId: string): VerigraphError {
  return new VerigraphError(`There is no check ${checkId} any more.`, { advice: 'Run `nx reset`, and try again.' });
}
