import { closeSync, constants, openSync, readSync } from 'node:fs';
import { errorCodeOf } from '../../../core/error.ts';
import { MEGABYTE } from '../../../repo/files/read.ts';

export const MOST_OUTPUT_MEGABYTES = 16;

const CODE_DIGITS = 3;
const buffer = Buffer.allocUnsafe(64 * 1024);

/** The arguments with which `printf` ends a block's output, straight after the block. */
export function endLine(token: string): string {
  return `'${token}=%0${CODE_DIGITS}d\\n' $?`;
}

/**
 * Reads one block's FIFO up to its end line. A FIFO for each block keeps a background process's later output out of
 * the blocks that follow. It is polled, which costs less than a stream and works alike in workers and on macOS.
 */
export class Capture {
  /** From the end line, once that has come. */
  exitCode: number | undefined;
  readonly #token: string;
  #descriptor: number | undefined;
  #chunks: Buffer[] = [];
  #size = 0;
  #recent = '';

  constructor(fifo: string, token: string) {
    this.#token = token;
    this.#descriptor = openSync(fifo, constants.O_RDONLY | constants.O_NONBLOCK);
  }

  get isFlooded(): boolean {
    return this.#size > MOST_OUTPUT_MEGABYTES * MEGABYTE;
  }

  get isOpen(): boolean {
    return this.#descriptor !== undefined;
  }

  /** Takes what is waiting, and says whether there was anything. What follows the end line is dropped. */
  read(): boolean {
    const size = this.#fill();
    const hasNoWriter = size === 0;
    if (hasNoWriter && this.exitCode !== undefined) this.close();
    if (size && this.exitCode === undefined) this.#keep(buffer.subarray(0, size));
    return Boolean(size);
  }

  takeText(): string {
    const text = Buffer.concat(this.#chunks, this.#size).toString();
    this.#chunks = [];
    return text;
  }

  close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }

  #fill(): number | undefined {
    try {
      return this.#descriptor === undefined ? 0 : readSync(this.#descriptor, buffer);
    } catch (error) {
      if (errorCodeOf(error) === 'EAGAIN') return undefined;
      throw error;
    }
  }

  #keep(chunk: Buffer): void {
    const mark = `${this.#token}=`;
    const markLength = mark.length + CODE_DIGITS;
    // The end line may be split between two reads.
    const recent = this.#recent + chunk.toString('latin1');
    const found = recent.indexOf(mark);
    const hasEnded = found !== -1 && found + markLength <= recent.length;
    if (hasEnded) this.exitCode = Number(recent.slice(found + mark.length, found + markLength));
    this.#recent = recent.slice(-markLength);
    if (this.isFlooded) return;
    this.#chunks.push(Buffer.from(chunk));
    this.#size += chunk.length - (hasEnded ? recent.length - found : 0);
  }
}
