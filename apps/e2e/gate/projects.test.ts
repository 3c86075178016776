import { utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { repository } from '../../../libs/test-support/folder.ts';
import { verify } from '../../api/verify.ts';
import { cleanEnv } from '../support/cli.ts';
import { nx, nxWorkspace } from '../support/nx.ts';
import { judge, junit, reportedVerdict } from './project.ts';

const REPORT = '.verigraph/out/acceptance-report.md';
const TEST = 'mkdir -p out && cp src/report.txt out/junit.xml';

/** Two packages that both have an FR-001, and one with no specs. */
function packages(gate, manifest = () => ({})) {
  const one = (name) => [
    [`packages/${name}/project.json`, { name, ...manifest(name) }],
    [`packages/${name}/specs/001-first/spec.md`, '- **FR-001**: It MUST'],
    [`packages/${name}/src/report.txt`, junit('FR-001')],
  ];
  const files = { '.gitignore': 'node_modules\n.nx\n.verigraph/out\nout\n', 'packages/tools/index.js': '' };
  return { ...Object.fromEntries(['cart', 'refund'].flatMap(one)), ...files, 'verigraph.json': { gate } };
}
const OWN_COMMANDS = { projects: { 'packages/*': { specs: 'specs', results: 'out', command: TEST, inputs: ['src'] } } };

test("each project's tests prove only its own specs, and one verdict covers them all", async () => {
  const project = repository(packages(OWN_COMMANDS));
  const { notes, results } = await verify({ root: project.root, env: cleanEnv(), kinds: ['gate'], jobs: 0 });
  expect([notes[0], results.at(-1).status]).toEqual([expect.stringContaining('packages/tools'), 'passed']);
  expect(await judge(project.write({ 'packages/refund/src/report.txt': junit('other') }))).toMatchObject({
    gate: { reason: 'incomplete_coverage' },
    summary: { defined_count: 2, passed_count: 1, coverage_pct: 50 },
    uncovered_cases: ['packages/refund/FR-001'],
  });
});

test.for([
  [{ 'apps/*': { results: 'out' } }, 'matches no folder'],
  [{ 'packages/cart': { specs: 'specs' } }, 'needs "results"'],
  [{ 'packages/cart': { results: 'out', inputs: ['../../../x'] } }, 'outside the repository'],
])('%j is refused', ([projects, message]) =>
  expect(judge(repository(packages({ projects })))).rejects.toThrow(message),
);

test("a package's results go stale with its own code and its dependencies', and not with another's", async () => {
  const project = repository({
    'verigraph.json': { gate: { projects: { 'packages/cart': { results: 'junit.xml' } } } },
    'package.json': { workspaces: ['packages/*'] },
    'packages/cart/package.json': { name: 'cart', dependencies: { refund: '*' } },
    'packages/cart/cart-test-cases.md': '| UT-S01-01 | adds |',
    'packages/refund/package.json': { name: 'refund' },
    'packages/refund/index.js': '',
    'packages/tools/package.json': { name: 'tools' },
    'packages/tools/index.js': '',
  }).write({ 'packages/cart/junit.xml': junit('UT-S01-01') });
  const reasonAfter = async (file) => {
    utimesSync(project.path(file), Date.now() / 1000 + 60, Date.now() / 1000 + 60);
    return (await judge(project)).gate.reason;
  };
  expect([await reasonAfter('packages/tools/index.js'), await reasonAfter('packages/refund/index.js')]).toEqual([
    null,
    'stale_results',
  ]);
});

const withTarget = (name) => ({
  targets: {
    test: {
      command: `cd packages/${name} && ${TEST}`,
      cache: true,
      inputs: ['{projectRoot}/src/*'],
      outputs: ['{projectRoot}/out'],
    },
  },
});

test.for([
  ['its own command', OWN_COMMANDS, 'verigraph:gate:pre-run:packages/refund:gate'],
  ['a pattern of targets', { specs: 'packages/*/specs/*/spec.md', dependsOn: ['*:test'] }, 'refund:test'],
])('under Nx with %s, a change to one package reruns only its tests', async ([, gate, task]) => {
  const workspace = nxWorkspace(packages(gate, withTarget));
  const first = await nx(workspace, ['run-many', '-t', 'gate']);
  expect([first.exitCode, reportedVerdict(workspace, REPORT)], first.all).toEqual([0, 'PASS']);
  workspace.write({ 'packages/refund/src/report.txt': junit('FR-001: fail') });
  const second = await nx(workspace, ['run-many', '-t', 'gate']);
  expect([second.exitCode, reportedVerdict(workspace, REPORT)], second.all).toEqual([1, 'FAIL']);
  expect(second.ran.filter((name) => /pre-run|:test$/.test(name))).toEqual([task]);
});
