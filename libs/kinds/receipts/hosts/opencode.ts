import { valueAt } from '../../../core/mapping.ts';
import { emptyTurn } from '../turn.ts';
import { listAt, textAt, type Adapter } from './records.ts';
import { addSpeech, addToolCall } from './tools.ts';

const isSpoken = (part: unknown): boolean =>
  textAt(part, 'type') === 'text' && valueAt(part, 'synthetic') !== true && valueAt(part, 'ignored') !== true;

/** A record is one of the `messages` of an export. */
export const openCode: Adapter = {
  host: 'opencode',
  recognises: (value) => textAt(value, 'info', 'role') !== '' && Array.isArray(valueAt(value, 'parts')),
  startsTurn: (value) => textAt(value, 'info', 'role') === 'user' && listAt(value, 'parts').some(isSpoken),

  turnOf(records) {
    const turn = emptyTurn();
    for (const { value, line } of records) {
      const isAgent = textAt(value, 'info', 'role') === 'assistant';
      if (isAgent && valueAt(value, 'info', 'summary') === true) continue;
      turn.cwd ??= textAt(value, 'info', 'path', 'cwd') || undefined;
      for (const part of listAt(value, 'parts')) {
        if (isSpoken(part) && isAgent) addSpeech(turn, textAt(part, 'text'), line);
        else if (isSpoken(part)) turn.prompt += textAt(part, 'text');
        if (textAt(part, 'type') !== 'tool') continue;
        const state = valueAt(part, 'state');
        const exit = valueAt(state, 'metadata', 'exit');
        const result = {
          output: textAt(state, 'output'),
          exit: typeof exit === 'number' ? exit : undefined,
          failed: textAt(state, 'status') === 'error',
        };
        addToolCall(turn, { name: textAt(part, 'tool'), input: valueAt(state, 'input'), result });
      }
    }
    return turn;
  },
};
