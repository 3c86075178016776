import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PROJECT_ROOT } from '../support/cli.ts';
import { folder } from '../../../libs/test-support/folder.ts';
import { needProgram } from '../../../libs/test-support/programs.ts';
import { judge, spec } from './project.ts';

const javascript = (runner) => ({
  'sum.mjs': 'export const sum = (a, b) => a + b;',
  'sum.test.mjs': `import assert from 'node:assert';
    import { describe, it } from '${runner}';
    import { sum } from './sum.mjs';
    it('UT-S01-01 adds', () => assert.equal(sum(2, 3), 5));
    describe('UT-S01-02', () => { it('adds nothing', () => assert.equal(sum(2, 0), 2)); });
    it('UT-S01-03 waits for a database', { skip: true }, () => {});`,
});

const PYTHON = {
  'sums.py': 'def add(a, b): return a + b\n',
  'test_sums.py': `import pytest
from sums import add
def test_ut_s01_01_adds(): assert add(2, 3) == 5
@pytest.mark.parametrize("n", [1, 2])
def test_ut_s01_02(n): assert add(n, 0) == n
@pytest.mark.xfail
def test_ut_s01_03(): assert False
`,
};

test.for([
  [
    'vitest',
    'node node_modules/vitest/vitest.mjs run --reporter=junit --outputFile=out/junit.xml',
    javascript('vitest'),
  ],
  ['node', 'node --test --test-reporter=junit --test-reporter-destination=out/junit.xml', javascript('node:test')],
  ['pytest', 'PYTHONDONTWRITEBYTECODE=1 pytest --junitxml=out/junit.xml', PYTHON],
])('%s feeds the gate with no reporter of ours', async ([runner, command, files], context) => {
  if (runner === 'pytest') needProgram(context, 'pytest');
  const project = folder({
    ...files,
    'node_modules/.keep': '',
    'verigraph.json': { gate: { command, results: 'out/junit.xml', sandbox: 'auto' } },
    'sum-test-cases.md': spec({ cases: ['UT-S01-01~03'] }),
  });
  symlinkSync(join(PROJECT_ROOT, 'node_modules/vitest'), project.path('node_modules/vitest'));
  const green = await judge(project);
  expect(green).toMatchObject({ gate: { result: 'PASS' }, summary: { passed_count: 2, skipped_count: 1 } });
  expect(green.sandbox.diagnostics.join()).not.toContain('allow-list');

  const [source] = Object.keys(files);
  const red = await judge(project.write({ [source]: files[source].replace('a + b', 'a - b') }));
  expect(red).toMatchObject({ gate: { reason: 'failed_cases' }, failed_cases: [{ id: 'UT-S01-01' }] });
  expect(red.failed_cases[0].error).toContain('-1');
});

test('a Node test that fails after its subtests passed fails the gate, though the exit code is lost', async () => {
  const command = 'node --test --test-reporter=junit --test-reporter-destination=junit.xml; true';
  const project = folder({
    'sum.test.mjs': `import { test } from 'node:test';
      test('UT-S01-01', async (t) => { await t.test('part', () => {}); throw new Error('late'); });`,
    'verigraph.json': { gate: { command, results: 'junit.xml' } },
    'sum-test-cases.md': spec({ cases: ['UT-S01-01'] }),
  });
  expect((await judge(project)).gate.reason).toBe('failed_cases');
});
