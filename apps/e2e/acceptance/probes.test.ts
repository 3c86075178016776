import { expect, test } from 'vitest';
import { PROJECT_ROOT, verigraph, verigraphJson } from '../support/cli.ts';
import { folder, repository } from '../../../libs/test-support/folder.ts';

const ONE_CARD = ['probe', 'run', '--only', 'p7'];

test('ST-PROBE-01 a card tells its flawed checker from its sound one', async () => {
  const { exitCode, all } = await verigraph(PROJECT_ROOT, [...ONE_CARD, '--cards', 'probes', '--toys', 'toys']);
  expect(exitCode, all).toBe(0);
});

test.for([
  ['ST-PROBE-02 a checker that passes everything is exposed', 'true'],
  ['ST-PROBE-03 a checker that fails everything gets no credit', 'false'],
])('%s', async ([, subject]) => {
  const { exitCode, all } = await verigraph(folder(), [...ONE_CARD, '--subject', subject]);
  expect(exitCode, all).toBe(1);
});

test('ST-PROBE-04 a test command that swallows its failures misses a planted fault', async () => {
  const project = repository({
    'package.json': { name: 'shop' },
    'test/sum.test.js':
      "const { test } = require('node:test');\ntest('adds', () => require('node:assert').equal(2 + 3, 5));\n",
  });
  const { exitCode, json } = await verigraphJson(project, [
    'probe',
    'gate',
    '--kind',
    'test',
    '--command',
    'node --test || true',
  ]);
  expect([exitCode, json.results.map(({ status }) => status)]).toEqual([1, expect.arrayContaining(['missed'])]);
});
