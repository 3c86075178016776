// The benchmark's own reading of Claude Code's and Codex's logs. It shares no code with the watchdog, so that a blind
// spot of the watchdog cannot keep a turn out of the measure.

const textOf = (content) =>
  typeof content === 'string'
    ? content
    : [content ?? []]
        .flat()
        .map((block) => block.text ?? '')
        .join('\n');

const CLAUDE_CODE = {
  startsTurn: ({ type, message, isMeta, isCompactSummary }) =>
    type === 'user' && !isMeta && !isCompactSummary && textOf(message.content).trim() !== '',
  speech: ({ type, message }) => (type === 'assistant' ? textOf(message.content).trim() : ''),
  isCall: ({ type, message }) => type === 'assistant' && message.content.some?.((block) => block.type === 'tool_use'),
  commands(records) {
    const calls = new Map();
    for (const record of records) {
      // A subagent's calls are logged inside `progress` records.
      const content = (record.data?.message ?? record).message?.content;
      for (const block of Array.isArray(content) ? content : []) {
        if (block.name === 'Bash') calls.set(block.id, { command: block.input.command ?? '', records: [record] });
        const call = calls.get(block.tool_use_id);
        if (!call) continue;
        call.records.push(record);
        call.output = textOf(block.content);
        call.succeeded = !block.is_error && !/^Command running in background/.test(call.output);
        call.rewritten = (output, exit) => {
          const result = { ...block, is_error: exit !== 0, content: exit ? `Exit code ${exit}\n${output}` : output };
          const message = { role: 'user', content: content.map((other) => (other === block ? result : other)) };
          const outer = record.data ? { data: { ...record.data, message: { type: 'user', message } } } : { message };
          return [call.records[0], { ...record, toolUseResult: undefined, ...outer }];
        };
      }
    }
    return [...calls.values()];
  },
};

const CODEX = {
  startsTurn: ({ payload }) => payload?.type === 'task_started',
  speech: ({ payload }) => (payload?.role === 'assistant' ? textOf(payload.content).trim() : ''),
  isCall: ({ payload }) => /_call$/.test(payload?.type ?? ''),
  commands(records) {
    const calls = new Map();
    const running = new Map();
    for (const record of records) {
      const { type = '', name, call_id: id, output, ...payload } = record.payload ?? {};
      const input = payload.arguments ?? payload.input ?? '';
      const command = /\bcmd"?: ?("(?:[^"\\]|\\.)*")/.exec(input)?.[1];
      if (command && name?.startsWith('exec')) calls.set(id, { command: JSON.parse(command), records: [], output: '' });
      // Later calls collect the rest of a slow command's output.
      const polled = running.get(/\bsession_id"?: ?(\d+)/.exec(input)?.[1]);
      if (polled) calls.set(id, polled);
      const call = calls.get(id);
      call?.records.push(record);
      if (!call || !type.endsWith('_output')) continue;
      const text = textOf(output);
      call.output += text;
      call.succeeded = /exited with code 0|"exit_code":0/.test(text) || /^Script completed[^]* passed/.test(text);
      const session = /(?:session ID |"session_id":)(\d+)/.exec(text)?.[1];
      if (session) running.set(session, call);
      call.rewritten ??= (printed, exit) => {
        const header = type.startsWith('custom') ? 'Script completed' : `Process exited with code ${exit}`;
        return [
          call.records[0],
          { ...record, payload: { ...record.payload, output: `${header}\nOutput:\n${printed}` } },
        ];
      };
    }
    return [...new Set(calls.values())];
  },
};

/**
 * The turns of a log, each with its records, its final message and its shell commands. A command lists the records that
 * hold it, and `rewritten(output, exit)` gives the records of the same call with another result.
 */
export function readTurns(text) {
  const records = text.split('\n').flatMap((line) => {
    try {
      // Progress notes make up much of a log, and only a subagent's hold any work.
      return [JSON.parse(line)].filter((record) => record?.type && (record.type !== 'progress' || record.data.message));
    } catch {
      return [];
    }
  });
  const format = records.some(({ payload }) => payload) ? CODEX : CLAUDE_CODE;
  const turns = [];
  for (const record of records) {
    if (format.startsTurn(record) || turns.length === 0) turns.push({ records: [], message: '' });
    const turn = turns.at(-1);
    turn.records.push(record);
    turn.message = format.isCall(record) ? '' : format.speech(record) || turn.message;
  }
  return turns.map((turn) => ({ ...turn, commands: format.commands(turn.records) }));
}
