import { expect, test } from 'vitest';
import { CHANGE, RESULTS, SPEC, jsonl, logosProject, markers, reportedVerdict, spec } from '../gate/project.ts';
import { verigraph } from '../support/cli.ts';

async function judged(files) {
  const project = logosProject(files);
  const { exitCode, stdout } = await verigraph(project, ['gate', '--format', 'json']);
  return { project, exitCode, data: stdout && JSON.parse(stdout).data };
}

test('ST-GATE-01 a project that meets the four conditions passes, with its report and marker', async () => {
  const { project, exitCode } = await judged();
  expect([exitCode, reportedVerdict(project), markers(project)]).toEqual([0, 'PASS', ['VERIFY_PASS']]);
});

test('ST-GATE-02 a case with no result fails', async () => {
  const { exitCode, data } = await judged({ [RESULTS]: jsonl('UT-S01-01') });
  expect([exitCode, data.uncovered_cases]).toEqual([1, ['UT-S01-02']]);
});

test('ST-GATE-03 a criterion linked to an undefined case fails', async () => {
  const { exitCode, data } = await judged({ [SPEC]: spec({ criteria: ['| AC-1 | x | UT-S01-99 |'] }) });
  expect([exitCode, data.gate.reason]).toEqual([1, 'ac_trace_incomplete']);
});

test('ST-GATE-04 JUnit XML that is cut short is an error, and takes back the last pass', async () => {
  const cut = '<testsuite><testcase name="UT-S01-01"/><testcase name="UT-S01-02">';
  const { project, exitCode } = await judged({ [RESULTS]: cut, [`${CHANGE}/VERIFY_PASS`]: '' });
  expect([exitCode, markers(project)]).toEqual([2, []]);
});
