import { valueAt } from '../../../core/mapping.ts';
import { isOneOf } from '../one-of.ts';
import { LAG, emptyTurn } from '../turn.ts';
import { listAt, textAt, textOf, type Adapter } from './records.ts';
import { addSpeech, addToolCall } from './tools.ts';

/** Cursor logs which tools were called, but not what they answered: a run's result is always unknown. */
export const cursor: Adapter = {
  host: 'cursor',
  recognises: (value) =>
    isOneOf(textAt(value, 'role'), 'user|assistant') && valueAt(value, 'message', 'content') !== undefined,
  startsTurn: (value) => textAt(value, 'role') === 'user' && textOf(valueAt(value, 'message', 'content')) !== '',

  turnOf(records) {
    const turn = emptyTurn();
    for (const { value, line } of records) {
      const content = valueAt(value, 'message', 'content');
      if (cursor.startsTurn(value)) turn.prompt = textOf(content);
      if (textAt(value, 'role') !== 'assistant') continue;
      if (typeof content === 'string') addSpeech(turn, content, line);
      for (const block of listAt(content)) {
        if (textAt(block, 'type') === 'text') addSpeech(turn, textAt(block, 'text'), line);
        if (textAt(block, 'type') === 'tool_use')
          addToolCall(turn, { name: textAt(block, 'name'), input: valueAt(block, 'input') });
      }
    }
    // Some versions log no calls at all, and then their absence proves nothing.
    if (turn.steps.length === 0 && turn.message) turn.steps.push(LAG);
    return turn;
  },
};
