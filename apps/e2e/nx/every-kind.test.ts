import fc from 'fast-check';
import { chmodSync, cpSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { folder } from '../../../libs/test-support/folder.ts';
import { initBaseline, verify } from '../../api/index.ts';
import { CARD, TOYS } from '../probe-cards/support.ts';
import { cleanEnv } from '../support/cli.ts';
import { RIGHT, WRONG, example, unlabelled } from '../support/documents.ts';
import { nx, nxWorkspace } from '../support/nx.ts';
import { nxWithReport } from './host.ts';

const VERIFY = ['run-many', '-t', 'verify'];
const AFFECTED = ['affected', '-t', 'verify', '--base=HEAD~1', '--head=HEAD'];
const CLEAN = 'export const one = 1;\n';
const HATCH = 'export const one: any = 1;\n';
const spec = (tick) =>
  `| ID | Case |\n|---|---|\n| UT-A-01 | works |\n\n## Coverage checklist\n\n- [${tick}] reviewed\n`;
const RUNNER = `#!/bin/sh
mkdir -p out
outcome=pass
if grep -q fail fixtures/linked.txt fixtures/local.txt; then outcome=fail; fi
echo "{\\"id\\":\\"UT-A-01\\",\\"status\\":\\"$outcome\\"}" > out/results.jsonl
`;

const writes = (path, sound, broken) => (host, isBroken) => host.write({ [path]: isBroken ? broken : sound });

/**
 * Ways to break a check and to mend it, most of them where Nx alone would not look. The switches in one list break
 * the same check, and those of different lists do not hide each other.
 */
const SWITCHES = [
  [writes('docs/[a].md', RIGHT, WRONG), writes('docs/[a].md', RIGHT, RIGHT + unlabelled('new'))],
  [writes('hidden/word.txt', 'right\n', 'wrong\n')],
  [writes('real/page.txt', RIGHT, WRONG)],
  [writes('src/a.ts', CLEAN, HATCH), writes('unlisted/b.ts', CLEAN, HATCH)],
  [writes('toys/grep.sh', TOYS['toys/grep.sh'], 'exit 0'), writes('toys/loop.sh', TOYS['toys/loop.sh'], 'exit 1')],
  [
    writes('real/outcome.txt', 'pass', 'fail'),
    writes('fixtures/local.txt', 'pass', 'fail'),
    writes('specs/a.md', spec('x'), spec(' ')),
    (host, isBroken) => chmodSync(host.path('run-tests'), isBroken ? 0o644 : 0o755),
  ],
];
// A focused test is read by the same scan as the other source, so it takes a turn of its own.
SWITCHES[3].push(writes('src/a.test.ts', "it('a', () => {});\n", "it.only('a', () => {});\n"));

async function adoptedWorkspace(files = {}) {
  const gate = { specs: 'specs', results: 'out/results.jsonl', command: './run-tests' };
  const host = nxWorkspace({
    ...TOYS,
    '.gitignore': 'node_modules\n.nx\n.verigraph/out\nhidden\nout\nlocal.txt\n',
    '.nxignore': 'unlisted\n',
    'README.md': example('cat hidden/word.txt', 'right', { inputs: ['hidden/word.txt'] }),
    'probes/card.yaml': stringify(CARD),
    'run-tests': RUNNER,
    'verigraph.json': { gate: { ...gate, inputs: ['run-tests', 'fixtures'] } },
    ...files,
  });
  for (const flip of SWITCHES.flat()) flip(host, false);
  symlinkSync('../real/outcome.txt', host.path('fixtures/linked.txt'));
  symlinkSync('../real/page.txt', host.path('docs/linked.md'));
  await initBaseline({ root: host.root, env: cleanEnv() });
  return host.commit();
}

async function freshStatuses(host) {
  const copy = folder();
  cpSync(host.root, copy.root, { recursive: true, verbatimSymlinks: true });
  const { results } = await verify({ root: copy.root, env: cleanEnv() });
  return Object.fromEntries(results.map(({ check, status }) => [check, status]));
}

const withStatus = (statuses, isWanted) => Object.keys(statuses).filter((id) => isWanted(statuses[id]));
const passed = (statuses) => withStatus(statuses, (status) => status === 'passed');
const failed = (statuses) => withStatus(statuses, (status) => status === 'failed');

test('after random edits to every kind, the cached graph and affected agree with a fresh run', async () => {
  const host = await adoptedWorkspace();
  const shuffled = (list, seed) =>
    fc.sample(fc.shuffledSubarray(list, { minLength: list.length }), { seed, numRuns: 1 })[0];
  const turns = SWITCHES.map(shuffled);
  const sound = await nxWithReport(host, VERIFY);
  expect(sound.exitCode, sound.all).toBe(0);
  expect(passed(sound.status)).toEqual(passed(await freshStatuses(host)));

  const brokenKinds = new Set();
  for (let round = 0; turns.some((list) => list[round]); round += 1) {
    const flips = turns.flatMap((list) => list[round] ?? []);
    // The sound state is in the cache, and is the base of the commit that breaks it.
    for (const flip of flips) flip(host, true);
    host.commit();
    const fresh = await freshStatuses(host);
    expect(failed(fresh).length, `round ${round}`).toBeGreaterThanOrEqual(flips.length);
    for (const id of failed(fresh)) brokenKinds.add(id.split(':')[0]);

    const affected = await nxWithReport(host, AFFECTED);
    const vouchedFor = [...passed(affected.status), ...(affected.report.notAffected ?? [])];
    expect(
      failed(fresh).filter((id) => vouchedFor.includes(id)),
      affected.all,
    ).toEqual([]);
    const cached = await nxWithReport(host, VERIFY);
    expect([cached.exitCode, passed(cached.status)], cached.all).toEqual([1, passed(fresh)]);

    for (const flip of flips) flip(host, false);
    host.commit();
  }
  expect([...brokenKinds].sort()).toEqual(['docex', 'doctor', 'gate', 'probe']);
  const mended = await nx(host, VERIFY);
  expect(mended.exitCode, mended.all).toBe(0);
  expect(mended.cached).toEqual(
    expect.arrayContaining(['verigraph:gate:pre-run:gate', 'verigraph:docex:README.md:docex']),
  );
}, 1_500_000);

test('nx affected -t verify fails on broken source, a focused test and a checklist, and runs no document', async () => {
  const host = await adoptedWorkspace();
  for (const flip of [SWITCHES[3][0], SWITCHES[3][2], SWITCHES[5][2]]) flip(host, true);
  const { exitCode, status, all } = await nxWithReport(host.commit(), AFFECTED);
  expect(exitCode).toBe(1);
  expect(failed(status), all).toEqual(expect.arrayContaining(['doctor:stage-3', 'doctor:stage-5', 'gate:checklist']));
  expect(Object.keys(status).filter((id) => id.startsWith('docex'))).toEqual([]);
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
  await initBaseline({ root: host.root, env: cleanEnv(), jobs: 0 });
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
