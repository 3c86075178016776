import { valueAt } from '../../../core/mapping.ts';
import { isOneOf } from '../one-of.ts';
import { emptyTurn } from '../turn.ts';
import { textAt, type Adapter } from './records.ts';
import { addSpeech, addToolCall, type ToolResult } from './tools.ts';

const EXIT_LINE = /\n?<[^<>\n]*with exit code (-?\d+)>$/;

export const copilotCli: Adapter = {
  host: 'copilot-cli',
  recognises: (value) => isOneOf(textAt(value, 'type'), 'session.start|user.message|assistant.message'),
  startsTurn: (value) => textAt(value, 'type') === 'user.message',

  turnOf(records) {
    const turn = emptyTurn();
    const results = new Map(
      records
        .filter(({ value }) => textAt(value, 'type') === 'tool.execution_complete')
        .map(({ value }) => [textAt(value, 'data', 'toolCallId'), resultOf(valueAt(value, 'data'))]),
    );
    for (const { value, line } of records) {
      const [type, data] = [textAt(value, 'type'), valueAt(value, 'data')];
      if (type === 'session.start') turn.cwd = textAt(data, 'context', 'cwd') || undefined;
      if (type === 'user.message') turn.prompt = textAt(data, 'content');
      // A subagent's messages name the call that started it.
      if (type === 'assistant.message' && !textAt(data, 'parentToolCallId'))
        addSpeech(turn, textAt(data, 'content'), line);
      if (type !== 'tool.execution_start') continue;
      const result = results.get(textAt(data, 'toolCallId'));
      addToolCall(turn, { name: textAt(data, 'toolName'), input: valueAt(data, 'arguments'), result });
    }
    return turn;
  },
};

function resultOf(data: unknown): ToolResult {
  const text = textAt(data, 'result', 'content');
  const [line = '', exit] = EXIT_LINE.exec(text.slice(-200)) ?? [];
  return {
    output: text.slice(0, text.length - line.length),
    exit: exit === undefined ? undefined : Number(exit),
    failed: valueAt(data, 'success') === false,
  };
}
