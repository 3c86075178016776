import { execa } from 'execa';
import { randomUUID } from 'node:crypto';
import { setTimeout as pause } from 'node:timers/promises';
import type { Environment } from '../../core/workspace.ts';
import { OWNER_VARIABLE, endProcesses, kill } from './ownership.ts';
import { currentProcessIds } from './process-table.ts';

export interface Command {
  argv: readonly [string, ...string[]];
  cwd: string;
  /** The whole environment: nothing is inherited. */
  env: Environment;
  /** From the check's context. */
  owner: string;
  timeoutSeconds?: number;
  /** How much of the end of the output to keep. Default 16 MB. */
  keepBytes?: number;
  /** Sees the output as it comes. */
  onOutput?(chunk: Buffer): void;
}

export interface CommandResult {
  /** As a shell reports it: 127 for a missing program, 128 + N for signal N. Absent after a timeout. */
  exitCode?: number;
  /** Set when a signal ended the command's whole process group. */
  signal?: string;
  startError?: string;
  timedOut: boolean;
  /** stdout and stderr, in the order written. */
  output: string;
  /** The start of the output was dropped. */
  truncated: boolean;
  durationMs: number;
}

const DEFAULT_KEEP_BYTES = 16 * 1024 * 1024;
const DRAIN_MS = 2000;

// Node's own pipes are sockets, on which `>/dev/stderr` fails. This gives the command one real pipe for both
// streams, and reports its status on a side channel, since a pipeline's status is its last command's.
// `cat` runs outside any sandbox, so it must be the system's and not one that the repository put on PATH.
const THROUGH_A_PIPE = `{ (${OWNER_VARIABLE}="$${OWNER_VARIABLE}/command"; exec "$@") 2>&1 3>&-; echo $? >&3; } | PATH="/usr/bin:/bin:$PATH" cat 3>&-`;

/** Runs a command with empty stdin. When it ends or times out, so does every process that it started. */
export async function runCommand(command: Command): Promise<CommandResult> {
  const { argv, cwd, timeoutSeconds, keepBytes = DEFAULT_KEEP_BYTES } = command;
  const started = performance.now();
  const owner = `${command.owner}/${randomUUID()}`;
  const foreign = currentProcessIds();
  const child = execa('/bin/sh', ['-c', THROUGH_A_PIPE, 'sh', ...argv], {
    cwd,
    env: { ...command.env, [OWNER_VARIABLE]: owner },
    extendEnv: false,
    stdio: ['ignore', 'pipe', 'ignore', 'pipe'],
    buffer: false,
    reject: false,
    detached: true,
  });

  const chunks: Buffer[] = [];
  let size = 0;
  let truncated = false;
  child.stdout.on('data', (chunk: Buffer) => {
    command.onOutput?.(chunk);
    chunks.push(chunk);
    size += chunk.length;
    while (size - (chunks[0]?.length ?? 0) >= keepBytes && chunks.length > 1) {
      size -= chunks.shift()?.length ?? 0;
      truncated = true;
    }
  });

  let timer: NodeJS.Timeout | undefined;
  const status = await new Promise<number | 'timeout' | 'lost'>((resolve) => {
    child.stdio[3]?.once('data', (text: Buffer) => resolve(Number(text)));
    void child.then(() => resolve('lost'));
    if (timeoutSeconds) timer = setTimeout(resolve, timeoutSeconds * 1000, 'timeout');
  });
  clearTimeout(timer);

  // With the command's leftovers gone, `cat` passes on the last output and ends by itself.
  await endProcesses(`${owner}/command`, { foreign });
  await Promise.race([child, pause(DRAIN_MS, undefined, { ref: false })]);
  if (child.pid !== undefined && child.exitCode === null && child.signalCode === null) kill(-child.pid);
  await endProcesses(owner, { foreign });
  child.stdout.destroy();
  const ended = await child;

  return {
    ...(typeof status === 'number' && { exitCode: status }),
    ...(status === 'lost' && (ended.signal ? { signal: ended.signal } : { startError: ended.originalMessage })),
    timedOut: status === 'timeout',
    output: Buffer.concat(chunks).toString(),
    truncated,
    durationMs: Math.round(performance.now() - started),
  };
}
