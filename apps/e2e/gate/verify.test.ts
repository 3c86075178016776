import { chmodSync } from 'node:fs';
import { expect, test } from 'vitest';
import { verdictOf } from '../../../libs/core/exit-code.ts';
import { inputFiles } from '../../../libs/engine/input-digest.ts';
import { FolderWorkspace } from '../../../libs/repo/files/folder-workspace.ts';
import { listChecks, verify } from '../../api/verify.ts';
import { cleanEnv, verigraph } from '../support/cli.ts';
import { repository } from '../../../libs/test-support/folder.ts';
import {
  CONFIG,
  GREEN,
  REPORT,
  RESULTS,
  SPEC,
  jsonl,
  judge,
  logosFiles,
  markers,
  reportedVerdict,
  spec,
} from './project.ts';

const run = (project) => verify({ root: project.root, env: cleanEnv(), kinds: ['gate'], jobs: 0 });
const statuses = ({ results }) => Object.fromEntries(results.map(({ check, status }) => [check.slice(5), status]));

test('each layer is a check, an absent one is never called passed, and the criteria make a table', async () => {
  const verified = await run(repository(logosFiles({ [SPEC]: spec({ checklist: '' }) })));
  expect(statuses(verified)).toEqual({
    results: 'passed',
    checklist: 'empty',
    traceability: 'passed',
    verdict: 'passed',
  });
  expect(verified.results.flatMap(({ tables = [] }) => tables)).toMatchObject([
    {
      title: 'Acceptance criteria',
      rows: [{ level: 'ok', cells: ['S01-AC-01', 'adds up', 'UT-S01-01 (pass)', 'PASS'] }],
    },
  ]);
});

test('when the test command fails, the verdict still names the failed case', async () => {
  const project = repository(
    logosFiles({
      [CONFIG]: { verify: { pre_run_command: `cp red.txt ${RESULTS}; echo "broke in $PWD"; exit 1` } },
      'red.txt': jsonl('UT-S01-01', 'UT-S01-02 fail'),
    }),
  );
  const verified = await run(project);
  expect([verdictOf(verified), reportedVerdict(project), markers(project)]).toEqual([
    'failed',
    'FAIL',
    ['VERIFY_FAIL'],
  ]);
  expect(verified.results[0].findings[0].actual).toBe('broke in .\n');
  expect(verified.results.at(-1).findings[0]).toMatchObject({ rule: 'gate/failed-case', file: SPEC, line: 6 });
});

test('when a layer cannot run, the report says so', async () => {
  const project = repository(logosFiles()).remove(RESULTS);
  expect([verdictOf(await run(project)), markers(project)]).toEqual(['could-not-run', ['VERIFY_FAIL']]);
  expect(project.read(REPORT)).toContain('No test results found');
});

test('a baseline excuses known gaps in verify, but no failure, no empty run and never the verdict', async () => {
  const parts = { checklist: '## 覆盖度校验\n- [ ] later', criteria: ['| AC-1 | x | UT-S01-01, UT-S01-02 |'] };
  const project = repository(logosFiles({ [SPEC]: spec(parts), [RESULTS]: jsonl('UT-S01-01') }));
  expect(verdictOf(await run(project))).toBe('failed');
  const recorded = await verigraph(project, ['baseline', 'init']);
  expect(recorded.exitCode, recorded.all).toBe(0);
  expect([verdictOf(await run(project)), reportedVerdict(project), markers(project)]).toEqual([
    'passed',
    'FAIL',
    ['VERIFY_FAIL'],
  ]);
  expect((await verigraph(project, ['gate'])).exitCode).toBe(1);

  const grown = spec({ ...parts, cases: ['UT-S01-01~03'] });
  expect(statuses(await run(project.write({ [SPEC]: grown }))).results).toBe('failed');
  for (const results of [jsonl('UT-S01-01', 'UT-S01-02 fail'), '']) {
    project.write({ [SPEC]: spec(parts), [RESULTS]: results });
    await verigraph(project, ['baseline', 'accept', '--reason', 'to see whether it can']);
    expect(statuses(await run(project)).results).toBe('failed');
  }
});

test("the command's inputs may be folders, with a dot or ignored by git, and never hold the specs", async () => {
  const gate = { command: 'true', inputs: ['.config', 'dist', './logos/resources/', '!.config/local'] };
  const files = {
    '.gitignore': 'dist\n*.gen',
    '.config/a': '',
    '.config/a.gen': '',
    '.config/local/b': '',
    'dist/c': '',
    'logos/resources/d': '',
  };
  const project = repository(logosFiles({ 'verigraph.json': { gate }, ...files }));
  const { inputs } = (await listChecks(project)).find(({ id }) => id === 'gate:pre-run');
  expect(inputFiles(new FolderWorkspace(project.root), { ...inputs, files: [] })).toEqual([
    '.config/a',
    '.config/a.gen',
    'dist/c',
    'logos/resources/d',
  ]);
});

test('the command is cached only when its inputs are declared, and each of them must match something', async () => {
  const configured = (inputs) => repository(logosFiles({ 'verigraph.json': { gate: { command: 'true', inputs } } }));
  const isUncached = async (inputs) =>
    (await listChecks(configured(inputs))).find(({ id }) => id === 'gate:pre-run').uncached;
  expect([await isUncached(undefined), await isUncached(['logos'])]).toEqual([true, false]);
  const mistyped = configured(['logos', 'scr']);
  const verified = await run(mistyped);
  expect([verdictOf(verified), reportedVerdict(mistyped)]).toEqual(['could-not-run', 'FAIL']);
  await expect(judge(mistyped)).rejects.toThrow('"scr" matches no file');
});

test("the test command finds the project's own runner, however verigraph was started", async () => {
  const project = repository({
    'verigraph.json': { gate: { results: 'results.jsonl', command: 'own-runner' } },
    'S01-test-cases.md': spec(),
    'node_modules/.bin/own-runner': `#!/bin/sh\nprintf '${GREEN}' > results.jsonl\n`,
  });
  chmodSync(project.path('node_modules/.bin/own-runner'), 0o755);
  expect(verdictOf(await run(project))).toBe('passed');
});
