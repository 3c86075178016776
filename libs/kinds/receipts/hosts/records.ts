import { valueAt } from '../../../core/mapping.ts';
import type { Host, LoggedTurn } from '../turn.ts';

/** One JSON value of a log. Hosts promise nothing about its shape, so every field is read defensively. */
export interface LogRecord {
  /** Undefined for a line that is not JSON. */
  value: unknown;
  line?: number;
}

/** Gives the records of a subagent's own log, or none where there is no such log. */
export type SubagentLogs = (agentId: string) => readonly LogRecord[];

/** Reads one host's records as turns. */
export interface Adapter {
  host: Host;
  recognises(value: unknown): boolean;
  startsTurn(value: unknown): boolean;
  turnOf(records: readonly LogRecord[], subagentLogs: SubagentLogs): LoggedTurn;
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
