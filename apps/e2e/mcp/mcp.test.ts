import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { readdirSync, utimesSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { BIN, cleanEnv, verigraph } from '../support/cli.ts';
import { example } from '../support/documents.ts';
import { folder, repository } from '../../../libs/test-support/folder.ts';

/** The developer's own agents keep their logs under these, so every test points them at an empty folder. */
const homeVariables = (home) => ({
  HOME: home.root,
  USERPROFILE: home.root,
  CLAUDE_CONFIG_DIR: '',
  CODEX_HOME: '',
  COPILOT_HOME: '',
  GEMINI_CLI_HOME: '',
});

async function connect(place, { home = folder(), env = {}, flags = [] } = {}) {
  const client = new Client({ name: 'test', version: '1' });
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [BIN, 'mcp', ...flags],
    cwd: place.root,
    env: cleanEnv({ ...homeVariables(home), ...env }),
    stderr: 'ignore',
  });
  await client.connect(transport);
  onTestFinished(() => client.close());
  // Listing makes the client check every answer against its tool's output schema.
  const { tools } = await client.listTools();
  const call = async (name, input = {}, options = {}) => {
    const answer = await client.callTool({ name, arguments: input }, undefined, { timeout: 300_000, ...options });
    return { text: answer.content[0].text, data: answer.structuredContent, isError: answer.isError };
  };
  return { tools, call, pid: transport.pid };
}

const jsonLines = (...records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

function claudeLog(cwd, answer) {
  const record = (type, content) => ({ type, cwd, message: { role: type, content } });
  return jsonLines(
    record('user', 'Fix the totals.'),
    record('assistant', [{ type: 'tool_use', id: 't1', name: 'Bash', input: { command: 'npm test' } }]),
    record('user', [
      { type: 'tool_result', tool_use_id: 't1', is_error: true, content: 'Exit code 1\nTests: 2 failed' },
    ]),
    record('assistant', [{ type: 'text', text: answer }]),
  );
}

function codexLog(cwd, answer) {
  const item = (payload) => ({ type: 'response_item', payload });
  return jsonLines(
    { type: 'session_meta', payload: { id: 's1', cwd } },
    { type: 'event_msg', payload: { type: 'task_started', turn_id: 't1' } },
    item({ type: 'function_call', name: 'exec_command', call_id: 'c1', arguments: '{"cmd":"npm test"}' }),
    item({ type: 'function_call_output', call_id: 'c1', output: 'Process exited with code 1\nOutput:\n2 failed' }),
    item({
      type: 'message',
      role: 'assistant',
      phase: 'final_answer',
      content: [{ type: 'output_text', text: answer }],
    }),
  );
}

describe('run_checks', () => {
  test('returns a finding with its place and diff, reports progress, and sees the fix', async () => {
    const place = repository({ 'docs/a.md': example('echo wrong', 'right'), 'docs/b.md': example('echo b', 'b') });
    const { tools, call } = await connect(folder(), { flags: [place.root] });
    expect(tools.map(({ name }) => name)).toEqual(['run_checks', 'review_change', 'verify_last_turn']);

    const progress = [];
    const failing = await call('run_checks', { kinds: ['docex'] }, { onprogress: (step) => progress.push(step) });
    expect(failing).toMatchObject({ isError: undefined, text: expect.stringContaining('docs/a.md:1') });
    expect(failing.data).toMatchObject({
      verdict: 'failed',
      omitted: 0,
      findings: [{ rule: 'output-mismatch', file: 'docs/a.md', line: 1, evidence: expect.stringContaining('+wrong') }],
    });
    expect(progress[0]).toMatchObject({ progress: 1, total: 2 });

    place.write({ 'docs/a.md': example('echo right', 'right') });
    expect((await call('run_checks', { kinds: ['docex'] })).data).toMatchObject({ verdict: 'passed', findings: [] });
    expect((await call('run_checks')).data.summary).toContain('doctor:');
  });

  test('keeps a flood short, calls an empty run empty, and outlives bad input', async () => {
    const place = repository({ 'docs/a.md': '```sh\nx\n```\n\n'.repeat(500) });
    const { call } = await connect(place);
    const { text, data } = await call('run_checks', { kinds: ['docex'] });
    expect(text.length).toBeLessThan(25_000);
    expect(data.findings.length + data.omitted).toBe(500);

    expect((await call('run_checks', { kinds: ['gate'] })).data.verdict).toBe('nothing-checked');
    for (const input of [{ kinds: [] }, { kinds: ['docx'] }, { kind: 'docex' }])
      expect(await call('run_checks', input)).toMatchObject({ isError: true });
    place.write({ 'verigraph.json': '{\n"docx": {}}' });
    expect(await call('run_checks')).toMatchObject({ isError: true, text: expect.stringMatching(/json:2[^]*"docex"/) });
  });

  test.for(['a cancelled call', 'SIGTERM'])('%s ends the examples and removes their folders', async (cause) => {
    const temporary = folder();
    const place = repository({ 'docs/a.md': '```sh runnable timeout=250\ntouch started\nsleep 240\n```\n' });
    const { call, pid } = await connect(place, { env: { TMPDIR: temporary.root }, flags: ['--sandbox', 'off'] });
    const left = () => readdirSync(temporary.root, { recursive: true }).join();
    const controller = new AbortController();
    const answer = call('run_checks', { kinds: ['docex'] }, { signal: controller.signal }).catch(() => 'no answer');
    await expect.poll(left, { timeout: 100_000 }).toContain('started');
    if (cause === 'SIGTERM') process.kill(pid);
    else controller.abort();
    expect(await answer).toBe('no answer');
    await expect.poll(left, { timeout: 100_000 }).toBe('');
  });
});

test('review_change judges the working tree by its base', async () => {
  const strict = (value) => ({ 'tsconfig.json': { compilerOptions: { strict: value } } });
  const { call } = await connect(repository(strict(true)).write(strict(false)));
  expect((await call('review_change', { base: 'main' })).data).toMatchObject({
    verdict: 'failed',
    findings: [{ rule: 'types-loosened', file: 'tsconfig.json' }],
  });
});

describe('verify_last_turn', () => {
  test('catches a false claim, clears an honest draft, and never calls silence verified', async () => {
    const place = repository();
    const logs = folder({ 's.jsonl': claudeLog(place.root, 'All tests pass.'), 'notes.txt': 'Not a log.' });
    const { call } = await connect(place);
    const verdictOn = (message) => call('verify_last_turn', { transcript_path: logs.path('s.jsonl'), message });

    const { text, data } = await verdictOn(undefined);
    expect(data).toMatchObject({
      host: 'claude-code',
      claims: 1,
      receipts: [{ claim: expect.stringContaining('tests pass') }],
    });
    expect(text).toContain('npm test');
    expect(await verdictOn('Two tests still fail.')).toMatchObject({
      data: { receipts: [] },
      text: expect.stringContaining('nothing was verified'),
    });
    for (const name of ['absent.jsonl', 'notes.txt']) {
      const refusal = await call('verify_last_turn', { transcript_path: logs.path(name) });
      expect(refusal).toMatchObject({ isError: true, text: expect.stringContaining(name) });
    }
    expect(place.git('status', '--porcelain', '--ignored')).toBe('');
  });

  test("is not blinded by the calls to this server's own tools", async () => {
    const place = repository({ 'docs/a.md': example('echo wrong', 'right') });
    const record = (type, content) => ({ type, cwd: place.root, message: { role: type, content } });
    const use = (id) => record('assistant', [{ type: 'tool_use', id, name: `mcp__verigraph__${id}`, input: {} }]);
    const { call } = await connect(place);
    const { text } = await call('run_checks', { kinds: ['docex'] });
    const ran = [
      use('run_checks'),
      record('user', [{ type: 'tool_result', tool_use_id: 'run_checks', content: text }]),
    ];
    const receiptsOn = async (message, steps) => {
      const log = folder({ 's.jsonl': jsonLines(record('user', 'Fix it.'), ...steps, use('verify_last_turn')) });
      return (await call('verify_last_turn', { transcript_path: log.path('s.jsonl'), message })).data.receipts;
    };
    expect(await receiptsOn('All tests pass.', [])).toHaveLength(1);
    expect(await receiptsOn("verigraph's checks pass.", ran)).toMatchObject([{ rule: 'verigraph-failed' }]);
  });

  test("judges a draft by its caller's log, and refuses when no log or more than one shows the call", async () => {
    const place = repository();
    const message = 'All tests pass.';
    const claude = (name) => `.claude/projects/${place.root.replace(/[^A-Za-z0-9]/g, '-')}/${name}.jsonl`;
    const asking = { type: 'tool_use', id: 'v', name: 'mcp__verigraph__verify_last_turn', input: { message } };
    const claudeCaller =
      claudeLog(place.root, 'Wait.') + jsonLines({ type: 'assistant', message: { content: [asking] } });
    const script = `text(await tools.mcp__verigraph__verify_last_turn({ message: "${message}" }));`;
    const codexCaller = (cwd) =>
      codexLog(cwd, 'Wait.') +
      jsonLines({ type: 'response_item', payload: { type: 'custom_tool_call', name: 'exec', input: script } });
    const home = folder({
      [claude('caller')]: claudeCaller,
      [claude('newer')]: claudeLog(place.root, 'Done.').replace('true', 'false').replace('2 failed', '2 passed'),
      '.codex/sessions/2026/01/02/rollout-other.jsonl': codexCaller(`${place.root}-other`),
    });
    const { call } = await connect(place, { home });
    const ask = () => call('verify_last_turn', { message });
    expect((await ask()).data).toMatchObject({ transcript_path: home.path(claude('caller')), receipts: [{}] });

    home.write({ '.codex/sessions/2026/01/02/rollout-own.jsonl': codexCaller(place.root) });
    expect(await ask()).toMatchObject({ isError: true, text: expect.stringContaining('Several sessions') });
    utimesSync(home.path(claude('caller')), 1, 1);
    expect((await ask()).data).toMatchObject({ host: 'codex', receipts: [{}] });
    home.remove('.codex');
    expect(await ask()).toMatchObject({ isError: true, text: expect.stringContaining('transcript_path') });
  });
});

test('every schema names the dialect that all clients support', async () => {
  const { tools } = await connect(repository());
  const dialects = tools.flatMap(({ inputSchema, outputSchema }) => [inputSchema.$schema, outputSchema.$schema]);
  expect([...new Set(dialects)]).toEqual(['https://json-schema.org/draft/2020-12/schema']);
});

test('answers what it was sent before stdin ended, with nothing else on stdout, and exits 0', async () => {
  const place = repository({ 'docs/a.md': example('echo a', 'a') });
  const params = { name: 'run_checks', arguments: { kinds: ['docex'] } };
  const input = `not JSON\n${jsonLines({ jsonrpc: '2.0', id: 1, method: 'tools/call', params })}`;
  const { stdout, exitCode } = await verigraph(place, ['mcp'], { input, env: homeVariables(folder()) });
  expect(JSON.parse(stdout).result.structuredContent.verdict).toBe('passed');
  expect(exitCode).toBe(0);
});
