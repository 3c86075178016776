import { closeSync, constants, fstatSync, openSync, readFileSync, readSync } from 'node:fs';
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
const STRICT_UTF8 = new TextDecoder('utf-8', { fatal: true });
const RESAVE = 'Save it as UTF-8, or as UTF-16 with a byte-order mark.';

/** The file's text, with `\n` for every line end. */
export function readText(path: string, options: ReadOptions = {}): string {
  return normaliseLineEnds(readDecoded(path, options).text);
}

/** For a file that will be written back as it was saved: see `encode`. */
export function readDecoded(path: string, { name = path, maxBytes = DEFAULT_MAX_BYTES }: ReadOptions = {}): Decoded {
  return decode(readBytes(path, name, maxBytes), name);
}

export function normaliseLineEnds(text: string): string {
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

export function decode(bytes: Uint8Array, name: string): Decoded {
  const encoding = encodingOf(bytes);
  const label = encoding === 'utf-8-bom' ? 'utf-8' : encoding;
  let text: string;
  try {
    text = (label === 'utf-8' ? STRICT_UTF8 : new TextDecoder(label, { fatal: true })).decode(bytes);
  } catch {
    const lossy = new TextDecoder(label).decode(bytes);
    const line = lineAt(lossy, lossy.indexOf('\uFFFD'));
    throw new VerigraphError(`The file is not valid ${label.toUpperCase()}.`, { file: name, line, advice: RESAVE });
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

function encodingOf(bytes: Uint8Array): Encoding {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  return bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 'utf-8-bom' : 'utf-8';
}

function readBytes(path: string, file: string, maxBytes: number): Buffer {
  let descriptor: number | undefined;
  try {
    // Without waiting, since opening a named pipe would wait for its writer.
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) throw new VerigraphError('This is not a regular file.', { file });
    if (stats.size > maxBytes) {
      throw new VerigraphError(`The file has ${stats.size} bytes, over the limit of ${maxBytes / MEGABYTE} MB.`, {
        file,
      });
    }
    // One read nearly always takes the whole file. The spare byte shows when the size was wrong.
    const bytes = Buffer.allocUnsafe(stats.size + 1);
    const length = readSync(descriptor, bytes, 0, bytes.length, 0);
    return length === stats.size ? bytes.subarray(0, length) : readFileSync(descriptor);
  } catch (error) {
    if (error instanceof VerigraphError) throw error;
    const cause = errorCodeOf(error) === 'ENOENT' ? 'does not exist' : `cannot be read (${briefCauseOf(error)})`;
    throw new VerigraphError(`The file ${cause}.`, { file });
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
