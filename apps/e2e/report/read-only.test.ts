import { execa } from 'execa';
import { expect, test } from 'vitest';
import { folder, repository } from '../../../libs/test-support/folder.ts';
import { needProgram } from '../../../libs/test-support/programs.ts';
import { BIN, cleanEnv } from '../support/cli.ts';
import { example } from '../support/documents.ts';

test('verify and report work in a read-only checkout, given another place for the results', async (context) => {
  const bubblewrap = needProgram(context, 'bwrap');
  const repo = repository({
    'verigraph.json': { docex: { sandbox: 'off' }, gate: { results: 'results.jsonl' } },
    'README.md': example('echo a', 'a'),
    'cart-test-cases.md': '| UT-S01-01 | Adds up |\n',
    'results.jsonl': '{"id":"UT-S01-01","status":"pass"}\n',
  });
  const elsewhere = folder();
  // File modes do not stop root, so the checkout is mounted read-only.
  const readOnly = ['--dev-bind', '/', '/', '--ro-bind', repo.root, repo.root, '--chdir', repo.root];
  const options = { env: cleanEnv(), extendEnv: false, reject: false, all: true };
  const run = (...args) => execa(bubblewrap, [...readOnly, process.execPath, BIN, ...args], options);

  expect(await run('verify')).toMatchObject({ exitCode: 2, all: expect.stringContaining('--out-dir') });
  for (const command of ['verify', 'report']) {
    const { exitCode, all } = await run(command, '--out-dir', elsewhere.root);
    expect(exitCode, all).toBe(0);
  }
  expect([elsewhere.has('acceptance-report.md'), elsewhere.has('.gitignore')]).toEqual([true, false]);
});
