import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { endProcesses } from '../../process/ownership.ts';
import { shellQuote } from '../../process/shell-quote.ts';
import type { Example } from '../document/read-document.ts';
import type { Stage } from '../stage/prepare-stage.ts';
import { blockFile } from './block-files.ts';
import { Capture, type Execution } from './capture.ts';
import { separateBlocksScript, sessionScript, type Step } from './supervisor-script.ts';
import { startSupervisor, type Supervisor } from './supervisor.ts';

export interface ExampleRun extends Execution {
  example: Example;
  /** It took the document's shell down, and the blocks after it had to start another. */
  restarted: boolean;
}

type Job = Step & { example: Example };

const GRACE_MS = 1000;
const SIGKILL_EXIT = 137;

/** Runs a document's examples in order. Their background processes are left for the check's end to remove. */
export async function runExamples(examples: readonly Example[], stage: Stage, session: boolean): Promise<ExampleRun[]> {
  const token = `docex-${randomUUID()}`;
  const jobs: Job[] = [];
  for (const example of examples) {
    const fifo = join(stage.control, `${example.fence.line}`);
    const { name, source } = await blockFile(example, fifo, token);
    const file = join(stage.control, name);
    writeFileSync(file, source);
    jobs.push({ example, language: example.language, file, fifo, owner: `${stage.owner}/${example.fence.line}` });
  }

  const runs: ExampleRun[] = [];
  const captures: Capture[] = [];
  let supervisor: Supervisor | undefined;
  try {
    for (const [index, job] of jobs.entries()) {
      supervisor ??= await launch(jobs.slice(index), stage, token, session, index === 0);
      const { lost, ...execution } = await watch(job, supervisor, token, captures);
      runs.push({ ...execution, example: job.example, restarted: lost && index < jobs.length - 1 });
      if (!lost) continue;
      await supervisor.stop();
      supervisor = undefined;
    }
    // A session's own exit trap may have something to clean up.
    if (supervisor) await within(GRACE_MS, supervisor.exited);
    return runs;
  } finally {
    await supervisor?.stop();
    for (const capture of captures) capture.close();
  }
}

function launch(
  jobs: readonly Job[],
  stage: Stage,
  token: string,
  session: boolean,
  isFirst: boolean,
): Promise<Supervisor> {
  const script = join(stage.control, 'start.sh');
  const body = join(stage.control, 'blocks.sh');
  const shell = session && jobs.some(({ language }) => language.command[0] === 'bash') ? 'bash' : 'sh';
  const blocks = session ? sessionScript(jobs, token, body, shell === 'bash') : separateBlocksScript(jobs, token);
  writeFileSync(body, `echo\n${blocks}`);
  const fifos = jobs.map(({ fifo }) => basename(fifo)).join(' ');
  const start = [
    ...(isFirst ? [`cd ${shellQuote(stage.control)}`, `mkfifo ${fifos}`] : []),
    `cd ${shellQuote(stage.work)}`,
    `exec ${stage.isolate([shell, body]).map(shellQuote).join(' ')}`,
  ];
  writeFileSync(script, start.join(' &&\n'));
  return startSupervisor({ script, env: stage.env, owner: stage.owner });
}

async function watch(
  job: Job,
  supervisor: Supervisor,
  token: string,
  captures: Capture[],
): Promise<Execution & { lost: boolean }> {
  let flood = (): void => undefined;
  const flooded = new Promise<'flood'>((resolve) => (flood = () => resolve('flood')));
  const capture = new Capture(job.fifo, token, flood);
  captures.push(capture);
  const died = supervisor.exited.then(() => 'died' as const);
  const event = await within(job.example.timeoutSeconds * 1000, Promise.race([flooded, capture.ended, died]));
  if (typeof event === 'number') return { outputs: capture.takeOutputs(), ending: event, lost: false };
  if (event === 'died') {
    capture.end(await supervisor.exited);
    const ending = (await within(GRACE_MS, capture.ended)) ?? SIGKILL_EXIT;
    return { outputs: capture.takeOutputs(), ending, lost: true };
  }
  const outputs = capture.takeOutputs();
  await endProcesses(job.owner);
  const lost = typeof (await within(GRACE_MS, Promise.race([capture.ended, died]))) !== 'number';
  return { outputs, ending: event ?? 'timeout', lost };
}

async function within<Value>(milliseconds: number, event: Promise<Value>): Promise<Value | undefined> {
  let timer: NodeJS.Timeout | undefined;
  try {
    return await Promise.race([
      event,
      new Promise<undefined>((resolve) => (timer = setTimeout(() => resolve(undefined), milliseconds))),
    ]);
  } finally {
    clearTimeout(timer);
  }
}
