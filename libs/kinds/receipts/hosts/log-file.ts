import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { isMapping, valueAt } from '../../../core/mapping.ts';
import { isFile } from '../../../repo/files/disk.ts';
import { MEGABYTE, readText } from '../../../repo/files/read.ts';
import { parseJson, type LogRecord, type SubagentLogs } from './records.ts';

const LARGEST_LOG = 256 * MEGABYTE;
const FIRST_CHUNK = 64 * 1024;
const LARGEST_CHUNK = 4 * MEGABYTE;
const NEWLINE = 0x0a;

/** Every record of a log, in order: JSON Lines, or one document that lists the messages, as OpenCode exports it. */
export function readRecords(path: string, name = path): LogRecord[] {
  const text = readText(path, { name, maxBytes: LARGEST_LOG });
  const messages = messagesOf(parseJson(text));
  if (messages) return messages.map((value) => ({ value }));
  const lines = text.split('\n');
  return lines.flatMap((line, at) => {
    const value = line.trim() ? parseJson(line) : null;
    // A last line with no line end may still be being written.
    const isUnfinished = value === undefined && at > 0 && at === lines.length - 1;
    return value === null || isUnfinished ? [] : [{ value, line: at + 1 }];
  });
}

/** The same from the end, reading only as much of the file as is asked for. */
export function* recordsBackwards(path: string, name = path): Generator<LogRecord, void> {
  const stats = statSync(path, { throwIfNoEntry: false });
  let count = 0;
  let isUnterminated = true;
  for (const line of linesBackwards(path, stats?.isFile() ? stats.size : 0)) {
    const value = parseJson(line.replace(/^\uFEFF/, ''));
    const isSkipped = value === undefined && (isUnterminated || line.trim() === '');
    isUnterminated = false;
    if (isSkipped) continue;
    // Anything but JSON Lines in UTF-8 is left to the reader of whole files.
    if (count === 0 && (value === undefined ? !line.startsWith('{"') : !isMapping(value) || messagesOf(value))) break;
    count += 1;
    yield { value };
  }
  if (count === 0) yield* readRecords(path, name).reverse();
}

/** The first record of a log of JSON Lines, which says where the session was started. */
export function firstRecord(path: string): unknown {
  return parseJson(readPart(path, 0, MEGABYTE).toString().split('\n', 1)[0] ?? '');
}

/** Claude Code keeps the log of each subagent in a folder that is named after the session's log. */
export function subagentLogsOf(path: string): SubagentLogs {
  return (agentId) => {
    const log = join(path.replace(/\.jsonl$/, ''), 'subagents', `agent-${basename(agentId)}.jsonl`);
    return isFile(log) ? [...recordsBackwards(log)].reverse() : [];
  };
}

function messagesOf(document: unknown): unknown[] | undefined {
  const messages = valueAt(document, 'messages') ?? document;
  return Array.isArray(messages) ? messages : undefined;
}

function* linesBackwards(path: string, size: number): Generator<string, void> {
  let pieces: Buffer[] = [];
  for (let end = size, length = FIRST_CHUNK; end > 0; length = Math.min(length * 2, LARGEST_CHUNK)) {
    if (size - end > LARGEST_LOG) {
      // This is not JSON, so the caller takes what came before as unknown.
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
