import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { VerigraphError } from '../../../core/error.ts';
import { findProgram } from '../../../runtime/process/find-program.ts';
import { OWNER_VARIABLE, endProcesses, kill } from '../../../runtime/process/ownership.ts';
import { shellQuote } from '../../../repo/shell/quote.ts';
import type { Stage } from '../stage/prepare-stage.ts';
import { launch } from './launcher.ts';
import { supervisorScript, type Step } from './supervisor-script.ts';

const POLL_MS = 10;

/** The one process that runs a document's blocks. Starting each block from Node would cost several times more. */
export class Supervisor {
  /** As a shell reports it. */
  exitCode: number | undefined;
  readonly #owner: string;
  readonly #log: string;
  readonly #token: string;
  #pid: number | undefined;
  #wake = (): void => undefined;

  constructor(steps: readonly Step[], stage: Stage, token: string, session: boolean) {
    this.#owner = stage.owner;
    this.#token = token;
    this.#log = join(stage.control, 'shell.log');
    const file = join(stage.control, 'shell.sh');
    const { shell, script } = supervisorScript(steps, token, stage.env, session ? file : undefined);
    writeFileSync(file, script);
    const argv = stage.isolate([findProgram(shell, stage.env.PATH) ?? shell, file]).map(shellQuote);
    const start = `${OWNER_VARIABLE}=${shellQuote(stage.owner)} exec ${argv.join(' ')}`;
    launch(`exec >${shellQuote(this.#log)} 2>&1; cd ${shellQuote(stage.work)} && ${start}`, {
      onStart: (pid) => (this.#pid = pid),
      onExit: (code) => {
        this.exitCode = code;
        this.#wake();
      },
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
    const said = existsSync(this.#log) ? readFileSync(this.#log, 'utf8') : 'there is no shell';
    if (!said.includes(this.#token)) throw new VerigraphError(`The examples could not be started: ${said.trim()}`);
  }

  async stop(): Promise<void> {
    if (this.exitCode === undefined) await endProcesses(this.#owner);
    if (this.#pid !== undefined) kill(-this.#pid);
  }
}
