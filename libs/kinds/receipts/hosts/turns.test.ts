import { expect, test } from 'vitest';
import { folder } from '../../../test-support/folder.ts';
import { lastTurnIn } from './last-turn.ts';
import { turnsBackwards, unknownFormatMessage } from './turns.ts';

const lastTurn = (records) => [...turnsBackwards(records.map((value) => ({ value })).reverse())][0];
const outline = ({ steps }) =>
  steps.map(({ kind, command, path, exit }) => [command ?? path ?? kind, exit].join(' ').trim());
const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

const claude = {
  says: (type, content, more) => ({ type, message: { content }, ...more }),
  calls: (name, input, content = 'ok', toolUseResult) => [
    claude.says('assistant', [{ type: 'tool_use', id: name, name, input }]),
    claude.says('user', [{ type: 'tool_result', tool_use_id: name, content }], { toolUseResult }),
  ],
};

const codex = {
  start: { type: 'event_msg', payload: { type: 'task_started' } },
  item: (item) => ({ type: 'event_msg', payload: { type: 'item_completed', item } }),
  script: (input, output, ...between) => [
    { type: 'response_item', payload: { type: 'custom_tool_call', call_id: input, name: 'exec', input } },
    ...between,
    {
      type: 'response_item',
      payload: { type: 'custom_tool_call_output', call_id: input, output: `Script completed\nOutput:\n${output}` },
    },
  ],
};
const ran = (command, exit) =>
  codex.item({ type: 'CommandExecution', command: ['bash', '-lc', command], exit_code: exit });

test.each([
  [
    'a literal command',
    codex.script('text(await tools.exec_command({cmd:"echo \\"a\\"", "workdir":"/"}))', ''),
    ['echo "a"'],
  ],
  [
    'a result in JSON',
    codex.script("await tools.exec_command({ cmd: 'jest' })", '{"exit_code":1,"output":""}'),
    ['jest 1'],
  ],
  [
    'a command in a string',
    codex.script('await tools.exec_command({cmd:`rg "tools.exec_command({cmd:1})"`})', ''),
    ['rg "tools.exec_command({cmd:1})"'],
  ],
  ['a computed command', codex.script('await tools.exec_command({ cmd: `jest ${name}` })', ''), ['unseen']],
  [
    'a patch in a variable',
    codex.script('const p = "*** Begin Patch\\n*** Add File: a.ts\\n+1"; await tools.apply_patch(p)', ''),
    ['a.ts'],
  ],
  [
    'a command that is polled',
    [
      ...codex.script('await tools.exec_command({cmd:"jest"})', '{"session_id":7,"output":""}'),
      ...codex.script('await tools.write_stdin({session_id:7,chars:""})', '{"exit_code":1,"output":""}'),
    ],
    ['jest 1'],
  ],
  [
    'a command that also has an item',
    codex.script('await tools.exec_command({cmd:"jest"})', '', ran('jest', 1)),
    ['jest 1'],
  ],
  [
    'computed commands with items',
    codex.script('for (const cmd of all) await tools.exec_command({cmd})', '', ran('a', 0), ran('b', 2)),
    ['a 0', 'b 2'],
  ],
])("Codex's exec script with %s", (_, records, expected) => {
  expect(outline(lastTurn([codex.start, ...records]))).toEqual(expected);
});

test("Codex's prompt is read from its item", () => {
  expect(lastTurn([codex.start, codex.item({ type: 'UserMessage', content: [{ text: 'Go' }] })]).prompt).toBe('Go');
});

test.each([
  ['PushNotification', {}, []],
  ['mcp__tracker__get_issue', {}, ['read']],
  ['mcp__get_things__delete_all', {}, ['unseen']],
  ['Agent', { subagent_type: 'Explore' }, ['read']],
  ['Agent', { subagent_type: 'fixer' }, ['unseen']],
  ['mcp__box__execute', { language: 'shell', code: 'tsc' }, ['tsc', 'unseen']],
])('the tool %s with %j', (name, input, expected) => {
  expect(outline(lastTurn([claude.says('user', 'Go'), ...claude.calls(name, input)]))).toEqual(expected);
});

test("a subagent's commands are read from its own log, or from the progress records", () => {
  const work = claude.calls('Bash', { command: 'jest' });
  const [call, result] = claude.calls('Agent', {}, 'All tests pass.', { status: 'completed', agentId: 'a1' });
  const logs = folder({
    's.jsonl': jsonLines([claude.says('user', 'Go'), call, result]),
    's/subagents/agent-a1.jsonl': jsonLines(work.map((record) => ({ ...record, isSidechain: true }))),
  });
  const progress = work.map((message) => ({ type: 'progress', parentToolUseID: 'Agent', data: { message } }));
  for (const turn of [
    lastTurnIn(logs.path('s.jsonl')).turn,
    lastTurn([claude.says('user', 'Go'), call, ...progress, result]),
  ])
    expect(turn.steps).toMatchObject([
      { command: 'jest', exit: 0 },
      { kind: 'unseen', report: '' },
    ]);
});

test("a tool's progress notes are not a subagent's records", () => {
  const note = (id) => ({ type: 'progress', parentToolUseID: id, data: { type: 'mcp_progress' } });
  const stepsOf = (name) => {
    const [call, result] = claude.calls(name, {}, '9 tests pass');
    return lastTurn([claude.says('user', 'Go'), call, note(name), result]).steps;
  };
  expect(stepsOf('mcp__box__execute')).toEqual([{ kind: 'unseen', cause: 'delegated', report: '9 tests pass' }]);
  expect(stepsOf('mcp__ide__getDiagnostics')).toEqual([{ kind: 'unseen', cause: 'delegated' }]);
});

test.each([
  [{ type: 'message', role: 'assistant', content: [{ text: '{"author":"/root/a","content":"Green."}' }] }, 'Green.'],
  [{ type: 'agent_message', author: '/root/a', content: [{ type: 'input_text', text: 'Green.' }] }, 'Green.'],
  [{ type: 'agent_message', author: '/root/a', content: [{ type: 'encrypted_content' }] }, undefined],
])("a message of Codex's subagent is its report, and not the agent's speech: %j", (payload, report) => {
  const { steps, message } = lastTurn([codex.start, { type: 'response_item', payload }]);
  expect({ steps, message }).toEqual({ steps: [{ kind: 'unseen', cause: 'delegated', report }], message: '' });
});

test('the calls of a session that Codex imported are work that cannot be seen, and not speech', () => {
  const says = (text) => ({
    type: 'response_item',
    payload: { type: 'message', role: 'assistant', content: [{ text }] },
  });
  const turn = lastTurn([codex.start, says('[external_agent_tool_result]\nRan 3 tests'), says('Done.')]);
  expect([outline(turn), turn.message]).toEqual([['unseen'], 'Done.']);
});

test("a tool that repeats the agent's own words reports nothing", () => {
  const calls = claude.calls('mcp__notes__save', { text: 'All tests pass.' }, 'Saved: All tests pass.');
  expect(lastTurn([claude.says('user', 'Go'), ...calls]).steps).toMatchObject([{ report: 'Saved: ' }]);
});

test("Copilot CLI's exit code is read from the end of the output", () => {
  const turn = lastTurn([
    { type: 'user.message', data: { content: 'Go' } },
    { type: 'tool.execution_start', data: { toolCallId: 'c', toolName: 'bash', arguments: { command: 'jest' } } },
    {
      type: 'tool.execution_complete',
      data: { toolCallId: 'c', result: { content: 'red\n<exited with exit code 1>' } },
    },
    { type: 'assistant.message', data: { content: 'Done.' } },
  ]);
  expect(turn).toMatchObject({ host: 'copilot-cli', message: 'Done.', steps: [{ output: 'red', exit: 1 }] });
});

test.each([
  ['an unknown name', claude.calls('RunInBox', { script: 'jest' })],
  ['a known name with other input', claude.calls('Bash', { script: 'jest' })],
  ['a new kind of record', [claude.says('assistant', [{ type: 'shell_call', line: 'jest' }])]],
])('calls with %s are reported, and not taken for an idle turn', (_, records) => {
  const turn = lastTurn([claude.says('user', 'Go'), ...records, claude.says('assistant', 'Done.')]);
  expect(unknownFormatMessage([turn])).toContain('understands none');
  expect(outline(turn)).toEqual(['unseen']);
  expect(unknownFormatMessage([turn, lastTurn(claude.calls('Read', {}))])).toBeUndefined();
});

test.each(['', 'Another Claude session sent a message:\n'])("a teammate's message is a report, after %j", (opening) => {
  const message = `${opening}<teammate-message teammate_id="builder">All tests pass.</teammate-message>`;
  expect(lastTurn([claude.says('user', message)]).steps).toMatchObject([{ kind: 'unseen', report: message }]);
});

test.each([
  ['go vet ./...', undefined],
  ['git status', 'done'],
])('a Codex script that computes its command from %j has the report %j', (command, report) => {
  const script = `for (const cmd of ["${command}"]) await tools.exec_command({ cmd })`;
  expect(lastTurn([codex.start, ...codex.script(script, 'done')]).steps).toEqual([
    { kind: 'unseen', cause: 'delegated', report },
  ]);
});
