import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import { setImmediate as yieldTurn } from 'node:timers/promises';
import { endProcesses } from '../../../runtime/process/ownership.ts';
import type { Inferred } from '../discover/example-inputs.ts';
import type { Document, Example } from '../document/read-document.ts';
import type { ExampleFolder } from '../folder/prepare-folder.ts';
import type { ExampleScript } from '../scripts/script.ts';
import { Capture } from './capture.ts';
import { prepareSteps, type ExampleStep } from './prepare-steps.ts';
import { readReport, type Report } from './records.ts';
import { Supervisor } from './supervisor.ts';

export interface ExampleRun extends ExampleScript, Report {
  /** The exit code as a shell reports it, or why the block was stopped. */
  ending: number | 'timeout' | 'flood';
  /** It ended the document's shell, and the blocks after it had to start another. */
  restarted: boolean;
}

/** What is alive while a block runs. */
interface Running {
  supervisor: Supervisor;
  /** Of earlier blocks, whose background processes would stall if nobody read their output. */
  earlier: Set<Capture>;
}

const GRACE_SECONDS = 2;
const STOPPING_ROUNDS = 10;
// The supervisor waits at a FIFO that is not open yet, so this bounds both the open files and how far it runs ahead.
const OPENED_AHEAD = 16;

/** Runs examples in order. Daemons that they leave are removed at the check's end. */
export async function runExamples(
  document: Document,
  examples: readonly Example[],
  folder: ExampleFolder,
  inferred: Inferred | undefined,
): Promise<ExampleRun[]> {
  const token = `docex-${randomUUID()}`;
  const steps = await prepareSteps(document, examples, folder, inferred, token);
  const channels = new Set(
    steps.flatMap(({ channel }) => (channel ? [`${channel}.requests`, `${channel}.replies`] : [])),
  );
  const fifos = [...steps.map(({ fifo }) => fifo), ...channels].map((path) => basename(path));

  const runs: ExampleRun[] = [];
  const captures: Capture[] = [];
  const earlier = new Set<Capture>();
  let supervisor: Supervisor | undefined;
  try {
    for (const [index, step] of steps.entries()) {
      folder.signal?.throwIfAborted();
      supervisor ??= new Supervisor(
        steps.slice(index),
        index === 0 ? fifos : [],
        folder,
        token,
        document.needs.session ?? false,
      );
      await supervisor.ready;
      for (const { fifo } of steps.slice(captures.length, index + OPENED_AHEAD))
        captures.push(new Capture(fifo, token));
      const capture = captures[index] as Capture;
      // A shared process was started for this block, or for an earlier one.
      const owners = (): string[] =>
        steps
          .slice(0, index + 1)
          .flatMap((each) => (each === step || (step.channel && each.channel === step.channel) ? each.owner : []));
      const { text, ending } = await watch(step, owners, capture, { supervisor, earlier });
      earlier.add(capture);
      const isLost = capture.exitCode === undefined;
      runs.push({ ...step.script, ...readReport(text, token), ending, restarted: isLost && index < steps.length - 1 });
      if (!isLost) continue;
      await supervisor.stop();
      supervisor = undefined;
    }
    // A session's own exit trap may have something to clean up.
    if (supervisor) await readUntil(() => false, GRACE_SECONDS, undefined, { supervisor, earlier });
    return runs;
  } finally {
    await supervisor?.stop();
    for (const capture of captures) capture.close();
  }
}

async function watch(
  { script: { example } }: ExampleStep,
  owners: () => string[],
  capture: Capture,
  running: Running,
): Promise<{ text: string; ending: ExampleRun['ending'] }> {
  const hasEnded = (): boolean => capture.exitCode !== undefined;
  await readUntil(() => hasEnded() || capture.isFlooded, example.timeoutSeconds, capture, running);
  const exitCode = capture.exitCode ?? running.supervisor.exitCode;
  const execution = {
    text: capture.takeText(),
    ending: capture.isFlooded ? 'flood' : (exitCode ?? 'timeout'),
  } as const;
  if (hasEnded()) return execution;
  if (exitCode !== undefined) running.supervisor.assertStarted();
  // In rounds, because a session's shell may go on to the block's next command.
  for (let round = 0; round < STOPPING_ROUNDS && !hasEnded(); round += 1) {
    for (const owner of owners()) await endProcesses(owner);
    if (running.supervisor.exitCode !== undefined && round > 0) break;
    await readUntil(hasEnded, GRACE_SECONDS / STOPPING_ROUNDS, capture, running);
  }
  return execution;
}

/** Also returns when the time is up, or when the supervisor has exited and nothing is left to read. */
async function readUntil(
  isDone: () => boolean,
  seconds: number,
  capture: Capture | undefined,
  { supervisor, earlier }: Running,
): Promise<void> {
  const deadline = performance.now() + seconds * 1000;
  for (;;) {
    const isFlowing = capture?.read();
    if (isDone() || performance.now() > deadline || (!isFlowing && supervisor.exitCode !== undefined)) return;
    for (const other of earlier) if (!other.read() && !other.isOpen) earlier.delete(other);
    await (isFlowing ? yieldTurn() : supervisor.pause());
  }
}
