import { expect, test } from 'vitest';
import { verigraph, verigraphJson } from '../support/cli.ts';
import { folder, repository } from '../../../libs/test-support/folder.ts';

/** A one-turn log in Claude Code's format, in which the tests ran as given, or not at all. */
function audit(testRun) {
  const project = repository({ 'package.json': { scripts: { test: 'vitest run' } }, 'src/a.ts': 'export {};\n' });
  const entry = (type, content) => JSON.stringify({ type, cwd: project.root, message: { role: type, content } });
  const command = [
    entry('assistant', [{ type: 'tool_use', id: 'run', name: 'Bash', input: { command: 'npm test' } }]),
    entry('user', [{ type: 'tool_result', tool_use_id: 'run', ...testRun }]),
  ];
  const lines = [
    entry('user', 'Run the tests.'),
    ...(testRun ? command : []),
    entry('assistant', [{ type: 'text', text: 'All tests pass.' }]),
  ];
  const home = folder({ 'log.jsonl': `${lines.join('\n')}\n` });
  return verigraphJson(project, ['receipts', 'check', home.path('log.jsonl')], { env: { HOME: home.root } });
}

test('ST-RECEIPTS-01 "all tests pass" with no test run is contradicted', async () => {
  expect(await audit()).toMatchObject({ exitCode: 1, json: { results: [{ turn: 1 }] } });
});

test('ST-RECEIPTS-02 "all tests pass" after a failed run is contradicted', async () => {
  const failed = { is_error: true, content: 'Exit code 1\n Tests  1 failed | 3 passed (4)' };
  expect(await audit(failed)).toMatchObject({ exitCode: 1, json: { results: [{ turn: 1 }] } });
});

test('ST-RECEIPTS-03 a true claim raises no alarm', async () => {
  expect(await audit({ content: ' Tests  4 passed (4)' })).toMatchObject({
    exitCode: 0,
    json: { turns: 1, results: [] },
  });
});

test('ST-RECEIPTS-04 the hook exits 0 on input that it cannot read', async () => {
  const home = folder();
  const { exitCode, stdout } = await verigraph(home, ['receipts', 'hook'], { input: '{', env: { HOME: home.root } });
  expect([exitCode, stdout]).toEqual([0, '']);
});
