import fc from 'fast-check';
import { chmodSync, cpSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { verigraph, verigraphJson } from '../support/cli.ts';
import { RIGHT, WRONG, example, unlabelled } from '../support/documents.ts';
import { folder } from '../../../libs/test-support/folder.ts';
import { nx, nxWorkspace } from '../support/nx.ts';

const VERIFY = ['run-many', '-t', 'verify'];
const CLEAN = 'export const one = 1;\n';
const HATCH = 'export const one: any = 1;\n';
const spec = (tick) =>
  `| ID | Case |\n|---|---|\n| UT-A-01 | works |\n\n## Coverage checklist\n\n- [${tick}] reviewed\n`;
const RUNNER = `#!/bin/sh
mkdir -p out
echo "{\\"id\\":\\"UT-A-01\\",\\"status\\":\\"$(cat src/outcome.txt)\\"}" > out/results.jsonl
`;

const writes = (path, sound, broken) => (host, isBroken) => host.write({ [path]: isBroken ? broken : sound });

/** Ways to break one check and to mend it, most of them where Nx alone would not look. */
const SWITCHES = {
  document: writes('docs/[a].md', RIGHT, WRONG),
  fence: writes('docs/b.md', RIGHT, RIGHT + unlabelled('new')),
  ignoredInput: writes('hidden/word.txt', 'right\n', 'wrong\n'),
  source: writes('src/a.ts', CLEAN, HATCH),
  sourceHiddenFromNx: writes('unlisted/b.ts', CLEAN, HATCH),
  focusedTest: writes('src/a.test.ts', "it('a', () => {});\n", "it.only('a', () => {});\n"),
  linkedOutcome: writes('hidden/outcome.txt', 'pass', 'fail'),
  checklist: writes('specs/a.md', spec('x'), spec(' ')),
  runnerMode: (host, isBroken) => chmodSync(host.path('run-tests'), isBroken ? 0o644 : 0o755),
};

async function adoptedWorkspace() {
  const host = nxWorkspace({
    '.gitignore': 'node_modules\n.nx\n.verigraph/out\nhidden\nout\n',
    '.nxignore': 'unlisted\n',
    'README.md': example('cat hidden/word.txt', 'right', { inputs: ['hidden/word.txt'] }),
    'run-tests': RUNNER,
    'verigraph.json': { gate: { specs: 'specs', results: 'out/results.jsonl', command: './run-tests' } },
  });
  for (const flip of Object.values(SWITCHES)) flip(host, false);
  symlinkSync('../hidden/outcome.txt', host.path('src/outcome.txt'));
  const { exitCode, all } = await verigraph(host, ['baseline', 'init']);
  expect(exitCode, all).toBe(0);
  return host.commit();
}

const passedChecks = ({ checks }) => checks.filter(({ status }) => status === 'passed').map(({ id }) => id);

test('after each of many random edits, the cached graph agrees with a fresh run', { timeout: 1_500_000 }, async () => {
  const host = await adoptedWorkspace();
  const names = Object.keys(SWITCHES);
  const [order] = fc.sample(fc.shuffledSubarray(names, { minLength: names.length }), { seed: 7, numRuns: 1 });
  // Each step mends the last fault and plants the next, so that the pass before it is always in the cache.
  for (const [step, name] of [undefined, ...order, undefined].entries()) {
    if (step > 1) SWITCHES[order[step - 2]](host, false);
    if (name) SWITCHES[name](host, true);
    const copy = folder();
    cpSync(host.root, copy.root, { recursive: true, verbatimSymlinks: true });
    const fresh = await verigraphJson(copy, ['verify']);
    const cached = await nx(host, VERIFY);
    expect([fresh.exitCode === 0, cached.exitCode === 0], `${name}\n${cached.all}`).toEqual([!name, !name]);
    expect(passedChecks(JSON.parse(host.read('.verigraph/out/report.json'))), name).toEqual(passedChecks(fresh.json));
  }
  expect((await nx(host, VERIFY)).ran).toEqual(['verigraph:gate:verdict:gate', 'verigraph:gate:verdict:verify']);
});

test.each([
  ['source', 'verigraph:doctor:stage-3:doctor'],
  ['focusedTest', 'verigraph:doctor:stage-5:doctor'],
  ['checklist', 'verigraph:gate:checklist:gate'],
])('nx affected -t verify fails on a broken %s, and runs no document', async (name, task) => {
  const host = await adoptedWorkspace();
  SWITCHES[name](host, true);
  const { exitCode, ran } = await nx(host, ['affected', '-t', 'verify', '--base=main']);
  expect([exitCode, ran]).toEqual([1, expect.arrayContaining([task])]);
  expect(ran.filter((id) => id.includes('docex'))).toEqual([]);
});

test('a quarantine note that expires overnight is not hidden by the cache', async () => {
  const clock = folder({
    'clock.cjs': `const RealDate = Date;
      globalThis.Date = class extends RealDate {
        constructor(...given) { super(...(given.length > 0 ? given : [process.env.PRETEND_NOW])); }
      };`,
  });
  const note = '#12 @owner due 2031-01-01';
  const host = nxWorkspace({ 'a.test.js': `// FLAKY: ${note}\nit.skip('a', () => {});\n`, 'FLAKY.md': `- ${note}\n` });
  await verigraph(host, ['baseline', 'init']);
  const on = (day) => {
    // A daemon keeps the clock that it started with.
    const env = {
      NODE_OPTIONS: `--require ${clock.path('clock.cjs')}`,
      PRETEND_NOW: `${day}T12:00Z`,
      NX_DAEMON: 'false',
    };
    return nx(host, ['run', 'verigraph:doctor:stage-5:doctor'], { env });
  };
  expect((await on('2030-12-31')).exitCode).toBe(0);
  expect(await on('2030-12-31')).toMatchObject({ exitCode: 0, ran: [] });
  expect(await on('2031-01-02')).toMatchObject({ exitCode: 1, all: expect.stringContaining('a.test.js') });
});
