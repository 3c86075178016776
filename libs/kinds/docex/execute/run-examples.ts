import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { setImmediate as yieldTurn } from 'node:timers/promises';
import { endProcesses } from '../../../runtime/process/ownership.ts';
import type { Example } from '../document/read-document.ts';
import type { Stage } from '../stage/prepare-stage.ts';
import { blockFile } from './block-files.ts';
import { Capture, type Execution } from './capture.ts';
import { placeFifo } from './fifo-stock.ts';
import type { Step } from './supervisor-script.ts';
import { Supervisor } from './supervisor.ts';

export interface ExampleRun extends Execution {
  example: Example;
  /** It took the document's shell down, and the blocks after it had to start another. */
  restarted: boolean;
}

type Job = Step & { example: Example };

/** What is alive while a block runs. */
interface Scene {
  supervisor: Supervisor;
  /** Of earlier blocks, whose background processes would stall if nobody read their output. */
  earlier: Set<Capture>;
}

const GRACE_SECONDS = 2;
const STOPPING_ROUNDS = 10;
// The supervisor waits at a FIFO that is not open yet, so this bounds both the open files and how far it runs ahead.
const OPENED_AHEAD = 16;

/** Runs a document's examples in order. Daemons that they leave are removed at the check's end. */
export async function runExamples(examples: readonly Example[], stage: Stage, session: boolean): Promise<ExampleRun[]> {
  const token = `docex-${randomUUID()}`;
  const jobs: Job[] = [];
  for (const example of examples) jobs.push(await prepareJob(example, stage, token, session));

  const runs: ExampleRun[] = [];
  const captures: Capture[] = [];
  const earlier = new Set<Capture>();
  let supervisor: Supervisor | undefined;
  try {
    for (const [index, job] of jobs.entries()) {
      stage.signal?.throwIfAborted();
      for (const { fifo } of jobs.slice(captures.length, index + OPENED_AHEAD)) captures.push(new Capture(fifo, token));
      supervisor ??= new Supervisor(jobs.slice(index), stage, token, session);
      const capture = captures[index] as Capture;
      const execution = await watch(job, capture, { supervisor, earlier });
      earlier.add(capture);
      const isLost = capture.exitCode === undefined;
      runs.push({ ...execution, example: job.example, restarted: isLost && index < jobs.length - 1 });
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

async function prepareJob(example: Example, stage: Stage, token: string, session: boolean): Promise<Job> {
  const { fence, language } = example;
  const fifo = `${stage.control}/${fence.line}`;
  const { name, source } = await blockFile(example, fifo, token, session);
  const file = `${stage.control}/${name}`;
  writeFileSync(file, source);
  placeFifo(fifo, stage.runFolder);
  return { example, language, file, fifo, owner: `${stage.owner}/${fence.line}` };
}

async function watch({ example, owner }: Job, capture: Capture, scene: Scene): Promise<Execution> {
  const hasEnded = (): boolean => capture.exitCode !== undefined;
  await readUntil(() => hasEnded() || capture.isFlooded, example.timeoutSeconds, capture, scene);
  const exitCode = capture.exitCode ?? scene.supervisor.exitCode;
  const execution: Execution = {
    outputs: capture.takeOutputs(),
    ending: capture.isFlooded ? 'flood' : (exitCode ?? 'timeout'),
  };
  if (hasEnded()) return execution;
  if (exitCode !== undefined) scene.supervisor.assertStarted();
  // In rounds, because a session's shell may go on to the block's next command.
  for (let round = 0; round < STOPPING_ROUNDS && !hasEnded(); round += 1) {
    await endProcesses(owner);
    if (scene.supervisor.exitCode !== undefined && round > 0) break;
    await readUntil(hasEnded, GRACE_SECONDS / STOPPING_ROUNDS, capture, scene);
  }
  return execution;
}

/** Also returns when the time is up, or when the supervisor has exited and nothing is left to read. */
async function readUntil(
  isDone: () => boolean,
  seconds: number,
  capture: Capture | undefined,
  { supervisor, earlier }: Scene,
): Promise<void> {
  const deadline = performance.now() + seconds * 1000;
  for (;;) {
    const isFlowing = capture?.read();
    if (isDone() || performance.now() > deadline || (!isFlowing && supervisor.exitCode !== undefined)) return;
    for (const other of earlier) if (!other.read() && !other.isOpen) earlier.delete(other);
    await (isFlowing ? yieldTurn() : supervisor.pause());
  }
}
