import { setMaxListeners } from 'node:events';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export class Interrupted extends Error {
  override readonly name = 'Interrupted';
}

/** Turns Ctrl-C into an aborted signal while `work` lasts, so that it can clean up. Then throws `Interrupted`. */
export async function interruptible<Value>(work: (signal: AbortSignal) => Promise<Value>): Promise<Value> {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  const interrupt = (): void => controller.abort(new Interrupted('Interrupted.'));
  for (const name of SIGNALS) process.on(name, interrupt);
  try {
    const value = await work(controller.signal);
    controller.signal.throwIfAborted();
    return value;
  } finally {
    for (const name of SIGNALS) process.off(name, interrupt);
  }
}
