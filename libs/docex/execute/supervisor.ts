import { spawn } from 'node:child_process';
import { closeSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { constants } from 'node:os';
import { join } from 'node:path';
import { VerigraphError, messageOf } from '../../core/error.ts';
import { OWNER_VARIABLE, endProcesses, kill } from '../../process/ownership.ts';
import type { Stage } from '../stage/prepare-stage.ts';
import { supervisorScript, type Step } from './supervisor-script.ts';

const POLL_MS = 10;

/** The one process that runs a document's blocks. Starting each block from Node would cost several times more. */
export class Supervisor {
  /** As a shell reports it. */
  exitCode: number | undefined;
  readonly #pid: number | undefined;
  readonly #owner: string;
  readonly #log: string;
  readonly #token: string;
  #startError: string | undefined;
  #wake = (): void => undefined;

  constructor(steps: readonly Step[], stage: Stage, token: string, session: boolean) {
    this.#owner = stage.owner;
    this.#token = token;
    this.#log = join(stage.control, 'shell.log');
    const file = join(stage.control, 'shell.sh');
    const { shell, script } = supervisorScript(steps, token, session ? file : undefined);
    writeFileSync(file, `echo ${token}\n${script}`);
    const [program = '', ...args] = stage.isolate([shell, file]);
    const log = openSync(this.#log, 'w');
    const env = { ...stage.env, [OWNER_VARIABLE]: stage.owner };
    const child = spawn(program, args, { cwd: stage.work, env, stdio: ['ignore', log, log], detached: true });
    closeSync(log);
    this.#pid = child.pid;
    child.once('exit', (code, signal) => this.#ended(code ?? 128 + (signal ? constants.signals[signal] : 0)));
    child.once('error', (error) => {
      this.#startError = messageOf(error);
      this.#ended(127);
    });
  }

  /** Waits a moment, or until it exits. */
  pause(): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, POLL_MS);
      this.#wake = () => resolve(clearTimeout(timer));
    });
  }

  /** A shell or a sandbox that never started is not an example's failure. */
  assertStarted(): void {
    const said = this.#startError ?? readFileSync(this.#log, 'utf8');
    if (!said.includes(this.#token)) throw new VerigraphError(`The examples could not be started: ${said.trim()}`);
  }

  async stop(): Promise<void> {
    if (this.exitCode === undefined) await endProcesses(this.#owner);
    if (this.#pid !== undefined) kill(-this.#pid);
  }

  #ended(exitCode: number): void {
    this.exitCode = exitCode;
    this.#wake();
  }
}
