import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { findProgram } from '../../../runtime/process/find-program.ts';

export interface Launch {
  /** The command's process, which leads a group of its own. */
  onStart(pid: number): void;
  /** With the exit code as a shell reports it. */
  onExit(code: number): void;
}

const IDLE_MS = 500;
const SIGKILL_EXIT = 137;

const idle = new Set<Launcher>();

/**
 * Starts a line of shell, which begins with an empty environment. Forking Node takes milliseconds and blocks the
 * thread, which would be most of a short document's time; so a small shell is kept to do the forking.
 */
export function launch(command: string, listener: Launch): void {
  const [launcher = new Launcher()] = idle;
  launcher.run(command, listener);
}

/** Runs one command at a time, and ends when its input does. */
class Launcher {
  readonly #input: Socket;
  readonly #output: Socket;
  #listener: Launch | undefined;
  #retirement: NodeJS.Timeout | undefined;

  constructor() {
    // Only bash gives each command a process group without a terminal. Under sh, they share the launcher's.
    const bash = findProgram('bash', `/bin:/usr/bin:${process.env.PATH}`);
    const child = spawn(bash ?? '/bin/sh', bash ? ['--norc', '-s'] : ['-s'], {
      cwd: '/',
      env: {},
      stdio: ['pipe', 'pipe', 'ignore'],
      detached: true,
    });
    this.#input = child.stdin as Socket;
    this.#output = child.stdout as Socket;
    child.unref();
    this.#input.unref();
    child.on('error', () => undefined);
    this.#input.on('error', () => undefined).write('set -m\n');
    this.#output.setEncoding('latin1').on('data', (text: string) => this.#hear(text));
    this.#output.on('close', () => {
      idle.delete(this);
      this.#listener?.onExit(SIGKILL_EXIT);
    });
  }

  run(command: string, listener: Launch): void {
    idle.delete(this);
    clearTimeout(this.#retirement);
    this.#listener = listener;
    this.#output.ref();
    this.#input.write(`(${command}) </dev/null & echo p$!; wait $!; echo x$?\n`);
  }

  // Each line is one short write, so none arrives in parts.
  #hear(text: string): void {
    for (const [, kind, number] of text.matchAll(/([px])(\d+)/g)) {
      if (kind === 'p') this.#listener?.onStart(Number(number));
      else this.#rest(Number(number));
    }
  }

  #rest(exitCode: number): void {
    const listener = this.#listener;
    this.#listener = undefined;
    this.#output.unref();
    idle.add(this);
    this.#retirement = setTimeout(() => idle.delete(this) && this.#input.end(), IDLE_MS).unref();
    listener?.onExit(exitCode);
  }
}
