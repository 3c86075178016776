import { valueAt } from '../../../core/mapping.ts';
import { isOneOf } from '../one-of.ts';
import { DELEGATED, emptyTurn, type CommandStep, type LoggedTurn } from '../turn.ts';
import { callsInScript } from './codex-script.ts';
import { listAt, parseJson, textAt, textOf, type Adapter, type LogRecord } from './records.ts';
import {
  addSpeech,
  addSteps,
  addToolCall,
  commandLine,
  editsOfPatch,
  type ToolCall,
  type ToolResult,
} from './tools.ts';

interface Reply extends ToolResult {
  /** The id of a command or a script that is still running. */
  session?: string;
}

/** Separates the commands of one script. As a shell comment, it changes nothing in them. */
const NEXT_COMMAND = '\n# next command\n';

const payloadType = (value: unknown): string => textAt(value, 'payload', 'type');
/** Newer versions log each finished piece of work as an item, besides the model's call that asked for it. */
const itemOf = (value: unknown): unknown =>
  payloadType(value) === 'item_completed' ? valueAt(value, 'payload', 'item') : undefined;
const itemType = (value: unknown): string => textAt(itemOf(value), 'type');

export const codex: Adapter = {
  host: 'codex',
  recognises: (value) => isOneOf(textAt(value, 'type'), 'session_meta|response_item|event_msg|turn_context'),
  startsTurn: (value) => isOneOf(payloadType(value), 'task_started|user_message') || itemType(value) === 'UserMessage',
  turnOf: (records) => new TurnReader(records).turn,
};

class TurnReader {
  readonly turn: LoggedTurn = emptyTurn();
  readonly #replies = new Map<string, Reply>();
  readonly #running = new Map<string, CommandStep>();
  /** The commands that have an item. Their calls are left out, so that no run counts twice. */
  readonly #itemCommands = new Set<string>();
  #hasPatchItems = false;

  constructor(records: readonly LogRecord[]) {
    for (const { value } of records) {
      if (payloadType(value).endsWith('_call_output'))
        this.#replies.set(textAt(value, 'payload', 'call_id'), replyOf(valueAt(value, 'payload', 'output')));
      if (itemType(value) === 'CommandExecution') this.#itemCommands.add(commandLine(listAt(itemOf(value), 'command')));
      this.#hasPatchItems ||= itemType(value) === 'FileChange';
    }
    for (const record of records) this.#read(record);
  }

  #read({ value, line }: LogRecord): void {
    const { turn } = this;
    const payload = valueAt(value, 'payload');
    const type = payloadType(value);
    if (isOneOf(textAt(value, 'type'), 'session_meta|turn_context')) turn.cwd = textAt(payload, 'cwd') || turn.cwd;
    if (type === 'exited_review_mode' || valueAt(payload, 'source', 'subagent') || valueAt(payload, 'forked_from_id'))
      turn.steps.push(DELEGATED);
    else if (type === 'user_message') turn.prompt = textAt(payload, 'message');
    else if (type === 'turn_aborted') turn.message = '';
    else if (type === 'task_complete' && !turn.message) addSpeech(turn, textAt(payload, 'last_agent_message'), line);
    else if (type === 'message') this.#readMessage(payload, line);
    else if (type === 'agent_message' && textAt(payload, 'author')) this.#readSubagentMessage(payload);
    else if (type === 'item_completed') this.#readItem(itemOf(value));
    else if (/^(?:function|custom_tool|local_shell)_call$/.test(type)) this.#readCall(payload);
  }

  #readMessage(payload: unknown, line: number | undefined): void {
    const text = textOf(valueAt(payload, 'content'));
    // Some versions log a subagent's message as the agent's own, in an envelope of JSON.
    if (text.startsWith('{"author":')) {
      this.turn.steps.push({ ...DELEGATED, report: textAt(parseJson(text), 'content') });
    } else if (text.startsWith('[external_agent_tool_')) {
      // A session that was imported from another host has its calls as text, which does not show how they ended.
      addSteps(this.turn, [DELEGATED]);
    } else if (textAt(payload, 'role') === 'assistant') {
      if (textAt(payload, 'phase') !== 'commentary') addSpeech(this.turn, text, line);
    } else if (text.startsWith('<hook_prompt')) {
      this.turn.hookFeedback.push(text);
      this.turn.message = '';
    } else if (text.startsWith('<subagent_notification')) this.turn.steps.push({ ...DELEGATED, report: text });
    else if (text.startsWith('<user_shell_command')) this.turn.steps.push(DELEGATED);
  }

  #readSubagentMessage(payload: unknown): void {
    const content = listAt(payload, 'content');
    const isEncrypted = content.some((part) => textAt(part, 'type') === 'encrypted_content');
    this.turn.steps.push(isEncrypted ? DELEGATED : { ...DELEGATED, report: textOf(content) });
  }

  #readItem(item: unknown): void {
    const type = textAt(item, 'type');
    if (type === 'UserMessage') this.turn.prompt = textOf(valueAt(item, 'content'));
    if (type === 'CommandExecution' && textAt(item, 'status') !== 'declined') {
      const exit = valueAt(item, 'exit_code');
      const result = { output: textAt(item, 'aggregated_output'), exit: typeof exit === 'number' ? exit : undefined };
      addToolCall(this.turn, { name: 'shell', input: item, result });
    }
    if (type === 'FileChange') {
      const patch = Object.entries(valueAt(item, 'changes') ?? {}).map(patchOfChange);
      this.turn.toolCalls.push({ name: type, isUnderstood: true });
      addSteps(this.turn, editsOfPatch(patch.join('\n'), isOneOf(textAt(item, 'status'), 'failed|declined')));
    }
  }

  #readCall(payload: unknown): void {
    const name = textAt(payload, 'name') || 'local_shell';
    const input = valueAt(payload, 'input') ?? valueAt(payload, 'action') ?? parseJson(textAt(payload, 'arguments'));
    const reply = this.#replies.get(textAt(payload, 'call_id'));
    const inner = name === 'exec' ? joinCommands(callsInScript(textAt(input)), reply) : [];
    for (const call of inner.length > 0 ? inner : [{ name, input, result: reply }]) {
      if (this.#hasItem(call) || this.#collectsOutput(call, reply)) continue;
      const [step] = addToolCall(this.turn, call);
      if (reply?.session && step?.kind === 'command') this.#running.set(reply.session, step);
    }
  }

  #hasItem({ name, input }: ToolCall): boolean {
    if (name === 'apply_patch') return this.#hasPatchItems;
    if (!/^(?:exec_command|shell|shell_command|local_shell)$/.test(name) || this.#itemCommands.size === 0) return false;
    const command = textAt(input, 'cmd') || textAt(input, 'command') || commandLine(listAt(input, 'command'));
    // A command that the script computes cannot be read from the script, but it has an item too.
    return command.split(NEXT_COMMAND).every((one) => one === '' || this.#itemCommands.has(one));
  }

  /** Handles a call that only waits for more output. Typing into a running program may start anything, so it is a step. */
  #collectsOutput({ name, input }: ToolCall, reply: Reply | undefined): boolean {
    if (name !== 'wait' && (name !== 'write_stdin' || textAt(input, 'chars').length > 1)) return false;
    const step = this.#running.get(
      name === 'wait' ? `cell ${textAt(input, 'cell_id')}` : String(valueAt(input, 'session_id')),
    );
    if (!step) return this.#itemCommands.size > 0;
    step.output += reply?.output ?? '';
    step.exit ??= reply?.exit;
    if (reply?.session) this.#running.set(reply.session, step);
    return true;
  }
}

/** A script has one output for all of its commands, so several commands become one step with no exit status. */
function joinCommands(calls: readonly ToolCall[], reply: Reply | undefined): ToolCall[] {
  const commands = calls.filter(({ name, input }) => name === 'exec_command' && textAt(input, 'cmd') !== '');
  if (commands.length < 2) return calls.map((call) => ({ ...call, result: reply }));
  const input = { cmd: commands.map((call) => textAt(call.input, 'cmd')).join(NEXT_COMMAND) };
  return calls.flatMap((call) => {
    if (!commands.includes(call)) return { ...call, result: reply };
    return call === commands.at(-1) ? { name: call.name, input, result: reply && { output: reply.output } } : [];
  });
}

function patchOfChange([path, change]: [string, unknown]): string {
  const content = textAt(change, 'content').replace(/^/gm, textAt(change, 'type') === 'add' ? '+' : '-');
  const moved = textAt(change, 'move_path');
  return `*** Update File: ${path}\n${moved && `*** Move to: ${moved}\n`}${textAt(change, 'unified_diff') || content}`;
}

function replyOf(content: unknown): Reply {
  const text = textOf(content);
  const start = /(?:^|\n)Output:\n*/.exec(text);
  const header = start ? text.slice(0, start.index) : text.slice(0, 500);
  const output = start ? text.slice(start.index + start[0].length) : text;

  // Old versions wrap a result in JSON, and so does a script that prints the whole result of its command.
  const wrapped = output.startsWith('{') ? parseJson(output) : undefined;
  const numberAt = (...path: string[]): string | undefined => {
    const found = valueAt(wrapped, ...path);
    return typeof found === 'number' ? String(found) : undefined;
  };
  const exit =
    /^(?:Process exited with code|Exit code:) (-?\d+)/m.exec(header)?.[1] ??
    numberAt('metadata', 'exit_code') ??
    numberAt('exit_code');
  const cell = /^Script running with (cell) ID (\w+)/.exec(header)?.slice(1).join(' ');
  return {
    output: valueAt(wrapped, 'output') === undefined ? output : textAt(wrapped, 'output'),
    exit: exit === undefined ? undefined : Number(exit),
    failed:
      exit === undefined
        ? /^(?:apply_patch verification failed|patch rejected|Script failed)/.test(text)
        : exit !== '0',
    session: /^Process running with session ID (\d+)/m.exec(header)?.[1] ?? cell ?? numberAt('session_id'),
  };
}
