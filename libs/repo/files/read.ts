import { readFileSync, statSync } from 'node:fs';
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

export const MEGABYTE = 1024 * 1024;
const DEFAULT_MAX_BYTES = 64 * MEGABYTE;
const RESAVE = 'Save it as UTF-8, or as UTF-16 with a byte-order mark.';

/** The file's text, with `\n` for every line end. */
export function readText(path: string, options: ReadOptions = {}): string {
  return normaliseLineEnds(readDecoded(path, options).text);
}

/** For a file that will be written back as it was saved: see `encode`. */
export function readDecoded(path: string, { name = path, maxBytes }: ReadOptions = {}): Decoded {
  return decode(readBytes(path, name, maxBytes), name);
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
    const place = { file: name, line: lineAt(text, replaced), advice: RESAVE };
    throw new VerigraphError(`The file is not valid ${(mark ?? 'utf-8').toUpperCase()}.`, place);
  }
  // UTF-16 with no mark decodes as UTF-8 full of NULs, in which a check would find nothing and pass.
  const nul = text.indexOf('\0');
  if (nul !== -1) {
    throw new VerigraphError('The file holds a NUL character: it is binary, or UTF-16 with no byte-order mark.', {
      file: name,
      line: lineAt(text, nul),
      advice: RESAVE,
    });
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
  try {
    // Reading a named pipe or a device could wait for ever.
    const stats = statSync(path);
    if (!stats.isFile()) throw new VerigraphError('This is not a regular file.', { file });
    checkSize(stats.size, file, maxBytes);
    return readFileSync(path);
  } catch (error) {
    if (error instanceof VerigraphError) throw error;
    const cause = errorCodeOf(error) === 'ENOENT' ? 'does not exist' : `cannot be read (${briefCauseOf(error)})`;
    throw new VerigraphError(`The file ${cause}.`, { file });
  }
}
