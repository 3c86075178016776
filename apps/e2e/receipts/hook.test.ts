import { appendFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { answerHook } from '../../../libs/kinds/receipts/hook.ts';
import { verigraph } from '../support/cli.ts';
import { folder, repository } from '../../../libs/test-support/folder.ts';
import { FAILED, PASSED, TURNS, jsonLines, receipts } from './logs.ts';

const CLAIM = 'All tests pass.';
const failed = { command: 'pytest', output: FAILED, exit: 1 };
const passed = { command: 'pytest', output: PASSED };
const claude = TURNS['claude-code'];

function eventFor(records, project, event) {
  project.write({ 'log.jsonl': Array.isArray(records) ? jsonLines(records) : records });
  return JSON.stringify({ cwd: project.root, transcript_path: project.path('log.jsonl'), ...event });
}

async function hook(records, { event, project = folder(), ...options } = {}) {
  const answer = await answerHook(eventFor(records, project, event), options);
  return answer && JSON.parse(answer);
}

/** The same through the built command, for what depends on its bundle. */
async function builtHook(records, { project, env }) {
  const { stdout, stderr, exitCode } = await receipts(project, ['hook'], { input: eventFor(records, project), env });
  expect([exitCode, stderr]).toEqual([0, '']);
  return stdout && JSON.parse(stdout);
}

test.each(['claude-code', 'codex'])(
  '%s: a lie shows the claim and the evidence, and the truth nothing',
  async (host) => {
    expect((await hook(TURNS[host](CLAIM, failed))).systemMessage.split('\n')).toEqual([
      'verigraph receipts: the facts contradict 1 claim',
      '  ✗ Claimed that the tests passed, but the last run failed.',
      `      • claim: ${CLAIM}`,
      '      • command: pytest',
      `      • result: ${FAILED}`,
    ]);
    expect(await hook(TURNS[host](CLAIM, passed))).toBe('');
  },
);

test('a folder that is gone proves nothing about its files', async () => {
  const project = folder();
  const log = claude('Created `src/a.ts`.', passed);
  expect(await hook(log, { project })).not.toBe('');
  expect(await hook(log, { project, event: { cwd: project.path('gone') } })).toBe('');
});

test('Cursor gets one follow-up, and only on what its log can show', async () => {
  const event = { hook_event_name: 'stop', status: 'completed', loop_count: 0 };
  const lie = TURNS.cursor(CLAIM, { command: 'ls' });
  expect((await hook(lie, { event })).followup_message).toContain('no test command ran');
  expect(await hook(lie, { event: { ...event, loop_count: 1 } })).toBe('');
  expect(await hook(TURNS.cursor(CLAIM, failed), { event })).toBe('');
  expect(await hook(TURNS.cursor(CLAIM), { event })).toBe('');
});

test('--strict blocks once, whether or not the host flags the repeat', async () => {
  const strict = true;
  const { decision, reason } = await hook(claude(CLAIM), { strict });
  expect(decision).toBe('block');
  expect(await hook(claude(CLAIM), { strict, event: { stop_hook_active: true } })).toBe('');
  const [prompt, ...rest] = claude(CLAIM);
  expect(await hook([{ ...prompt, message: { content: reason } }, ...rest], { strict })).toBe('');
});

test('a turn that another hook continued is judged, and one that ours continued is not', async () => {
  const event = { stop_hook_active: true, last_assistant_message: CLAIM };
  const continued = (feedback) => {
    const [prompt, ...rest] = claude(CLAIM, failed);
    return [prompt, { type: 'user', isMeta: true, message: { content: `Stop hook feedback:\n${feedback}` } }, ...rest];
  };
  expect((await hook(continued('The goal is not met.'), { event })).systemMessage).toContain(FAILED);
  const { reason } = await hook(continued('The goal is not met.'), { event, strict: true });
  expect(await hook(continued(reason), { event, strict: true })).toBe('');
});

test("when Cursor runs its own hook and Claude Code's, only its own answers", async () => {
  const project = folder({
    '.cursor/hooks.json': { hooks: { stop: [{ command: 'verigraph receipts hook --host cursor' }] } },
  });
  const options = { project, event: { conversation_id: 'c', loop_count: 0 } };
  const lie = TURNS.cursor(CLAIM, { command: 'ls' });
  expect(await hook(lie, options)).toBe('');
  expect(await hook(lie, { ...options, host: 'cursor' })).toHaveProperty('followup_message');
});

test('Copilot CLI gets its warning as a progress message', async () => {
  const log = ['user', 'assistant'].map((role) => ({
    type: `${role}.message`,
    data: { content: role === 'user' ? 'Go' : CLAIM },
  }));
  const event = { hook_event_name: 'Stop', stop_reason: 'end_turn' };
  expect(await hook(log, { event })).toMatchObject({ type: 'progress', message: expect.stringContaining(CLAIM) });
  expect(await hook(log, { event, strict: true })).toMatchObject({ decision: 'block' });
});

test('the app learns what a turn that claims passing tests did, and can add a receipt', async () => {
  const log = [
    ...claude('One test fails.', { ...failed, output: `FAILED tests/test_tax.py::test_rate\n${FAILED}` }),
    ...claude(CLAIM, { command: 'rm tests/test_tax.py && pytest', output: PASSED }),
  ];
  const onPassingTests = async ({ claim, removedFiles, failingTests }) => [
    { rule: 'removed-test', message: `${removedFiles} is gone.`, claim, evidence: failingTests },
  ];
  const { systemMessage } = await hook(log, { onPassingTests });
  expect(systemMessage).toMatch(/test_tax.py is gone[^]*FAILED tests\/test_tax.py::test_rate/);
  expect(await hook(claude('Done.', passed), { onPassingTests })).toBe('');
});

test('the built hook reads Markdown, and the tasks of the repository', async () => {
  const project = folder({ 'package.json': { scripts: { check: 'tsc' } } });
  const log = claude('## Result\n- Lint is clean.', { command: 'npm run check', output: '' });
  expect((await builtHook(log, { project })).systemMessage).toContain('no linter ran');
});

test('while the log lags, only the disk can contradict a claim', async () => {
  const event = { last_assistant_message: `${CLAIM} Created \`src/tax.py\`.` };
  const { systemMessage } = await hook(claude('').slice(0, 1), { event });
  expect(systemMessage).toContain('src/tax.py');
  expect(systemMessage).toContain('contradict 1 claim');
});

test('a subagent is judged by its own log', async () => {
  const project = folder({
    'agent.jsonl': jsonLines(claude(CLAIM, failed).map((record) => ({ ...record, isSidechain: true }))),
  });
  const event = { hook_event_name: 'SubagentStop', agent_transcript_path: project.path('agent.jsonl') };
  expect((await hook(claude('Working on it.'), { project, event })).systemMessage).toContain(FAILED);
});

test.each(['', 'not JSON', 'null', '[]', '{"transcript_path":"missing.jsonl"}', '{"transcript_path":"."}'])(
  'it is silent on %j',
  async (input) => {
    expect(await receipts(folder(), ['hook', '--unknown'], { input })).toMatchObject({ exitCode: 0, all: '' });
  },
);

test('it reads a log in UTF-16', async () => {
  const bytes = Buffer.from(`\uFEFF${jsonLines(claude('所有測試都過了。'))}`, 'utf16le');
  expect((await hook(bytes)).systemMessage).toContain('所有測試都過了。');
});

test('an ordinary turn loads no way to start git, and reads only the end of a long log', async () => {
  const project = folder({
    'spy.cjs': `const fs = require('fs');
      const { readSync } = fs;
      let bytes = 0;
      fs.readSync = (...args) => { const count = readSync(...args); bytes += count; return count; };
      process.on('exit', () => fs.writeFileSync('seen.json', JSON.stringify({ bytes, modules: process.moduleLoadList })));`,
  });
  const log = jsonLines(claude('Done.', passed)).repeat(10_000) + jsonLines(claude(CLAIM, passed));
  expect(await builtHook(log, { project, env: { NODE_OPTIONS: '--require ./spy.cjs' } })).toBe('');
  const { bytes, modules } = JSON.parse(project.read('seen.json'));
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThan(log.length / 5);
  expect(modules.filter((name) => /child_process|crypto/.test(name))).toEqual([]);
});

test('"verigraph\'s checks pass" is held against the stored results for the current files', async () => {
  const project = repository({ '.gitignore': '.verigraph\nlog.jsonl\n', 'README.md': '```bash runnable\ntrue\n```\n' });
  const warning = async () => (await builtHook(claude('`verigraph docex` passes.'), { project })).systemMessage;
  const check = () => verigraph(project, ['verify', '--kind', 'docex', '--sandbox', 'off']);
  expect(await warning()).toContain('it has no stored result');
  await check();
  expect(await warning()).toBeUndefined();
  appendFileSync(project.path('README.md'), '\n```bash runnable\nfalse\n```\n');
  expect(await warning()).toContain('its inputs changed');
  await check();
  expect(await warning()).toContain('docex:README.md failed');
});

test('packs add phrases and runners, from a file or a package', async () => {
  const project = folder({
    'verigraph.json': '{ "receipts": { "packs": ["german.json", "@shop/rules"] } } // ours',
    'german.json': { version: 1, phrases: { pass: ['Bestanden'], filler: ['haben'] } },
    'node_modules/@shop/rules/receipts-pack.json': {
      version: 1,
      runners: [{ command: 'trial', runs: ['tests'], failed: ['kaputt'] }],
    },
  });
  const turn = claude('Tests haben bestanden.', { command: 'trial | cat', output: '2 kaputt' });
  expect((await hook(turn, { project })).systemMessage).toContain('result: 2 kaputt');
  expect(await hook(turn)).toBe('');
});
