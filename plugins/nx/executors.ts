import type { ExecutorContext, TaskGraph } from '@nx/devkit';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { CHECK_EXECUTOR } from '../../libs/setup/executor-names.ts';
import { nxIsOlderThan } from '../../libs/setup/installed.ts';
import type { Answer, CheckTask } from './run-tasks.ts';

interface Options {
  check: string;
}

/** Serves both executors. Nx retries for ever a task that gets no answer, and fails the batch if this throws. */
export function batch(
  { tasks }: TaskGraph,
  options: Record<string, Options>,
  _overrides: unknown,
  context: ExecutorContext,
): AsyncIterator<Answer> {
  const answers = new PassThrough({ objectMode: true });
  const all = Object.values(tasks).map(({ id, target }) => ({ id, ...target, check: options[id]?.check ?? '' }));
  // Early releases of Nx 22 store the output of a task in a batch, but do not show it.
  const hidesOutput = nxIsOlderThan({ absolute: (path) => join(context.root, path) }, 22, 6);
  const pass = (answer: Answer): void => {
    if (hidesOutput && !answer.result.success) process.stdout.write(answer.result.terminalOutput);
    answers.write(answer);
  };
  execute(all, context, pass).then(
    () => answers.end(),
    (error: Error) => answers.destroy(error),
  );
  return answers[Symbol.asyncIterator]();
}

/** For `--batch=false`. */
export async function single({ check }: Options, context: ExecutorContext): Promise<{ success: boolean }> {
  const { projectName: project = '', targetName: target = '' } = context;
  let success = false;
  await execute([{ id: `${project}:${target}`, project, target, check }], context, ({ result }) => {
    process.stdout.write(result.terminalOutput);
    success = result.success;
  });
  return { success };
}

async function execute(tasks: CheckTask[], context: ExecutorContext, answer: (answer: Answer) => void): Promise<void> {
  const toRun: CheckTask[] = [];
  for (const task of tasks) {
    if (followsItsCheck(task, context)) answer({ task: task.id, result: { success: true, terminalOutput: '' } });
    else toRun.push(task);
  }
  if (toRun.length > 0) await (await import('./run-tasks.ts')).runTasks(toRun, context, answer);
}

/** True for a `verify` task that Nx started after its check passed. One that lost that edge runs the check itself. */
function followsItsCheck({ id, project }: CheckTask, { taskGraph, projectGraph }: ExecutorContext): boolean {
  const targets = projectGraph.nodes[project]?.data.targets ?? {};
  return (taskGraph?.dependencies[id] ?? []).some((edge: string | { id: string }) => {
    const before = taskGraph?.tasks[typeof edge === 'string' ? edge : edge.id]?.target;
    return before?.project === project && targets[before.target]?.executor === CHECK_EXECUTOR;
  });
}
