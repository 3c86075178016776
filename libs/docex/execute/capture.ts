import { constants, openSync } from 'node:fs';
import { Socket } from 'node:net';
import { MEGABYTE } from '../../workspace/read.ts';

export const MOST_OUTPUT_MEGABYTES = 16;

export interface Execution {
  /** stdout and stderr in the order written: one text, or one for each command that a transcript reached. */
  outputs: string[];
  /** The exit code as a shell reports it, or why the block was stopped. */
  ending: number | 'timeout' | 'flood';
}

const CODE_DIGITS = 3;

/** The shell words that print the line which ends a block's output. */
export function endLine(token: string, code: string): string {
  return `'${token}=%0${CODE_DIGITS}d\\n' ${code}`;
}

/** The shell word that separates the outputs of a transcript's commands. */
export function separator(token: string): string {
  return `${token}+`;
}

/**
 * Reads one block's FIFO up to its end line. A FIFO for each block keeps a background process's later output out of
 * the blocks that follow, and reading on after the end keeps that process alive.
 */
export class Capture {
  /** The exit code in the end line. */
  readonly ended: Promise<number>;
  readonly #socket: Socket;
  readonly #token: string;
  #chunks: Buffer[] = [];
  #size = 0;

  constructor(fifo: string, token: string, onFlood: () => void) {
    this.#token = token;
    // Also for writing, so that it reports no end of file between one writer and the next.
    this.#socket = new Socket({ fd: openSync(fifo, constants.O_RDWR | constants.O_NONBLOCK) });
    this.#socket.on('error', () => undefined);
    const mark = `${token}=`;
    const markLength = mark.length + CODE_DIGITS;
    this.ended = new Promise((resolve) => {
      let recent = '';
      const read = (chunk: Buffer): void => {
        recent = recent.slice(-markLength) + chunk.toString('latin1');
        const found = recent.indexOf(mark);
        const isWhole = found !== -1 && found + markLength <= recent.length;
        const hasRoom = this.#size <= MOST_OUTPUT_MEGABYTES * MEGABYTE;
        if (hasRoom) {
          this.#chunks.push(chunk);
          this.#size += chunk.length - (isWhole ? recent.length - found : 0);
          if (this.#size > MOST_OUTPUT_MEGABYTES * MEGABYTE) onFlood();
        }
        if (!isWhole) return;
        this.#socket.off('data', read);
        resolve(Number(recent.slice(found + mark.length, found + markLength)));
      };
      this.#socket.on('data', read);
    });
  }

  /** Writes the end line for a shell that died before it could. What is already in the FIFO still comes first. */
  end(code: number): void {
    this.#socket.write(`${this.#token}=${String(code).padStart(CODE_DIGITS, '0')}\n`);
  }

  takeOutputs(): string[] {
    const text = Buffer.concat(this.#chunks, this.#size).toString();
    this.#chunks = [];
    return text.split(separator(this.#token));
  }

  close(): void {
    this.#socket.destroy();
  }
}
