import { isOneOf } from '../one-of.ts';
import { DELEGATED, type CommandStep, type Turn } from '../turn.ts';
import { parseJson, textAt, textOf, valueAt, type Adapter } from './records.ts';
import { addSpeech, addSteps, stepsOfTool, type ToolResult } from './tools.ts';

interface Reply extends ToolResult {
  /** Of a command that is still running. */
  session?: string;
}

const kindOf = (value: unknown): string => textAt(value, 'payload', 'type');

export const codex: Adapter = {
  host: 'codex',
  recognises: (value) => isOneOf(textAt(value, 'type'), 'session_meta|response_item|event_msg|turn_context'),
  startsTurn: (value) => kindOf(value) === 'task_started' || kindOf(value) === 'user_message',

  turnOf(records) {
    const turn: Turn = { prompt: '', steps: [], message: '' };
    const running = new Map<string, CommandStep>();
    const replies = new Map<string, Reply>();
    for (const { value } of records)
      if (kindOf(value).endsWith('_call_output'))
        replies.set(textAt(value, 'payload', 'call_id'), replyOf(valueAt(value, 'payload', 'output')));

    for (const { value, line } of records) {
      const payload = valueAt(value, 'payload');
      const kind = kindOf(value);
      if (isOneOf(textAt(value, 'type'), 'session_meta|turn_context')) turn.cwd = textAt(payload, 'cwd') || turn.cwd;
      if (kind === 'user_message') turn.prompt = textAt(payload, 'message');
      if (kind === 'turn_aborted') turn.message = '';
      if (kind === 'exited_review_mode' || valueAt(payload, 'source', 'subagent') || valueAt(payload, 'forked_from_id'))
        turn.steps.push(DELEGATED);
      if (kind === 'task_complete' && !turn.message) addSpeech(turn, textAt(payload, 'last_agent_message'), line);
      if (kind === 'message') {
        const text = textOf(valueAt(payload, 'content'));
        if (textAt(payload, 'role') === 'assistant' && textAt(payload, 'phase') !== 'commentary')
          addSpeech(turn, text, line);
        if (/^<(?:subagent_notification|user_shell_command)/.test(text)) turn.steps.push(DELEGATED);
      }
      if (!/^(?:function|custom_tool|local_shell)_call$/.test(kind)) continue;

      const name = textAt(payload, 'name') || 'local_shell';
      const input = valueAt(payload, 'input') ?? valueAt(payload, 'action') ?? parseJson(textAt(payload, 'arguments'));
      const reply = replies.get(textAt(payload, 'call_id'));
      const polled = name === 'write_stdin' ? running.get(String(valueAt(input, 'session_id'))) : undefined;
      // What is typed into a running program is a command that the log does not show as one.
      if (polled && textAt(input, 'chars').length <= 1) {
        polled.output += reply?.output ?? '';
        polled.exit ??= reply?.exit;
        continue;
      }
      const steps = stepsOfTool(name, input, reply);
      if (reply?.session && steps[0]?.kind === 'command') running.set(reply.session, steps[0]);
      addSteps(turn, steps);
    }
    return turn;
  },
};

function replyOf(content: unknown): Reply {
  const text = textOf(content);
  const wrapped = text.startsWith('{') ? parseJson(text) : undefined;
  const code = valueAt(wrapped, 'metadata', 'exit_code');
  if (typeof code === 'number') return { output: textAt(wrapped, 'output'), exit: code, failed: code !== 0 };

  const body = /(?:^|\n)Output:\n?/.exec(text);
  const header = body ? text.slice(0, body.index) : text.slice(0, 500);
  const exit = /^(?:Process exited with code|Exit code:) (-?\d+)/m.exec(header)?.[1];
  return {
    output: body ? text.slice(body.index + body[0].length) : text,
    exit: exit === undefined ? undefined : Number(exit),
    failed: exit === undefined ? /^(?:apply_patch verification failed|patch rejected)/.test(text) : exit !== '0',
    session: /^Process running with session ID (\d+)/m.exec(header)?.[1],
  };
}
