import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { MEGABYTE, readText } from '../../../repo/files/read.ts';
import { parseJson, valueAt, type LogRecord } from './records.ts';

const LARGEST_LOG = 256 * MEGABYTE;
const FIRST_CHUNK = 64 * 1024;
const LARGEST_CHUNK = 4 * MEGABYTE;
const NEWLINE = 0x0a;

/** Every record of a log, in order: JSON Lines, or the one document that OpenCode exports. */
export function readRecords(path: string, name = path): LogRecord[] {
  const text = readText(path, { name, maxBytes: LARGEST_LOG });
  const whole = parseJson(text);
  const messages = valueAt(whole, 'messages') ?? whole;
  if (Array.isArray(messages)) return messages.map((value: unknown) => ({ value }));
  return text.split('\n').flatMap((line, at) => (line.trim() ? [{ value: parseJson(line), line: at + 1 }] : []));
}

/** The same from the end, reading only as much of the file as is asked for. */
export function* recordsBackwards(path: string, name = path): Generator<LogRecord, void> {
  const stats = statSync(path, { throwIfNoEntry: false });
  const size = stats?.isFile() ? stats.size : 0;
  let isFirst = true;
  for (const line of linesBackwards(path, size)) {
    if (line.trim() === '') continue;
    const value = parseJson(line.replace(/^\uFEFF/, ''));
    const isCutShort = line.startsWith('{"') && !line.includes('\r{');
    // Anything but JSON Lines in UTF-8 is left to the reader of whole files.
    if (isFirst && (value === undefined ? !isCutShort : Array.isArray(valueAt(value, 'messages') ?? value))) break;
    isFirst = false;
    yield { value };
  }
  if (isFirst) yield* readRecords(path, name).reverse();
}

function* linesBackwards(path: string, size: number): Generator<string, void> {
  let pieces: Buffer[] = [];
  for (let end = size, length = FIRST_CHUNK; end > 0; length = Math.min(length * 2, LARGEST_CHUNK)) {
    if (size - end > LARGEST_LOG) {
      yield 'the rest is over the limit';
      return;
    }
    const start = Math.max(end - length, 0);
    let chunk = readPart(path, start, end - start);
    for (let at = chunk.lastIndexOf(NEWLINE); at !== -1; at = chunk.lastIndexOf(NEWLINE)) {
      yield pieces.length > 0
        ? Buffer.concat([chunk.subarray(at + 1), ...pieces]).toString()
        : chunk.toString('utf8', at + 1);
      pieces = [];
      chunk = chunk.subarray(0, at);
    }
    pieces.unshift(chunk);
    end = start;
  }
  yield Buffer.concat(pieces).toString();
}

// The file is not held open, since a caller may stop asking for lines at any time.
function readPart(path: string, start: number, length: number): Buffer {
  const descriptor = openSync(path, 'r');
  try {
    const chunk = Buffer.allocUnsafe(length);
    return chunk.subarray(0, readSync(descriptor, chunk, 0, length, start));
  } finally {
    closeSync(descriptor);
  }
}
