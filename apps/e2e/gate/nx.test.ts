import { expect, test } from 'vitest';
import { gate } from '../../api/gate.ts';
import { storedResults } from '../../api/verify.ts';
import { nx, nxWorkspace } from '../support/nx.ts';
import { CHANGE, CONFIG, GREEN, REPORT, RESULTS, SPEC } from './project.ts';
import { jsonl, logosFiles, markers, reportedVerdict, spec } from './project.ts';

const GATE = ['run-many', '-t', 'gate'];
const IGNORED = 'node_modules\n.nx\n.verigraph/out\nout\n';
const tasks = (...names) => names.map((name) => `verigraph:gate:${name}:gate`).sort();
const outcome = (workspace) => [reportedVerdict(workspace), ...markers(workspace)];
const [PASSED, FAILED] = ['PASS', 'FAIL'].map((verdict) => [verdict, `VERIFY_${verdict}`]);

/** A source file, and a test script that reports on it. */
const tested = (results) => ({
  'src/price.txt': '5\n',
  'test.sh': `mkdir -p "$(dirname ${results})"
    if grep -q 5 src/price.txt; then cp green.txt ${results}; else cp red.txt ${results}; exit 1; fi`,
  'green.txt': GREEN,
  'red.txt': jsonl('UT-S01-01', 'UT-S01-02 fail'),
});

test('ticking an item reruns no tests, a cache hit writes the report, and a broken source fails', async () => {
  const workspace = nxWorkspace(
    logosFiles({
      ...tested(RESULTS),
      [CONFIG]: { verify: { pre_run_command: 'sh test.sh' } },
      'verigraph.json': { gate: { inputs: ['.'] } },
      [SPEC]: spec().replace('[x]', '[ ]'),
    }),
  );
  const open = await nx(workspace, GATE);
  expect([open.exitCode, outcome(workspace)], open.all).toEqual([1, FAILED]);
  expect(open.all).toContain('Open checklist item');

  const ticked = await nx(workspace.write({ [SPEC]: spec() }), GATE);
  expect([ticked.exitCode, outcome(workspace), ticked.cached], ticked.all).toEqual([0, PASSED, tasks('pre-run')]);

  const replayed = await nx(workspace.remove(REPORT).remove(RESULTS).remove(`${CHANGE}/VERIFY_PASS`), GATE);
  expect([replayed.ran, outcome(workspace)], replayed.all).toEqual([tasks('verdict'), PASSED]);
  expect((await storedResults(workspace)).notRun.filter(({ check }) => check.startsWith('gate'))).toEqual([]);

  const broken = await nx(workspace.write({ 'src/price.txt': '6\n' }), GATE);
  expect([broken.exitCode, outcome(workspace)], broken.all).toEqual([1, FAILED]);
  expect(workspace.read(REPORT)).toContain('| UT-S01-02 |');

  const mended = await nx(workspace.write({ 'src/price.txt': '5\n' }), GATE);
  expect([mended.ran, outcome(workspace)], mended.all).toEqual([tasks('verdict'), PASSED]);

  const unbatched = await nx(workspace.write({ 'src/price.txt': '7\n' }), [...GATE, '--batch=false']);
  expect([unbatched.exitCode, outcome(workspace)], unbatched.all).toEqual([1, FAILED]);
  expect(workspace.read(REPORT)).toContain('| UT-S01-02 |');
});

test("the gate runs after the host's test target, and reads its output", async () => {
  const report = '.verigraph/out/acceptance-report.md';
  const target = {
    command: 'sh test.sh',
    cache: true,
    inputs: ['{workspaceRoot}/src/*'],
    outputs: ['{workspaceRoot}/out'],
  };
  const workspace = nxWorkspace({
    ...tested('out/results.jsonl'),
    '.gitignore': IGNORED,
    'shop/project.json': { name: 'shop', targets: { test: target } },
    'verigraph.json': { gate: { dependsOn: ['shop:test'], strict: true } },
    'shop-test-cases.md': spec(),
  });
  const first = await nx(workspace, GATE);
  expect([first.exitCode, reportedVerdict(workspace, report)], first.all).toEqual([0, 'PASS']);
  expect(first.ran).toContain('shop:test');

  const edited = await nx(workspace.write({ 'shop-test-cases.md': `${spec()}\nMore words.\n` }), GATE);
  expect([edited.exitCode, edited.cached], edited.all).toEqual([0, ['shop:test']]);

  const broken = await nx(workspace.write({ 'src/price.txt': '6\n' }), GATE);
  expect([broken.exitCode, reportedVerdict(workspace, report)], broken.all).toEqual([1, 'FAIL']);
  expect(workspace.read(report)).toContain('shop:test did not pass');
  expect(workspace.read(report)).toContain('| UT-S01-02 |');
});

test("a failure that keeps the host's tests from running takes back the pass, and an unrelated one does not", async () => {
  const targets = { build: { command: 'false' }, test: { command: 'true', dependsOn: ['build'] } };
  const workspace = nxWorkspace(
    logosFiles({
      [`${CHANGE}/VERIFY_PASS`]: '',
      'shop/project.json': { name: 'shop', targets },
      'other/project.json': { name: 'other', targets: { gate: { command: 'false' } } },
      'verigraph.json': { gate: { dependsOn: ['shop:test'] } },
    }),
  );
  const unrelated = await nx(workspace, [...GATE, '-p', 'other']);
  expect([unrelated.exitCode, markers(workspace)], unrelated.all).toEqual([1, ['VERIFY_PASS']]);
  const { exitCode, all } = await nx(workspace, GATE);
  expect([exitCode, outcome(workspace)], all).toEqual([1, FAILED]);
  expect(workspace.read(REPORT)).toContain('shop:build did not pass');
});

test('a command may rewrite an untracked file, and that pass is not replayed; a tracked one is an error', async () => {
  const config = { verify: { pre_run_command: 'sh test.sh && echo ran >> test.log' } };
  const workspace = nxWorkspace(
    logosFiles({ ...tested(RESULTS), [CONFIG]: config, 'verigraph.json': { gate: { inputs: ['.'] } } }),
  );
  for (const attempt of ['first', 'second']) {
    const { exitCode, ran, all } = await nx(workspace.write({ 'test.log': 'old\n' }), GATE);
    expect([exitCode, ran], `${attempt}: ${all}`).toEqual([0, expect.arrayContaining(tasks('pre-run'))]);
  }
  const { exitCode, all } = await nx(workspace.commit('track the log'), GATE);
  expect(exitCode).toBe(1);
  expect(all).toContain('test.log  An input of gate:pre-run changed during the run');
});

test.for([RESULTS, 'logos/resources/verify/*.jsonl'])(
  'results at %s count though git ignores them',
  async (results) => {
    const workspace = nxWorkspace(
      logosFiles({ '.gitignore': `${IGNORED}logos/resources/verify\n`, 'verigraph.json': { gate: { results } } }),
    );
    const green = await nx(workspace, GATE);
    expect([green.exitCode, outcome(workspace)], green.all).toEqual([0, PASSED]);
    const red = await nx(workspace.write({ [RESULTS]: GREEN + jsonl('UT-S01-02 fail') }), GATE);
    expect([red.exitCode, outcome(workspace)], red.all).toEqual([1, FAILED]);
  },
);

test('a folder of results that the command creates is cached without touching it, and the sandbox mode is an input', async () => {
  const config = { gate: { command: 'sh test.sh', results: 'out', inputs: ['src', '*.*'] } };
  const workspace = nxWorkspace(
    logosFiles({ ...tested('out/a.jsonl'), '.gitignore': IGNORED, 'verigraph.json': config }),
  );
  const first = await nx(workspace, [...GATE, '--batch=false']);
  expect([first.exitCode, outcome(workspace)], first.all).toEqual([0, PASSED]);
  workspace.remove('out').write({ 'out/notes.txt': 'mine' });
  expect([(await nx(workspace, GATE)).ran, workspace.read('out/notes.txt')]).toEqual([tasks('verdict'), 'mine']);
  const sandboxed = await nx(workspace, GATE, { env: { VERIGRAPH_SANDBOX: 'auto' } });
  expect([sandboxed.exitCode, sandboxed.ran], sandboxed.all).toEqual([0, expect.arrayContaining(tasks('pre-run'))]);
});

test.for([CONFIG, 'verigraph.json'])('a broken %s takes back VERIFY_PASS and the report', async (file) => {
  const workspace = nxWorkspace(logosFiles());
  await gate({ root: workspace.root });
  expect(outcome(workspace)).toEqual(PASSED);
  const { exitCode, all } = await nx(workspace.write({ [file]: '{' }), GATE);
  expect([exitCode, outcome(workspace)], all).toEqual([1, ['FAIL']]);
  expect(all).toContain('not valid JSON');
});
