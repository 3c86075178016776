import { expect, test } from 'vitest';
import { repository } from '../../../libs/test-support/folder.ts';
import { listInputs } from '../../api/index.ts';
import { cleanEnv, verigraph } from '../support/cli.ts';
import { example } from '../support/documents.ts';

const FILES = {
  'README.md': example('cat data/a', 'right', { inputs: ['data'], env: ['REGION', 'API_TOKEN', 'DATABASE_URL'] }),
  'data/a': 'right\n',
  'tools/uv.lock': '',
};

const inputsOf = (repo, env) =>
  listInputs({ root: repo.root, env: cleanEnv({ VERIGRAPH_SANDBOX: '', ...env }), check: 'docex:README.md' });

test('two checkouts with the same settings, however spelt, have the same inputs, and a difference is named', async () => {
  const [ci, laptop] = [repository(FILES), repository(FILES)];
  const stored = await inputsOf(ci, { VERIGRAPH_UNTRUSTED: '0', VERIGRAPH_SANDBOX: 'always', REGION: 'north' });
  expect(await inputsOf(laptop, { REGION: 'north' })).toEqual(stored);
  const changed = await inputsOf(laptop.write({ 'data/a': '', 'tools/uv.lock': 'new' }), { REGION: '' });
  expect(changed.filter(({ value }, index) => value !== stored[index].value).map(({ name }) => name)).toEqual([
    'variable REGION',
    'file data/a',
    'lockfile tools/uv.lock',
  ]);
});

test('the command prints no value of a variable, and no path of the machine', async () => {
  const repo = repository(FILES);
  const env = { API_TOKEN: 'abc', DATABASE_URL: 'db://shop:hunter2hunter2@localhost', REGION: 'north' };
  const { exitCode, stdout } = await verigraph(repo, ['inputs', 'README.md'], { env });
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(
    /^program bash: \w+$[^]*^variable API_TOKEN: set, and secret\nvariable DATABASE_URL: set, and/m,
  );
  for (const hidden of ['hunter2', 'north', repo.root]) expect(stdout).not.toContain(hidden);
});

test('a mistyped check is an error that suggests the near miss', async () => {
  await expect(listInputs({ root: repository(FILES).root, check: 'docex:READ.md' })).rejects.toMatchObject({
    place: { advice: 'Did you mean "docex:README.md"?' },
  });
});
