import { valueAt } from '../../../core/mapping.ts';
import { groupBy } from '../../../core/collections.ts';
import { isOneOf } from '../one-of.ts';
import { DELEGATED, emptyTurn, type LoggedTurn, type Step } from '../turn.ts';
import { listAt, textAt, textOf, type Adapter, type LogRecord, type SubagentLogs } from './records.ts';
import { addSpeech, addSteps, addToolCall, type ToolResult } from './tools.ts';

interface Result extends ToolResult {
  /** The subagent that the call ran to its end. */
  agentId: string;
}

const NOT_A_PROMPT = /^(?:<local-command-|<bash-std|<system-reminder>|\[Request interrupted|Stop hook feedback)/;
const NEWS_FROM_OUTSIDE = /^(?:<task-notification>|(?:Another Claude session sent a message:\s*)?<teammate-message)/;
const REFUSED = /^(?:The user doesn't want|Permission (?:to|for) |User rejected)/;

const blocksOf = (value: unknown): unknown[] => listAt(value, 'message', 'content');
const speechOf = (value: unknown): string => textOf(valueAt(value, 'message', 'content'));
const isSidechain = (value: unknown): boolean => valueAt(value, 'isSidechain') === true;

export const claudeCode: Adapter = {
  host: 'claude-code',
  recognises: (value) =>
    isOneOf(textAt(value, 'type'), 'user|assistant') && valueAt(value, 'message', 'content') !== undefined,
  // Tool results and the host's own notes are user records too.
  startsTurn: (value) =>
    textAt(value, 'type') === 'user' &&
    !['isMeta', 'isCompactSummary', 'isSidechain'].some((flag) => valueAt(value, flag) === true) &&
    !blocksOf(value).some((block) => textAt(block, 'type') === 'tool_result') &&
    !NOT_A_PROMPT.test(speechOf(value)),
  turnOf,
};

function turnOf(records: readonly LogRecord[], subagentLogs: SubagentLogs): LoggedTurn {
  const turn = emptyTurn();
  if (claudeCode.startsTurn(records[0]?.value)) turn.prompt = speechOf(records[0]?.value);
  const results = resultsOf(records);
  // Some versions copy a subagent's records into the main log, as the progress of the call that started it.
  const progress = groupBy(records, ({ value }) => textAt(value, 'parentToolUseID'));
  const isSubagentLog = !records.some(({ value }) => claudeCode.recognises(value) && !isSidechain(value));

  for (const { value, line } of records) {
    if (isSidechain(value) && !isSubagentLog) {
      turn.steps.push(DELEGATED);
      continue;
    }
    turn.cwd ??= textAt(value, 'cwd') || undefined;
    if (textAt(value, 'type') !== 'assistant') {
      addNews(turn, value, subagentLogs);
      continue;
    }
    if (blocksOf(value).length === 0) addSpeech(turn, speechOf(value), line);
    for (const block of blocksOf(value)) {
      if (textAt(block, 'type') === 'text') addSpeech(turn, textAt(block, 'text'), line);
      if (textAt(block, 'type') !== 'tool_use') continue;
      const [id, name, input] = [textAt(block, 'id'), textAt(block, 'name'), valueAt(block, 'input')];
      const isBackgroundCommand = name === 'Bash' && valueAt(input, 'run_in_background') === true;
      const result = isBackgroundCommand ? undefined : results.get(id);
      if (result?.failed && REFUSED.test(result.output)) {
        turn.toolCalls.push({ name, isUnderstood: true });
        turn.message = '';
        continue;
      }
      const ownLog = result?.agentId ? subagentLogs(result.agentId) : [];
      const subagentRecords = ownLog.length > 0 ? ownLog : copiedRecords((id && progress.get(id)) || []);
      addSteps(turn, stepsOfSubagent(subagentRecords));
      // The subagent's own records are better evidence than its report.
      addToolCall(turn, { name, input, result: subagentRecords.length > 0 ? { ...result, output: '' } : result });
    }
  }
  return turn;
}

/** Adds what reached the agent from outside: a hook's feedback, a background task's outcome or the user's own command. */
function addNews(turn: LoggedTurn, value: unknown, subagentLogs: SubagentLogs): void {
  const text = textAt(value, 'type') === 'user' ? speechOf(value) : textOf(valueAt(value, 'attachment', 'prompt'));
  if (text.startsWith('Stop hook feedback')) {
    turn.hookFeedback.push(text);
    turn.message = '';
  } else if (NEWS_FROM_OUTSIDE.test(text)) {
    const agentId = /<task-id>([\w-]+)</.exec(text)?.[1];
    const steps = stepsOfSubagent(agentId ? subagentLogs(agentId) : []);
    turn.steps.push(...steps, { ...DELEGATED, report: steps.length > 0 ? '' : text });
  } else if (text.startsWith('<bash-input>')) turn.steps.push(DELEGATED);
  // A summary at the start of a log stands in for work that the log no longer holds.
  else if (valueAt(value, 'isCompactSummary') === true && turn.prompt === '') turn.steps.push(DELEGATED);
}

/** Commands, hooks and MCP tools report their progress too, but only a subagent's notes hold a record. */
function copiedRecords(notes: readonly LogRecord[]): LogRecord[] {
  return notes
    .map((note) => ({ value: valueAt(note.value, 'data', 'message') }))
    .filter(({ value }) => claudeCode.recognises(value));
}

function stepsOfSubagent(records: readonly LogRecord[]): Step[] {
  return records.length > 0 ? turnOf(records, () => []).steps : [];
}

function resultsOf(records: readonly LogRecord[]): Map<string, Result> {
  const results = new Map<string, Result>();
  for (const { value } of records) {
    for (const block of blocksOf(value)) {
      if (textAt(block, 'type') !== 'tool_result') continue;
      const details = valueAt(value, 'toolUseResult');
      const output = textOf(valueAt(block, 'content'));
      const failed = valueAt(block, 'is_error') === true;
      const header = failed ? /^(?:Error: )?Exit code:? (-?\d+)\n?/.exec(output) : null;
      const isUnfinished =
        valueAt(details, 'interrupted') === true ||
        textAt(details, 'backgroundTaskId') !== '' ||
        output.startsWith('Command running in background');
      results.set(textAt(block, 'tool_use_id'), {
        output: output.slice(header?.[0].length),
        exit: header ? Number(header[1]) : failed || isUnfinished ? undefined : 0,
        failed,
        agentId: textAt(details, 'status') === 'completed' ? textAt(details, 'agentId') : '',
      });
    }
  }
  return results;
}
