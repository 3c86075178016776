import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { VerigraphError, briefCauseOf, errorCodeOf } from '../../core/error.ts';

export type Encoding = 'utf-8' | 'utf-8-bom' | 'utf-16le' | 'utf-16be';

export interface Decoded {
  /** Without the byte-order mark, and with its line ends as they were. */
  text: string;
  encoding: Encoding;
}

export interface ReadOptions {
  /** What errors call the file. Default: its path. */
  name?: string;
  maxBytes?: number;
}

/** Bytes that are not clean text. Compilers and test runners read past a stray one, so a reader of code may too. */
export class EncodingError extends VerigraphError {
  /** The text with U+FFFD for each invalid byte. Absent for a binary file, and for UTF-16 with no byte-order mark. */
  readonly usableText?: string;

  constructor(message: string, file: string, text: string, offset: number) {
    super(message, { file, line: lineAt(text, offset), advice: RESAVE });
    if (!/\0.?\0.?\0/s.test(text)) this.usableText = text;
  }
}

export const MEGABYTE = 1024 * 1024;
const DEFAULT_MAX_BYTES = 64 * MEGABYTE;
const PART_BYTES = 64 * 1024;
const RESAVE = 'Save it as UTF-8, or as UTF-16 with a byte-order mark.';

/** The file's text, with `\n` for every line end. */
export function readText(path: string, options: ReadOptions = {}): string {
  return normaliseLineEnds(readDecoded(path, options).text);
}

/** For a file that will be written back as it was saved: see `encode`. */
export function readDecoded(path: string, { name = path, maxBytes }: ReadOptions = {}): Decoded {
  return decode(readBytes(path, name, maxBytes), name);
}

/** For a file that may be too large to hold, such as a test report with its logs. */
export function* readTextInParts(path: string, file: string): Generator<string> {
  const descriptor = withFile(path, file, () => openSync(path, 'r'));
  try {
    const bytes = Buffer.allocUnsafe(PART_BYTES);
    let size = readSync(descriptor, bytes);
    const decoder = new TextDecoder(getBOMEncoding(bytes.subarray(0, size)) ?? 'utf-8', { fatal: true });
    for (; size > 0; size = readSync(descriptor, bytes))
      yield decoder.decode(bytes.subarray(0, size), { stream: true });
    yield decoder.decode();
  } catch (error) {
    if (errorCodeOf(error) !== 'ERR_ENCODING_INVALID_ENCODED_DATA') throw error;
    throw new VerigraphError('The file is not valid UTF-8 or UTF-16.', { file, advice: RESAVE });
  } finally {
    closeSync(descriptor);
  }
}

export function normaliseLineEnds(text: string): string {
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

export function decode(bytes: Uint8Array, name: string): Decoded {
  const text = legacyHookDecode(bytes);
  const mark = getBOMEncoding(bytes);
  const encoding = mark === 'utf-8' ? 'utf-8-bom' : (mark ?? 'utf-8');
  // The decoder puts this character in the place of invalid bytes, but a valid file may hold it too.
  const replaced = text.indexOf('\uFFFD');
  if (replaced !== -1 && !encode({ text, encoding }).equals(bytes)) {
    throw new EncodingError(`The file is not valid ${(mark ?? 'utf-8').toUpperCase()}.`, name, text, replaced);
  }
  // UTF-16 with no mark decodes as UTF-8 full of NULs, in which a check would find nothing and pass.
  const nul = text.indexOf('\0');
  if (nul !== -1) {
    const message = 'The file holds a NUL character: it is binary, or UTF-16 with no byte-order mark.';
    throw new EncodingError(message, name, text, nul);
  }
  return { text, encoding };
}

export function encode({ text, encoding }: Decoded): Buffer {
  if (encoding === 'utf-8') return Buffer.from(text);
  const marked = Buffer.from(`\uFEFF${text}`, encoding === 'utf-8-bom' ? 'utf8' : 'utf16le');
  return encoding === 'utf-16be' ? marked.swap16() : marked;
}

/** The line, from 1, that holds an offset. Linear in the offset: keep it out of loops. */
export function lineAt(text: string, offset: number): number {
  return normaliseLineEnds(text.slice(0, Math.max(offset, 0))).split('\n').length;
}

export function checkSize(size: number, file: string, maxBytes = DEFAULT_MAX_BYTES): void {
  if (size <= maxBytes) return;
  throw new VerigraphError(`The file has ${size} bytes, over the limit of ${maxBytes / MEGABYTE} MB.`, { file });
}

function readBytes(path: string, file: string, maxBytes: number | undefined): Buffer {
  return withFile(path, file, (size) => {
    checkSize(size, file, maxBytes);
    return readFileSync(path);
  });
}

function withFile<Value>(path: string, file: string, open: (size: number) => Value): Value {
  try {
    // Reading a named pipe or a device could wait for ever.
    const stats = statSync(path);
    if (!stats.isFile()) throw new VerigraphError('This is not a regular file.', { file });
    return open(stats.size);
  } catch (error) {
    if (error instanceof VerigraphError) throw error;
    const cause = errorCodeOf(error) === 'ENOENT' ? 'does not exist' : `cannot be read (${briefCauseOf(error)})`;
    throw new VerigraphError(`The file ${cause}.`, { file });
  }
}
