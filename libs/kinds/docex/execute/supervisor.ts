import { spawn } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { constants } from 'node:os';
import { join } from 'node:path';
import { VerigraphError } from '../../../core/error.ts';
import { shellQuote } from '../../../repo/shell/quote.ts';
import { findProgram } from '../../../runtime/process/find-program.ts';
import { OWNER_VARIABLE, endProcesses, kill } from '../../../runtime/process/ownership.ts';
import type { ExampleFolder } from '../folder/prepare-folder.ts';
import { COMMAND_NOT_FOUND } from './records.ts';
import { supervisorScript, type Step } from './supervisor-script.ts';

const POLL_MS = 10;

/** The one shell that runs a document's blocks. Starting each block from Node would cost several times more. */
export class Supervisor {
  /** As a shell reports it. */
  exitCode: number | undefined;
  /** Resolves when the FIFOs exist, and rejects if they cannot be made. */
  readonly ready: Promise<void>;
  readonly #owner: string;
  readonly #log: string;
  readonly #token: string;
  readonly #pid: number | undefined;
  #wake = (): void => undefined;

  /** `fifos` are the names of those to make in the control folder first, which Node cannot do. */
  constructor(
    steps: readonly Step[],
    fifos: readonly string[],
    folder: ExampleFolder,
    token: string,
    session: boolean,
  ) {
    this.#owner = folder.owner;
    this.#token = token;
    this.#log = join(folder.control, 'shell.log');
    const file = join(folder.control, 'shell.sh');
    const { shell, script } = supervisorScript(steps, token, folder.env, session ? file : undefined);
    writeFileSync(file, script);
    const makeFifos = fifos.length > 0 ? `command -p mkfifo ${fifos.join(' ')} && ` : '';
    const argv = folder.confine([findProgram(shell, folder.env.PATH) ?? shell, file]);
    // The shell that makes the FIFOs can read the script itself, unless it must enter a sandbox or be a session.
    const runScript = folder.isolated || session ? 'exec "$@"' : '. "$2"';
    const start = `exec 2>shell.log; ${makeFifos}cd ${shellQuote(folder.work)} && echo ready && exec >&2 && ${runScript}`;
    // This happens once for each document, so the time that execa spends on its options and streams would add up.
    const child = spawn('/bin/sh', ['-c', start, 'sh', ...argv], {
      cwd: folder.control,
      env: { [OWNER_VARIABLE]: folder.owner },
      stdio: ['ignore', 'pipe', 'ignore'],
      detached: true,
    });
    this.#pid = child.pid;
    this.ready = new Promise((resolve, reject) => {
      let isReady = false;
      const end = (exitCode: number): void => {
        this.exitCode = exitCode;
        this.#wake();
        if (!isReady) reject(this.#startFailure());
      };
      child.once('error', () => end(COMMAND_NOT_FOUND));
      child.once('close', (code, signal) => end(code ?? 128 + (signal ? constants.signals[signal] : 0)));
      // There is no pipe when the system had no descriptor left for one.
      child.stdout?.once('data', () => {
        isReady = true;
        resolve();
      });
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
    if (!this.#said().includes(this.#token)) throw this.#startFailure();
  }

  async stop(): Promise<void> {
    if (this.exitCode === undefined) await endProcesses(this.#owner);
    if (this.#pid !== undefined) kill(-this.#pid);
  }

  #startFailure(): VerigraphError {
    return new VerigraphError(`The examples could not be started: ${this.#said().trim()}`, {
      advice: 'Examples need a POSIX shell, and a temporary folder that can hold FIFOs.',
    });
  }

  #said(): string {
    return existsSync(this.#log) ? readFileSync(this.#log, 'utf8') : 'there is no shell';
  }
}
