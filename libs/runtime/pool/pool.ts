import { VerigraphError, messageOf } from '../../core/error.ts';

export interface Pool<Task, Answer> {
  /** Rejects if the task throws, times out or crashes its worker. Other tasks are not disturbed. */
  run(task: Task, timeoutSeconds: number, signal?: AbortSignal): Promise<Answer>;
  close(): Promise<void>;
}

export interface PoolOptions {
  /** A module whose default export does one task. */
  workerFile: string;
  workerData?: unknown;
  size: number;
}

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Keep at most `size` tasks in flight: a task's time starts when it is handed over. */
export async function workerPool<Task, Answer>({
  workerFile,
  workerData,
  size,
}: PoolOptions): Promise<Pool<Task, Answer>> {
  const { Piscina } = await import('piscina');
  const piscina = new Piscina<Task, Answer>({
    filename: workerFile,
    workerData,
    minThreads: size,
    maxThreads: size,
    // A worker that sleeps in Atomics.wait would not reap its child processes.
    atomics: 'disabled',
    recordTiming: false,
  });
  // When an idle worker dies, the pool replaces it and no task has failed.
  piscina.on('error', () => undefined);
  return {
    run: (task, timeoutSeconds, signal) =>
      withDeadline(timeoutSeconds, signal, (stop) =>
        piscina.run(task, { signal: stop }).catch((error: unknown) => {
          throw new VerigraphError(`The thread that ran the check crashed: ${messageOf(error)}`, {
            advice: 'Run it again with `--jobs 1`, in case the machine ran out of memory.',
          });
        }),
      ),
    close: () => piscina.destroy(),
  };
}

/** Runs tasks in this thread, which is quicker for small work. A task that waits can be abandoned, but a busy loop cannot. */
export function inlinePool<Task, Answer>(work: (task: Task, stop: AbortSignal) => Promise<Answer>): Pool<Task, Answer> {
  return {
    run: (task, timeoutSeconds, signal) => withDeadline(timeoutSeconds, signal, (stop) => work(task, stop)),
    close: () => Promise.resolve(),
  };
}

async function withDeadline<Answer>(
  seconds: number,
  signal: AbortSignal | undefined,
  work: (stop: AbortSignal) => Promise<Answer>,
): Promise<Answer> {
  signal?.throwIfAborted();
  const controller = new AbortController();
  const interrupt = (): void => controller.abort(signal?.reason);
  const expire = (): void =>
    controller.abort(new VerigraphError(`The check hung: no answer after ${seconds} seconds.`));
  const timer = seconds > 0 ? setTimeout(expire, Math.min(seconds * 1000, LONGEST_TIMER_MS)) : undefined;
  signal?.addEventListener('abort', interrupt);
  try {
    return await new Promise<Answer>((resolve, reject) => {
      controller.signal.addEventListener('abort', () => reject(controller.signal.reason));
      work(controller.signal).then(resolve, reject);
    });
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', interrupt);
  }
}
