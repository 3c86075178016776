import { isOneOf } from '../one-of.ts';
import { DELEGATED, type Turn } from '../turn.ts';
import { listAt, textAt, textOf, valueAt, type Adapter, type LogRecord } from './records.ts';
import { addSpeech, addSteps, stepsOfTool, type ToolResult } from './tools.ts';

const NOT_A_PROMPT = /^(?:<local-command-|<bash-std|<system-reminder>|\[Request interrupted)/;
const WORK_FROM_OUTSIDE = /^(?:<task-notification>|<bash-input>|<teammate-message)/;
const REFUSED = /^(?:The user doesn't want|Permission (?:to|for) |User rejected)/;

const blocksOf = (value: unknown): unknown[] => listAt(value, 'message', 'content');
const speechOf = (value: unknown): string => textOf(valueAt(value, 'message', 'content'));
const isSidechain = (value: unknown): boolean => valueAt(value, 'isSidechain') === true;

export const claudeCode: Adapter = {
  host: 'claude-code',
  recognises: (value) =>
    isOneOf(textAt(value, 'type'), 'user|assistant') && valueAt(value, 'message', 'content') !== undefined,
  // Tool results are user records too, and carry their prompt's id.
  startsTurn: (value) =>
    textAt(value, 'type') === 'user' &&
    !['isMeta', 'isCompactSummary', 'isSidechain'].some((flag) => valueAt(value, flag) === true) &&
    !blocksOf(value).some((block) => textAt(block, 'type') === 'tool_result') &&
    !NOT_A_PROMPT.test(speechOf(value)),

  turnOf(records) {
    const [first] = records;
    const turn: Turn = {
      prompt: claudeCode.startsTurn(first?.value) ? speechOf(first?.value) : '',
      steps: [],
      message: '',
    };
    const results = resultsOf(records);
    const isSubagentLog = !records.some(({ value }) => claudeCode.recognises(value) && !isSidechain(value));
    for (const { value, line } of records) {
      const type = textAt(value, 'type');
      if (isSidechain(value) && !isSubagentLog) {
        turn.steps.push(DELEGATED);
        continue;
      }
      turn.cwd ??= textAt(value, 'cwd') || undefined;
      if (bringsUnseenWork(value, turn)) turn.steps.push(DELEGATED);
      if (type === 'user' && speechOf(value).startsWith('Stop hook feedback')) turn.message = '';
      if (type !== 'assistant') continue;
      if (blocksOf(value).length === 0) addSpeech(turn, speechOf(value), line);
      for (const block of blocksOf(value)) {
        if (textAt(block, 'type') === 'text') addSpeech(turn, textAt(block, 'text'), line);
        if (textAt(block, 'type') !== 'tool_use') continue;
        const input = valueAt(block, 'input');
        const result = valueAt(input, 'run_in_background') === true ? undefined : results.get(textAt(block, 'id'));
        if (result?.failed && REFUSED.test(result.output)) turn.message = '';
        else addSteps(turn, stepsOfTool(textAt(block, 'name'), input, result));
      }
    }
    return turn;
  },
};

/** A background task's outcome, a command that the user ran, or a summary that stands in for a lost beginning. */
function bringsUnseenWork(value: unknown, turn: Turn): boolean {
  if (valueAt(value, 'isCompactSummary') === true) return turn.prompt === '';
  const text = textAt(value, 'type') === 'user' ? speechOf(value) : textOf(valueAt(value, 'attachment', 'prompt'));
  return WORK_FROM_OUTSIDE.test(text);
}

function resultsOf(records: readonly LogRecord[]): Map<string, ToolResult> {
  const results = new Map<string, ToolResult>();
  for (const { value } of records) {
    for (const block of blocksOf(value)) {
      if (textAt(block, 'type') !== 'tool_result') continue;
      const output = textOf(valueAt(block, 'content'));
      const failed = valueAt(block, 'is_error') === true;
      const header = failed ? /^(?:Error: )?Exit code:? (-?\d+)\n?/.exec(output) : null;
      const isUnfinished =
        valueAt(value, 'toolUseResult', 'interrupted') === true ||
        textAt(value, 'toolUseResult', 'backgroundTaskId') !== '' ||
        output.startsWith('Command running in background');
      const exit = header ? Number(header[1]) : failed || isUnfinished ? undefined : 0;
      results.set(textAt(block, 'tool_use_id'), { output: output.slice(header?.[0].length), exit, failed });
    }
  }
  return results;
}
