import type { Host, Turn } from '../turn.ts';

/** One JSON value of a log. Hosts promise nothing about its shape, so every field is read defensively. */
export interface LogRecord {
  value: unknown;
  line?: number;
}

/** Turns one host's records into the neutral model. */
export interface Adapter {
  host: Host;
  recognises(value: unknown): boolean;
  startsTurn(value: unknown): boolean;
  turnOf(records: readonly LogRecord[]): Turn;
}

export function valueAt(value: unknown, ...path: string[]): unknown {
  let found = value;
  for (const key of path)
    found = typeof found === 'object' && found !== null ? (found as Record<string, unknown>)[key] : undefined;
  return found;
}

export function textAt(value: unknown, ...path: string[]): string {
  const found = valueAt(value, ...path);
  return typeof found === 'string' ? found : '';
}

export function listAt(value: unknown, ...path: string[]): unknown[] {
  const found = valueAt(value, ...path);
  return Array.isArray(found) ? found : [];
}

/** The text of a message's content, which is a string or a list of blocks. */
export function textOf(content: unknown): string {
  if (typeof content === 'string') return content;
  return listAt(content)
    .map((block) => textAt(block, 'text'))
    .filter(Boolean)
    .join('\n');
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
