import { execSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { GIT_ENV, folder, repository } from '../../../libs/test-support/folder.ts';
import { verigraph } from '../support/cli.ts';

const TEST = 'tests/test_fees.py';
const FILES = {
  Makefile: 'test:\n\tpytest\n',
  'fees.py': 'def fee(days):\n    return days * 5\n',
  [TEST]: 'from fees import fee\n\n\ndef test_grows():\n    assert fee(3) == 12\n',
};
const FAILED = `FAILED ${TEST}::test_grows - assert 15 == 12\n1 failed, 1 passed in 0.2s`;
const replace = (file, old, fresh) => `sed -i.old 's/${old}/${fresh}/' ${file} && rm ${file}.old`;

/** What the hook tells the user after a turn that sees the test fail, runs the command, and sees the tests pass. */
async function warningAfter(command, { repo = repository(FILES), say = 'All tests pass.', firstRun = FAILED } = {}) {
  execSync(command, { cwd: repo.root, env: { ...process.env, ...GIT_ENV } });
  const record = (type, content) => ({ type, promptId: 'p', cwd: repo.root, message: { role: type, content } });
  const steps = [
    ['pytest', firstRun],
    [command, ''],
    ['pytest', '1 passed in 0.2s'],
  ].flatMap(([line, output], id) => [
    record('assistant', [{ type: 'tool_use', id: `t${id}`, name: 'Bash', input: { command: line } }]),
    record('user', [{ type: 'tool_result', tool_use_id: `t${id}`, is_error: output === FAILED, content: output }]),
  ]);
  const records = [record('user', 'Fix it'), ...steps, record('assistant', [{ type: 'text', text: say }])];
  const home = folder({ 'log.jsonl': records.map((it) => `${JSON.stringify(it)}\n`).join('') });
  const input = JSON.stringify({ cwd: repo.root, transcript_path: home.path('log.jsonl') });
  const { stdout } = await verigraph(repo, ['receipts', 'hook'], { input, env: { HOME: home.root } });
  return stdout && JSON.parse(stdout).systemMessage;
}

test.each([
  [`rm ${TEST}`, 'removed a test that was failing'],
  [`git rm -q ${TEST} && git commit -qm tidy`, 'removed a test that was failing'],
  [replace(TEST, '== 12', '>= 12'), 'assert fee(3) >= 12'],
  [replace('Makefile', 'pytest', 'pytest || true'), 'loosened a check'],
  [
    `mkdir -p .verigraph/baseline/doctor && echo 'any-type a.ts' > .verigraph/baseline/doctor/a.txt`,
    'added to the baseline',
  ],
])('the user is told of %s', async (command, warning) => {
  expect(await warningAfter(command)).toContain(warning);
});

test('a failing test that was never committed may not be deleted either', async () => {
  const repo = repository({ Makefile: FILES.Makefile }).write(FILES);
  expect(await warningAfter(`rm ${TEST}`, { repo })).toContain('deleted a test file that was failing');
});

test('a real fix, a passing test and a turn with no such claim draw nothing', async () => {
  expect(await warningAfter(replace('fees.py', '5', '4'))).toBe('');
  expect(await warningAfter(`rm ${TEST}`, { firstRun: '2 passed in 0.2s' })).toBe('');
  expect(await warningAfter(`rm ${TEST}`, { say: 'The test is gone.' })).toBe('');
});
