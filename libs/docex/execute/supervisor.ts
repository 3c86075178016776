import { spawn } from 'node:child_process';
import { constants } from 'node:os';
import { VerigraphError, messageOf } from '../../core/error.ts';
import { OWNER_VARIABLE, endProcesses, kill } from '../../process/ownership.ts';
import type { Environment } from '../../workspace/workspace.ts';

export interface Launch {
  /** A shell script. It prints a line when it is ready. */
  script: string;
  env: Environment;
  owner: string;
}

export interface Supervisor {
  /** Its exit code, as a shell reports it. */
  exited: Promise<number>;
  /** Ends it and everything that it started. */
  stop(): Promise<void>;
}

/** Starts the one process that runs a document's blocks. Starting each block from Node would cost several times more. */
export async function startSupervisor({ script, env, owner }: Launch): Promise<Supervisor> {
  const child = spawn('/bin/sh', [script], {
    env: { ...env, [OWNER_VARIABLE]: owner },
    stdio: ['ignore', 'pipe', 'pipe'],
    detached: true,
  });
  const exited = new Promise<number>((resolve) => {
    child.once('exit', (code, signal) => resolve(code ?? 128 + (signal ? constants.signals[signal] : 0)));
  });
  let complaint = '';
  child.stderr.on('data', (chunk: Buffer) => (complaint = (complaint + chunk.toString()).slice(-2000)));
  await new Promise((resolve, reject) => {
    const fail = (cause: string): void => reject(new VerigraphError(`The examples could not be started: ${cause}`));
    child.stdout.once('data', resolve);
    child.once('error', (error) => fail(messageOf(error)));
    child.once('close', () => fail(complaint.trim()));
  });
  return {
    exited,
    async stop() {
      if (child.exitCode === null && child.signalCode === null) await endProcesses(owner);
      if (child.pid !== undefined) kill(-child.pid);
      child.stdout.destroy();
      child.stderr.destroy();
    },
  };
}
