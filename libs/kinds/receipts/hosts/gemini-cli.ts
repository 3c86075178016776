import { valueAt } from '../../../core/mapping.ts';
import { isOneOf } from '../one-of.ts';
import { emptyTurn } from '../turn.ts';
import { listAt, textAt, textOf, type Adapter, type LogRecord } from './records.ts';
import { addSpeech, addToolCall, type ToolResult } from './tools.ts';

/** The lines that the shell tool adds after a command's output. It gives the exit code only when that is not 0. */
const SHELL_TRAILER = /(?:\n(?:Error|Exit Code|Signal|Background PIDs|Process Group PGID): .*)+$/;

const speechOf = (value: unknown): string => textOf(valueAt(value, 'content'));

export const geminiCli: Adapter = {
  host: 'gemini-cli',
  recognises: (value) =>
    isOneOf(textAt(value, 'type'), 'user|gemini') &&
    textAt(value, 'id') !== '' &&
    valueAt(value, 'content') !== undefined,
  // Tool results are user records too, and they hold no text.
  startsTurn: (value) => textAt(value, 'type') === 'user' && speechOf(value) !== '',

  turnOf(records) {
    const turn = emptyTurn();
    for (const { value, line } of currentRecords(records)) {
      if (geminiCli.startsTurn(value)) turn.prompt = speechOf(value);
      if (textAt(value, 'type') !== 'gemini') continue;
      addSpeech(turn, speechOf(value), line);
      for (const call of listAt(value, 'toolCalls'))
        addToolCall(turn, { name: textAt(call, 'name'), input: valueAt(call, 'args'), result: resultOf(call) });
    }
    return turn;
  },
};

/** The log is only appended to: a record replaces an earlier one with its id, and `$rewindTo` takes records back. */
function currentRecords(records: readonly LogRecord[]): Iterable<LogRecord> {
  const byId = new Map<string, LogRecord>();
  for (const record of records) {
    const [id, rewoundTo] = [textAt(record.value, 'id'), textAt(record.value, '$rewindTo')];
    if (id) byId.set(id, record);
    const ids = byId.has(rewoundTo) ? [...byId.keys()] : [];
    for (const later of ids.slice(ids.indexOf(rewoundTo))) byId.delete(later);
  }
  return byId.values();
}

function resultOf(call: unknown): ToolResult | undefined {
  const response = valueAt(listAt(call, 'result')[0], 'functionResponse', 'response');
  if (response === undefined) return undefined;
  if (textAt(call, 'status') !== 'success') return { output: textAt(response, 'error'), failed: true };

  const text = textAt(response, 'output').replace(/^<untrusted_context>\n|\n<\/untrusted_context>$/g, '');
  const trailer = SHELL_TRAILER.exec(text.slice(-1000))?.[0];
  if (trailer === undefined) return { output: text };
  const exit = /^Signal: (?!\(none\)|0)/m.test(trailer)
    ? undefined
    : Number(/^Exit Code: (\d+)/m.exec(trailer)?.[1] ?? 0);
  return { output: text.slice(0, -trailer.length).replace(/^(?:Command: [^]*?\n)?Output: /, ''), exit };
}
