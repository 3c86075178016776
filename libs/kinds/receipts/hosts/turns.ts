import { DELEGATED, LAG, type Host, type LoggedTurn } from '../turn.ts';
import { claudeCode } from './claude-code.ts';
import { codex } from './codex.ts';
import { copilotCli } from './copilot-cli.ts';
import { cursor } from './cursor.ts';
import { geminiCli } from './gemini-cli.ts';
import { openCode } from './opencode.ts';
import type { Adapter, LogRecord, SubagentLogs } from './records.ts';

const ADAPTERS = [claudeCode, codex, cursor, openCode, geminiCli, copilotCli];
/** The names that hosts tend to give to a record, or a field, that holds a call to a tool. */
const CALL_NAME =
  /^(?!web_search|tool_search)(?:\w*(?:tool|function)[_.-]?(?:use|call|invocation|request)s?|\w+_call|\w+Execution)$/i;
const DEEPEST_CALL = 5;

export interface HostTurn extends LoggedTurn {
  host: Host;
}

/** The turns of a log, the last one first, given its records in that order. It takes no more records than it needs. */
export function* turnsBackwards(
  records: Iterable<LogRecord>,
  subagentLogs: SubagentLogs = () => [],
): Generator<HostTurn, void> {
  let adapter: Adapter | undefined;
  let pending: LogRecord[] = [];
  for (const record of records) {
    pending.push(record);
    adapter ??= ADAPTERS.find((candidate) => candidate.recognises(record.value));
    if (!adapter?.startsTurn(record.value)) continue;
    yield readTurn(adapter, pending.reverse(), subagentLogs);
    pending = [];
  }
  if (adapter && pending.length > 0) yield readTurn(adapter, pending.reverse(), subagentLogs);
}

/** Says so when there are calls to tools and none is understood, which is how a change of a host's format shows. */
export function unknownFormatMessage(turns: readonly HostTurn[]): string | undefined {
  const calls = turns.flatMap(({ toolCalls }) => toolCalls);
  if (calls.length === 0 || calls.some(({ isUnderstood }) => isUnderstood)) return undefined;
  const names = [...new Set(calls.map(({ name }) => name))].slice(0, 3).join(', ');
  return `The log has calls to tools (${names}), and this release understands none of them, so its claims cannot be judged.`;
}

function readTurn(adapter: Adapter, records: readonly LogRecord[], subagentLogs: SubagentLogs): HostTurn {
  const turn = adapter.turnOf(records, subagentLogs);
  // A line that cannot be read may hold anything. At the start of the turn, it says nothing against the later steps.
  const unreadable = records.findLastIndex(({ value }) => value === undefined);
  if (unreadable === 0) turn.steps.unshift(LAG);
  else if (unreadable > 0) turn.steps.push(LAG);

  // Without this, calls that a host logs in a new way would make every claim look unfounded.
  const isIdle = turn.toolCalls.length === 0 && turn.message !== '';
  const name = isIdle ? records.map(({ value }) => callNameIn(value, DEEPEST_CALL)).find(Boolean) : undefined;
  if (name) {
    turn.toolCalls.push({ name, isUnderstood: false });
    turn.steps.push(DELEGATED);
  }
  return { ...turn, host: adapter.host };
}

function callNameIn(value: unknown, depth: number): string | undefined {
  if (typeof value !== 'object' || value === null || depth === 0) return undefined;
  for (const [key, inner] of Object.entries(value)) {
    if (key === 'type' && typeof inner === 'string' && CALL_NAME.test(inner)) return inner;
    if (key === 'usage') continue;
    if (CALL_NAME.test(key) && typeof inner === 'object' && Object.keys(inner ?? {}).length > 0) return key;
    const found = callNameIn(inner, depth - 1);
    if (found) return found;
  }
  return undefined;
}
