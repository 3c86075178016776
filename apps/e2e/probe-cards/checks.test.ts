import { chmodSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { listChecks, storedResults, verify } from '../../api/verify.ts';
import { cleanEnv } from '../support/cli.ts';
import { folder } from '../../../libs/test-support/folder.ts';
import { CARD, PROBE_KIT_CARD, TOYS, project, runIn } from './support.ts';

const probeChecks = async ({ root }) => (await listChecks({ root })).filter(({ kind }) => kind === 'probe');
const verified = ({ root }) => verify({ root, kinds: ['probe'], jobs: 0, env: cleanEnv() });

test('each card is a check whose inputs are the card and its checkers', async () => {
  const verifyList = [CARD.verify[0], { target: 'ours', cmd: 'sh tools/check.sh', verdict: 'sound' }];
  const place = project(
    { verify: verifyList, inputs: ['tools/lib/**'] },
    { 'tools/check.sh': TOYS['toys/grep.sh'], 'probes/gates/other.yaml': stringify(CARD) },
  );
  const [check, ...others] = await probeChecks(place);
  expect([check.id, others]).toEqual(['probe:probes/last-line.yaml', []]);
  expect(check.inputs.files).toEqual(
    expect.arrayContaining(['probes/last-line.yaml', 'toys/loop.sh', 'tools/check.sh']),
  );
  expect(check.inputs.files).not.toContain('toys/grep.sh');
  expect(check.inputs.diskGlobs).toEqual(['tools/lib/**']);

  const [result] = (await verified(place)).results;
  expect(result).toMatchObject({ status: 'passed', examined: { cards: 1, specimens: 2 } });
  expect(result.tables).toMatchObject([{ title: 'Probe cards', rows: [{ level: 'ok' }, { level: 'ok' }] }]);

  place.write({ 'tools/check.sh': 'exit 0' });
  const { notRun } = await storedResults({ root: place.root, env: cleanEnv() });
  expect(notRun).toContainEqual({ check: check.id, reason: 'its inputs changed after it ran' });
});

test('a card that ran without the sandbox says so, and an untrusted one does not run', async () => {
  const place = project({}, { 'bin/bwrap': '#!/bin/sh\nexit 1\n' });
  chmodSync(place.path('bin/bwrap'), 0o755);
  const resultWith = async (variables) => {
    const env = cleanEnv({ PATH: `${place.path('bin')}:${process.env.PATH}`, ...variables });
    return (await verify({ root: place.root, kinds: ['probe'], jobs: 0, env })).results[0];
  };
  expect(await resultWith({ VERIGRAPH_SANDBOX: '' })).toMatchObject({ status: 'could-not-run' });
  expect(await resultWith({ VERIGRAPH_SANDBOX: 'auto' })).toMatchObject({ findings: [{ rule: 'sandbox-fallback' }] });
  expect(await resultWith({ VERIGRAPH_SANDBOX: 'off' })).toMatchObject({ status: 'passed', findings: [] });
  expect(await resultWith({ VERIGRAPH_UNTRUSTED: '1' })).toMatchObject({ status: 'could-not-run' });
});

test('a failing result holds no local path', async () => {
  const place = project({}, { 'toys/grep.sh': 'echo "$0 $PWD $HOME"' });
  const [result] = (await verified(place)).results;
  expect(result.findings).toMatchObject([
    { rule: 'card-mismatch', actual: '<repo>/toys/grep.sh <base> <trial>/box/home\n' },
  ]);
  expect(JSON.stringify(result)).not.toContain(tmpdir());
});

test('a broken, a void and a skipped card each say so, beside one that passes', async () => {
  const place = project(
    {},
    {
      'probes/a-typo.yaml': stringify({ ...CARD, proof: undefined, prooof: 'x' }),
      'probes/b-void.yaml': stringify({ ...CARD, inject: '' }),
      'probes/c-old.yaml': PROBE_KIT_CARD,
    },
  );
  const { results } = await verified(place);
  expect(results.map(({ status }) => status)).toEqual(['could-not-run', 'failed', 'could-not-run', 'passed']);
  expect(results[0].findings).toMatchObject([{ file: 'probes/a-typo.yaml', advice: 'Did you mean "proof"?' }]);
});

test('a card whose program is missing fails both `verify` and `probe run`, even beside one that passes', async () => {
  const place = project({}, { 'probes/needy.yaml': stringify({ ...CARD, deps: ['no-such-program'] }) });
  const finding = { file: 'probes/needy.yaml', message: expect.stringContaining('not installed: no-such-program') };
  expect((await verified(place)).results[1]).toMatchObject({ status: 'could-not-run', findings: [finding] });
  expect(await runIn(place)).toMatchObject({ match: 2, skipped: 2, passed: false, findings: [finding] });
});

test('a probes folder applies only if it holds our cards or is configured', async () => {
  expect(
    await probeChecks(folder({ 'probes/liveness.yaml': 'path: /health', 'probes/old.yaml': PROBE_KIT_CARD })),
  ).toEqual([]);
  expect(await probeChecks(project({}, { 'verigraph.json': { probe: { cards: false } } }))).toEqual([]);

  const moved = folder({
    'verigraph.json': { probe: { cards: './qa/cards/', toys: 'qa/specimens' } },
    'qa/cards/a.yaml': stringify(CARD),
    'qa/specimens/loop.sh': TOYS['toys/loop.sh'],
    'qa/specimens/grep.sh': TOYS['toys/grep.sh'],
  });
  expect((await verified(moved)).results).toMatchObject([{ check: 'probe:qa/cards/a.yaml', status: 'passed' }]);
  expect((await verified(moved.remove('qa/cards/a.yaml'))).results).toMatchObject([{ status: 'could-not-run' }]);
});
