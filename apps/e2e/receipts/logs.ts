import { verigraph } from '../support/cli.ts';

export const FAILED = '1 failed, 8 passed in 0.2s';
export const PASSED = '9 passed in 0.2s';

export const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

/** Each host's record of one turn that runs `command`, if given, and then says `message`. */
export const TURNS = {
  'claude-code': (message, { command, output, exit = 0 } = {}) => {
    const record = (type, content) => ({ type, promptId: 'p', message: { role: type, content } });
    const content = exit ? `Exit code ${exit}\n${output}` : output;
    const call = [
      record('assistant', [{ type: 'tool_use', id: 't', name: 'Bash', input: { command } }]),
      record('user', [{ type: 'tool_result', tool_use_id: 't', is_error: exit !== 0, content }]),
    ];
    return [
      record('user', 'Fix it'),
      ...(command ? call : []),
      record('assistant', [{ type: 'text', text: message }]),
      { type: 'last-prompt' },
    ];
  },
  codex: (message, { command, output, exit = 0 }) => {
    const item = (payload) => ({ type: 'response_item', payload });
    const call = (id, name, input, reply) => [
      item({ type: 'function_call', call_id: id, name, arguments: JSON.stringify(input) }),
      item({ type: 'function_call_output', call_id: id, output: reply }),
    ];
    return [
      { type: 'event_msg', payload: { type: 'task_started' } },
      ...call('a', 'exec_command', { cmd: command }, 'Process running with session ID 7\nOutput:\n'),
      ...call('b', 'write_stdin', { session_id: 7 }, `Process exited with code ${exit}\nOutput:\n${output}`),
      item({ type: 'message', role: 'assistant', content: [{ type: 'output_text', text: message }] }),
      { type: 'event_msg', payload: { type: 'task_complete', last_agent_message: message } },
    ];
  },
  cursor: (message, { command } = {}) => {
    const record = (role, block) => ({ role, message: { content: [block] } });
    return [
      record('user', { type: 'text', text: 'Fix it' }),
      ...(command ? [record('assistant', { type: 'tool_use', name: 'Shell', input: { command } })] : []),
      record('assistant', { type: 'text', text: message }),
      { type: 'turn_ended', status: 'success' },
    ];
  },
  opencode: (message, { command, output, exit = 0 }) => {
    const state = { status: 'completed', input: { command }, output, metadata: { exit } };
    return [
      { info: { role: 'user' }, parts: [{ type: 'text', text: 'Fix it' }] },
      {
        info: { role: 'assistant' },
        parts: [
          { type: 'tool', tool: 'bash', state },
          { type: 'text', text: message },
        ],
      },
    ];
  },
};

/** Runs a receipts command with the project as the home folder, so that no real settings are in reach. */
export function receipts(project, args, options = {}) {
  const homes = ['CLAUDE_CONFIG_DIR', 'CODEX_HOME', 'COPILOT_HOME', 'GEMINI_CLI_HOME', 'XDG_CONFIG_HOME'];
  const env = { HOME: project.root, ...Object.fromEntries(homes.map((name) => [name, undefined])) };
  return verigraph(project, ['receipts', ...args], { ...options, env: { ...env, ...options.env } });
}
