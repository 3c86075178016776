import { symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { encode } from '../../../libs/repo/files/read.ts';
import { verigraph } from '../support/cli.ts';
import { folder } from '../../../libs/test-support/folder.ts';
import { needProgram } from '../../../libs/test-support/programs.ts';
import { CHANGE, CONFIG, GREEN, GUARD, REPORT, RESULTS, SPEC } from './project.ts';
import { jsonl, judge, junit, logosFiles, logosProject, markers, reportedVerdict, spec } from './project.ts';

describe('a project of 111 cases', () => {
  const numbered = (prefix, length) => Array.from({ length }, (_, index) => `${prefix}-S01-${index + 10}`);
  const cases = [...numbered('UT', 79), ...numbered('ST', 32)];
  const checklist = `## 覆盖度校验\n${'- [x] holds\n'.repeat(8)}`;
  const criteria = cases.slice(0, 16).map((id, index) => `| S01-AC-${index + 10} | x | ${id} |`);
  const run = (counts) => {
    const statuses = Object.entries(counts).flatMap(([status, count]) => Array(count).fill(status));
    const results = jsonl(...statuses.map((status, index) => `${cases[index]} ${status}`));
    return verigraph(logosProject({ [SPEC]: spec({ cases, checklist, criteria }), [RESULTS]: results }), ['gate']);
  };

  test('passes with 25 of them skipped', async () => {
    const { exitCode, stdout } = await run({ pass: 86, skip: 25 });
    expect(exitCode).toBe(0);
    expect(stdout).toContain(`  Total defined:  111 cases (79 UT + 32 ST)
  Total executed: 111 cases
  ✅ Passed:      86
  ❌ Failed:       0
  ⏭️  Skipped:     25`);
    expect(stdout).toContain('Coverage:  100%  (111/111)\n  Pass rate: 77%  (86/111)');
    expect(stdout).toMatch(/8\/8 assertions confirmed[^]*16\/16 criteria passed\n\n✅ Gate 3.5: PASS/);
  });

  test('fails with two failed and two uncovered', async () => {
    const { exitCode, stdout } = await run({ pass: 84, fail: 2, skip: 23 });
    expect(exitCode).toBe(1);
    expect(stdout).toContain('Coverage:  98%  (109/111)\n  Pass rate: 77%  (84/109)');
    expect(stdout).toContain('❌ Failed cases:\n  ST-S01-15\n  ST-S01-16\n\n⚠️  Uncovered cases (2):\n  ST-S01-40\n');
    expect(stdout).toContain('❌ Gate 3.5: FAIL');
  });
});

test('the JSON envelope is one line on stdout', async () => {
  const { stdout, exitCode } = await verigraph(logosProject(), ['gate', '--format', 'json']);
  expect([exitCode, stdout.includes('\n')]).toEqual([0, false]);
  expect(JSON.parse(stdout)).toMatchObject({
    command: 'verify',
    data: { gate: { result: 'PASS', reason: null }, pre_run: { mode: 'none' }, report_path: REPORT },
  });
});

test.for([
  ['PROJECT_NOT_INITIALIZED', 1, (project) => project.remove(CONFIG)],
  ['NO_TEST_RESULTS', 1, (project) => project.remove(RESULTS).remove(SPEC)],
  ['NO_TEST_CASES', 1, (project) => project.remove(SPEC)],
  ['NO_TEST_CASES', 1, (project) => project.write({ [SPEC]: spec({ cases: ['ST-S01-01 [manual]'] }) })],
  ['INVALID_TEST_RESULTS', 2, (project) => project.write({ [RESULTS]: '<testsuite><testcase name="UT-S01-01">' })],
])('%s goes to stderr, exits %i and writes no report', async ([code, exit, damage]) => {
  const project = logosProject();
  damage(project);
  const { stdout, stderr, exitCode } = await verigraph(project, ['gate', '--format', 'json']);
  expect([stdout, exitCode, JSON.parse(stderr).error.code, project.has(REPORT)]).toEqual(['', exit, code, false]);
});

test.for([GUARD, '.openlogos-guard'])('markers follow the verdict, with the guard at %s', async (guard) => {
  const project = logosProject({ [`${CHANGE}/VERIFY_FAIL`]: '', [`${CHANGE}/DEPLOY_DONE`]: '' });
  project.remove(GUARD).write({ [guard]: { activeChange: 'basket' } });
  await judge(project);
  expect([markers(project), project.has(`${CHANGE}/DEPLOY_DONE`)]).toEqual([['VERIFY_PASS'], true]);
  await judge(project.write({ [RESULTS]: '' }));
  expect([markers(project), project.has(`${CHANGE}/DEPLOY_DONE`)]).toEqual([['VERIFY_FAIL'], false]);
});

test('a guard cannot send a marker out of logos/changes', async () => {
  const project = logosProject({ [GUARD]: { activeChange: '../..' } });
  expect((await judge(project)).findings).toMatchObject([{ id: 'gate/guard', level: 'warn' }]);
  expect(project.has('VERIFY_PASS')).toBe(false);
});

test.for(['utf-8-bom', 'utf-16le', 'utf-16be'])(
  'files saved as %s with CRLF give the same verdict',
  async (encoding) => {
    const saved = Object.entries(logosFiles()).map(([name, content]) => {
      const text = typeof content === 'string' ? content : JSON.stringify(content);
      return [name, encode({ text: text.replaceAll('\n', '\r\n'), encoding })];
    });
    expect(await judge(folder(Object.fromEntries(saved)))).toEqual(await judge(logosProject()));
  },
);

test('invalid lines, and results for unknown or manual IDs, make the results inconsistent', async () => {
  const { gate, consistency, findings } = await judge(
    logosProject({
      [SPEC]: spec({ cases: ['UT-S01-01', 'UT-S01-02 [manual]'] }),
      [RESULTS]: `${GREEN}${jsonl('ut-s01-01')}{"id":"UT-S01-01","status":"fa`,
    }),
  );
  expect(gate.reason).toBe('result_ledger_inconsistent');
  expect(consistency).toMatchObject({
    unknown_result_ids: ['ut-s01-01'],
    manual_result_ids: ['UT-S01-02'],
    invalid_results: [{ line: 4, reason: 'invalid_json' }],
  });
  expect(findings).toContainEqual(expect.objectContaining({ line: 3, advice: expect.stringContaining('Letter case') }));
});

test('a criterion whose only tests were skipped fails, and a skip beside a pass fails only a strict gate', async () => {
  const results = jsonl('UT-S01-01 skip', 'UT-S01-02');
  expect(await judge(logosProject({ [RESULTS]: results }))).toMatchObject({
    gate: { reason: 'ac_trace_incomplete' },
    ac_trace: { total: 1, passed: 0, failed_criteria: [{ status: 'SKIPPED' }] },
  });
  const twoLinks = { [RESULTS]: results, [SPEC]: spec({ criteria: ['| AC-1 | x | UT-S01-01, UT-S01-02 |'] }) };
  const twoTests = { [RESULTS]: junit('UT-S01-01 a', 'UT-S01-01 b: skip', 'UT-S01-02') };
  for (const project of [twoLinks, twoTests].map(logosProject)) {
    expect(await judge(project)).toMatchObject({ gate: { result: 'PASS' }, ac_trace: { passed: 1 } });
    expect((await judge(project, { strict: true })).gate.reason).toBe('ac_trace_incomplete');
  }
});

test("users' text shows in the report as it was written, and stays in its cell", async () => {
  const failure = JSON.stringify({ id: 'UT-S01-02', status: 'fail', error: 'a | b\n<img> ![x](y) __init__' });
  const criteria = ['| AC-1 | returns a `List<Order>` | UT-S01-01 |'];
  const project = logosProject({ [RESULTS]: GREEN + failure, [SPEC]: spec({ criteria }) });
  await judge(project);
  expect(project.read(REPORT)).toContain(String.raw`| UT-S01-02 | a \| b \<img\> !\[x\](y) \_\_init\_\_ |`);
  expect(project.read(REPORT)).toContain('| AC-1 | returns a `List<Order>` |');
});

test('an untrusted run writes no report through a link out of the project', async () => {
  const [project, elsewhere] = [logosProject(), folder({ 'notes.md': 'mine' })];
  symlinkSync(elsewhere.path('notes.md'), project.path(REPORT));
  await expect(judge(project, { env: { VERIGRAPH_UNTRUSTED: '1' } })).rejects.toThrow('may not write');
  expect(elsewhere.read('notes.md')).toBe('mine');
});

describe('commands', () => {
  const append = (entry, path = RESULTS) => `printf %s '${jsonl(entry).trim()}' >> ${path}`;

  test('old results are gone before the command runs', async () => {
    const data = await judge(logosProject({ [CONFIG]: { verify: { test_command: append('UT-S01-01') } } }));
    expect([data.uncovered_cases, data.pre_run.mode]).toEqual([['UT-S01-02'], 'pre_run_command']);
  });

  test.for([{}, { regression_result_path: 'a/r.jsonl', incremental_result_path: 'b/i.jsonl' }])(
    'two phases are joined, and the later wins: %j',
    async (paths) => {
      const verify = {
        ...paths,
        pre_run_command: 'touch ran',
        regression_command: `cp red.jsonl ${paths.regression_result_path ?? RESULTS}`,
        incremental_command: append('UT-S01-02', paths.incremental_result_path),
      };
      const project = logosProject({ [CONFIG]: { verify }, 'red.jsonl': jsonl('UT-S01-01', 'UT-S01-02 fail') });
      const { gate, pre_run } = await judge(project);
      expect([gate.result, pre_run.merge_strategy, project.has('ran')]).toEqual(['PASS', 'last-write-wins', false]);
      expect(pre_run.commands.map(({ status }) => status)).toEqual(['skipped', 'pass', 'pass']);
      expect(project.read(RESULTS)).toBe(jsonl('UT-S01-01', 'UT-S01-02 fail', 'UT-S01-02'));
    },
  );

  test('a command inherits variables, unless the run is untrusted', async (context) => {
    needProgram(context, 'bwrap');
    const project = logosProject({ 'verigraph.json': { gate: { command: 'echo "$TOKEN,$NODE_TEST_CONTEXT"' } } });
    let output = '';
    const onOutput = (chunk) => (output += chunk);
    for (const VERIGRAPH_UNTRUSTED of ['0', '1']) {
      await judge(project, { env: { TOKEN: 'mine', NODE_TEST_CONTEXT: 'child', VERIGRAPH_UNTRUSTED }, onOutput });
    }
    expect(output).toBe('mine,\n,\n');
  });

  test('a command that outlasts its limit fails', async () => {
    const project = logosProject({ 'verigraph.json': { gate: { command: 'tail -f /dev/null', timeoutSeconds: 0.2 } } });
    expect((await judge(project)).pre_run.commands[0].error).toContain('timed out');
  });

  test('an interruption ends the command, starts no other, and leaves no pass', async () => {
    const verify = { regression_command: 'echo started; tail -f /dev/null', incremental_command: 'touch ran' };
    const project = logosProject({ [CONFIG]: { verify }, [`${CHANGE}/VERIFY_PASS`]: '' });
    const running = verigraph(project, ['gate']);
    running.stdout.on('data', (chunk) => String(chunk).includes('started') && running.kill('SIGINT'));
    expect([(await running).exitCode, markers(project), project.has('ran')]).toEqual([130, [], false]);
  });

  test('under always, a clean command passes and a stray write fails with the project untouched', async (context) => {
    needProgram(context, 'bwrap');
    const configured = (extra) => ({
      [CONFIG]: {
        verify: { pre_run_command: `cp green.jsonl ${RESULTS}${extra}`, sandbox_mode: 'always', sandbox_root: 'box' },
      },
    });
    const project = logosProject({ ...configured('; echo x > green.jsonl'), 'green.jsonl': GREEN, [RESULTS]: 'old' });
    expect(await judge(project)).toMatchObject({ gate: { result: 'FAIL' }, sandbox: { status: 'fail' } });
    expect([project.read('green.jsonl'), project.read(RESULTS), reportedVerdict(project)]).toEqual([
      GREEN,
      'old',
      'FAIL',
    ]);
    expect(await judge(project.write(configured('')))).toMatchObject({
      gate: { result: 'PASS' },
      sandbox: { status: 'pass', method: 'bubblewrap', isolated: true, workspace_write_denied: true },
    });
  });
});

describe('without a logos folder', () => {
  const suite = (...tests) => `<testsuite name="s">${tests.join('')}</testsuite>`;
  const project = (gate, files) =>
    folder({
      'verigraph.json': {
        gate: { specs: 'spec', results: 'out/**/*.xml', report: 'GATE.md', idPattern: '^REQ-\\d+$', ...gate },
      },
      'spec/a.md': '- REQ-1 adds\n- REQ-2 subtracts\n',
      'out/a.xml': suite('<testcase name="test_req_1"/>'),
      'out/deep/b.xml': suite('<testcase name="REQ-2"/>'),
      'out/coverage.xml': '<coverage/>',
      ...files,
    });

  test('verigraph.json names the specs, the results, the report and the IDs', async () => {
    const made = project();
    expect((await judge(made)).summary).toMatchObject({ defined_count: 2, passed_count: 2 });
    expect(reportedVerdict(made, 'GATE.md')).toBe('PASS');
  });

  test.for([
    [suite('<testcase name="REQ-2"><failure/></testcase>'), 'failed_cases'],
    [suite('<testcase name="has no ID"><failure/></testcase>'), 'failed_cases'],
    [suite('<error message="did not load"/>'), 'failed_cases'],
    [suite('<testcase name="REQ-3"/>'), 'result_ledger_inconsistent'],
    [suite('<testcase name="has no ID"/>'), null],
    ['<test-run><test-case name="REQ-2" result="Failed"/></test-run>', 'failed_cases'],
    ['<test-run><test-case name="REQ-2" result="Passed"/></test-run>', null],
  ])('one more file with %s gives %s', async ([xml, reason]) => {
    expect((await judge(project({}, { 'out/0.xml': xml }))).gate.reason).toBe(reason);
  });

  test('an empty file among the results is an error', async () => {
    await expect(judge(project({}, { 'out/c.xml': '' }))).rejects.toMatchObject({ place: { file: 'out/c.xml' } });
  });

  test('data that a folder of results also holds is neither judged nor removed', async () => {
    const orders = '{"id":"A1","status":"paid"}\n';
    const made = project(
      { results: 'out', command: 'cp kept.xml out' },
      { 'out/orders.jsonl': orders, 'kept.xml': suite('<testcase name="REQ-1 REQ-2"/>') },
    );
    expect([(await judge(made)).gate.result, made.read('out/orders.jsonl')]).toEqual(['PASS', orders]);
  });

  test('only what the command wrote is judged, and the other files stay', async () => {
    const made = project({ command: `echo '${suite('<testcase name="REQ-1"/>')}' > out/new.xml` });
    expect((await judge(made)).uncovered_cases).toEqual(['REQ-2']);
    expect(['out/coverage.xml', 'out/a.xml', 'out/deep/b.xml'].filter((file) => !made.has(file))).toEqual([]);
  });
});
