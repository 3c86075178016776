// One test for each way in which `openlogos verify` passes, or misleads, when it should not.
import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { exitCodeOf } from '../../../libs/core/exit-code.ts';
import { verify } from '../../api/verify.ts';
import { cleanEnv, verigraph } from '../support/cli.ts';
import { CHANGE, CONFIG, GREEN, GUARD, REPORT, RESULTS, SPEC } from './project.ts';
import { jsonl, judge, logosProject, markers, reportedVerdict, spec } from './project.ts';

const reasonOf = async (files, options) => (await judge(logosProject(files), options)).gate.reason;
const rulesOf = ({ findings }) => findings.map(({ id, level }) => `${level} ${id}`);
const running = (verify) => ({ [CONFIG]: { verify }, 'green.jsonl': GREEN });
const WRITE_GREEN = `cp green.jsonl ${RESULTS}`;
const NO_PROTECTION = { env: { OPENLOGOS_SANDBOX_WRITE_PROTECTION: 'off' } };

test.for([
  { pre_run_command: `${WRITE_GREEN}; exit 3` },
  { regression_command: 'exit 3', incremental_command: WRITE_GREEN },
])('a failed command fails the gate though the results are green: %j', async (verify) => {
  const data = await judge(logosProject(running(verify)));
  expect(data).toMatchObject({ gate: { reason: 'pre_run_failed' }, summary: { passed_count: 2 } });
  expect(data.pre_run.commands[0]).toMatchObject({ status: 'fail', exit_code: 3 });
});

test('a run in which every case was skipped fails, and a skip clears no failure', async () => {
  const data = await judge(logosProject({ [RESULTS]: jsonl('UT-S01-01 skip', 'UT-S01-02 skip') }));
  expect(data).toMatchObject({
    gate: { reason: 'all_skipped' },
    summary: { pass_rate_pct: 0 },
    ac_trace: { passed: 0 },
  });
  expect(await reasonOf({ [RESULTS]: GREEN + jsonl('UT-S01-02 fail', 'UT-S01-02 skip') })).toBe('failed_cases');
});

test.for([
  [{ checklist: '' }, 'gate/no-checklist', 'checklist_incomplete'],
  [{ checklist: '## 覆盖度校验' }, 'gate/no-checklist', 'checklist_incomplete'],
  [{ criteria: [], traceHeader: '' }, 'gate/no-criteria', 'ac_trace_incomplete'],
])('an absent layer warns, and fails a strict gate: %j', async ([parts, rule, reason]) => {
  const project = logosProject({ [SPEC]: spec(parts) });
  const data = await judge(project);
  expect([data.gate.result, rulesOf(data)]).toEqual(['PASS', [`warn ${rule}`]]);
  expect((await judge(project, { strict: true })).gate.reason).toBe(reason);
});

test('English, renumbered and padded headings are read', async () => {
  const checklist = '## 7. Coverage Validation\n- [x] done';
  for (const heading of ['## 8. Acceptance Criteria Traceability', '## 二、验收条件追溯 ']) {
    const data = await judge(
      logosProject({ [SPEC]: spec({ checklist, traceHeader: `${heading}\n\n|a|b|c|\n|-|-|-|` }) }),
    );
    expect(data).toMatchObject({ checklist: { checked: 1 }, ac_trace: { passed: 1 } });
  }
});

test('items count under any bullet and indentation', async () => {
  const data = await judge(logosProject({ [SPEC]: spec({ checklist: '## 覆盖度校验\n- [X] a\n  - [ ] b\n* [ ] c' }) }));
  expect(data.gate.reason).toBe('checklist_incomplete');
  const open = ['b', 'c'].map((text) => ({ text, file: 'S01-test-cases.md' }));
  expect(data.checklist).toEqual({ total: 3, checked: 1, unchecked_items: open });
});

test.for([
  ['UT-S01-20', 'ac_trace_incomplete'],
  ['UT-S01-01, UT-SO1-02', 'ac_trace_incomplete'],
  ['UT-S01-01~09', 'ac_trace_incomplete'],
  ['to do', 'ac_trace_incomplete'],
  ['UT-S01-01~02', null],
  ['UT-S01-01，UT-S01-02', null],
])('a criterion linked to %s gives %s', async ([links, reason]) => {
  expect(await reasonOf({ [SPEC]: spec({ criteria: [`| S01-AC-01 | x | ${links} |`] }) })).toBe(reason);
});

test('criteria are seen whatever their IDs look like', async () => {
  const criteria = ['**S01-AC-01**', 'AC-01', 'S100-AC-01'].map((id) => `| ${id} | x | |`);
  const { ac_trace } = await judge(logosProject({ [SPEC]: spec({ criteria }) }));
  expect(ac_trace.failed_criteria.map(({ ac_id, status }) => `${ac_id} ${status}`)).toEqual(
    ['S01-AC-01', 'AC-01', 'S100-AC-01'].map((id) => `${id} NO_LINKED_CASES`),
  );
});

test('cases are seen however they are written, and a mere mention warns', async () => {
  const cases = ['UT-S01-01', '**UT-S01-02**', 'UT_S01_03', 'UT-S01-04 (new)'];
  const text = `ID | What\n--|--\nUT-S01-05 | x\n\nSee UT-S01-06.\n\n${spec({ cases })}`;
  const data = await judge(logosProject({ [SPEC]: text, [RESULTS]: jsonl('UT-S01-01') }));
  expect(data.uncovered_cases).toEqual(['UT-S01-02', 'UT-S01-03', 'UT-S01-04', 'UT-S01-05']);
  expect(data.findings).toMatchObject([{ id: 'gate/mentioned-only', level: 'warn', file: SPEC, line: 5 }]);
});

test('only a mark beside the ID makes a case manual, and manual cases are listed', async () => {
  const cases = ['UT-S01-01', 'UT-S01-02', 'ST-S01-01 [manual]', 'ST-S01-02 | opens the [manual]'];
  const project = logosProject({ [SPEC]: spec({ cases, criteria: ['| AC-1 | looks right | ST-S01-01 |'] }) });
  expect(await judge(project)).toMatchObject({
    summary: { defined_count: 3, manual_count: 1 },
    uncovered_cases: ['ST-S01-02'],
    ac_trace: { passed: 0, failed_criteria: [], manual_criteria: [{ ac_id: 'AC-1' }] },
  });
  expect(project.read(REPORT)).toContain('## Manual Cases\n\n- ST-S01-01');
});

test('a bad configuration is an error, while a byte-order mark or a capital letter is not', async () => {
  for (const [config, advice] of [
    ['{\n"verify": {', undefined],
    ['{"verify":\n{"pre_run_comand": "x"}}', 'Did you mean "pre_run_command"?'],
    ['{\n"verfy": {}}', 'Did you mean "verify"?'],
    ['{\n"pre_run_command": "x"}', 'Move it under "verify".'],
    ['{"verify":\n{"sandbox_mode": "on"}}', undefined],
  ]) {
    const place = { file: CONFIG, line: 2, ...(advice && { advice }) };
    await expect(reasonOf({ [CONFIG]: config })).rejects.toMatchObject({ code: 'INVALID_CONFIG', place });
  }
  const data = await judge(
    logosProject({ [CONFIG]: '\uFEFF{"verify": {"sandbox_mode": "Always", "result_path": null}}' }),
  );
  expect(data.sandbox).toMatchObject({ mode: 'always', status: 'skipped' });
});

test('an unreadable spec is an error', async () => {
  const project = logosProject();
  const file = 'logos/resources/test/A-test-cases.md';
  symlinkSync('nowhere', project.path(file));
  await expect(judge(project)).rejects.toMatchObject({ code: 'INVALID_TEST_CASES', place: { file } });
});

test('a pass from the future does not beat a later failure', async () => {
  const future = GREEN.replaceAll('}', ',"timestamp":"2999-01-01T00:00:00Z"}');
  const failure = '{"id":"UT-S01-02","status":"fail","timestamp":"2998-01-01T00:00:00Z"}';
  expect(await reasonOf({ [RESULTS]: future + failure })).toBe('failed_cases');
});

test.for([
  ['fail pass', 'pass'],
  ['pass fail', 'fail'],
  ['pass skip', 'skip'],
  ['fail skip', 'fail'],
  ['fail skip pass', 'pass'],
  ['fail@02 pass@01', 'fail'],
  ['fail@03 fail@01 pass@02', 'fail'],
  ['fail@01.0000002 pass@01.0000001', 'fail'],
  ['fail@01 pass@01', 'pass'],
  ['fail@02 pass', 'pass'],
])('the lines %s end as %s', async ([lines, last]) => {
  const records = lines.split(' ').map((entry) => {
    const [status, second] = entry.split('@');
    return JSON.stringify({ id: 'UT_S01_02', status, timestamp: second && `2001-01-01T00:00:${second}Z` });
  });
  const data = await judge(logosProject({ [RESULTS]: jsonl('UT-S01-01') + records.join('\n') }));
  expect(data.failed_cases.length > 0 ? 'fail' : data.skipped_cases.length > 0 ? 'skip' : 'pass').toBe(last);
});

test.for([
  ['no results', (project) => project.remove(RESULTS)],
  ['a broken logos.config.json', (project) => project.write({ [CONFIG]: '{' })],
  ['a broken verigraph.json', (project) => project.write({ 'verigraph.json': '{' })],
  ['a failure with a broken guard', (project) => project.write({ [GUARD]: '{', [RESULTS]: '' })],
])('VERIFY_PASS does not survive %s', async ([, damage]) => {
  const asGate = async (project) => (await judge(project)).gate.result === 'PASS';
  const asVerify = async ({ root }) =>
    exitCodeOf(await verify({ root, env: cleanEnv(), kinds: ['gate'], jobs: 0 })) === 0;
  for (const passes of [asGate, asVerify]) {
    const project = logosProject({ [`${CHANGE}/VERIFY_PASS`]: '' });
    damage(project);
    expect(await passes(project).catch(() => false)).toBe(false);
    expect(markers(project)).not.toContain('VERIFY_PASS');
  }
});

test('the report says FAIL when only the sandbox failed', async () => {
  const project = logosProject(running({ pre_run_command: WRITE_GREEN, sandbox_mode: 'always' }));
  expect((await judge(project, NO_PROTECTION)).sandbox.status).toBe('fail');
  expect([reportedVerdict(project), markers(project)]).toEqual(['FAIL', ['VERIFY_FAIL']]);
  expect(project.read(REPORT)).toContain('the command was not run');
});

test('the JSON and the report agree on criteria with no result, and a link in backticks is followed', async () => {
  const criteria = ['| AC-1 | x | `UT-S01-01` |', '| AC-2 | x | UT-S01-02 |'];
  const project = logosProject({ [SPEC]: spec({ criteria }), [RESULTS]: jsonl('UT-S01-01 fail') });
  expect((await judge(project)).ac_trace).toMatchObject({ total: 2, passed: 0 });
  expect(project.read(REPORT)).toContain('**0/2** acceptance criteria passed');
});

test('large JSON arrives whole through a pipe, after a command that prints megabytes', async () => {
  const cases = Array.from({ length: 1500 }, (_, index) => `UT-S01-${index}`);
  const failures = cases.map((id) => JSON.stringify({ id, status: 'fail', error: 'x'.repeat(1000) })).join('\n');
  const project = logosProject({
    [CONFIG]: { verify: { pre_run_command: `cat red.jsonl red.jsonl; cp red.jsonl ${RESULTS}` } },
    [SPEC]: spec({ cases }),
    'red.jsonl': failures,
  });
  const { data } = JSON.parse((await verigraph(project, ['gate', '--format', 'json'])).stdout);
  expect([data.failed_cases.length, data.pre_run.commands[0].status]).toEqual([1500, 'pass']);
});

test('249 of 250 is 99%, and is called incomplete coverage', async () => {
  const cases = Array.from({ length: 250 }, (_, index) => `UT-S01-${String(index + 1).padStart(2, '0')}`);
  expect(await judge(logosProject({ [SPEC]: spec({ cases }), [RESULTS]: jsonl(...cases.slice(0, -1)) }))).toMatchObject(
    {
      gate: { reason: 'incomplete_coverage' },
      summary: { coverage_pct: 99 },
      consistency: { ok: true },
    },
  );
});

test('escaped pipes, extra columns and examples raise no false alarm, and a failure needs no error text', async () => {
  const traceHeader = '## 验收条件追溯\n\n| AC ID | 验收条件 | 优先级 | 覆盖用例 |\n|-|-|-|-|';
  const examples = '\n```\n| UT-S09-01 | x |\n```\n<!--\n| UT-S09-02 | x |\n-->\n';
  const text = spec({ traceHeader, criteria: ['| AC-1 | a \\| b | P0 | `UT-S01-01` |'] }) + examples;
  expect(await judge(logosProject({ [SPEC]: text }))).toMatchObject({ gate: { result: 'PASS' }, findings: [] });
  const { failed_cases } = await judge(logosProject({ [RESULTS]: GREEN + jsonl('UT-S01-02 fail') }));
  expect(failed_cases).toEqual([{ id: 'UT-S01-02', error: '' }]);
});

test.for(['off', 'auto'])('a command that cannot start keeps the old results, unjudged (sandbox %s)', async (mode) => {
  const project = logosProject(running({ pre_run_command: 'no-such-program', sandbox_mode: mode }));
  const data = await judge(project, NO_PROTECTION);
  expect(project.read(RESULTS)).toBe(GREEN);
  expect(data).toMatchObject({ gate: { result: 'FAIL' }, summary: { executed_count: 0 } });
  expect(data.pre_run.commands[0].error).toContain('could not start');
  expect(data.sandbox.workspace_write_denied).toBe(false);
});
