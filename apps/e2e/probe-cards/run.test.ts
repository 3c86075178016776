import { chmodSync, readdirSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { verigraph, verigraphJson } from '../support/cli.ts';
import { folder } from '../../../libs/test-support/folder.ts';
import { needProgram } from '../../../libs/test-support/programs.ts';
import { CARD, PROBE_KIT_CARD, project, runIn, tryCommand } from './support.ts';

const RUN = ['probe', 'run', '--cards', 'probes', '--toys', 'toys'];
const GREP = '! grep -n BAD';

test("prints probe-runner's JSON, and writes both reports", async () => {
  const place = project();
  const flags = ['--repeat', '2', '--report', 'out/r.md', '--json-out', 'out/r.json'];
  const { exitCode, json } = await verigraphJson(place, [...RUN, ...flags]);
  expect(exitCode).toBe(0);
  expect(json).toMatchObject({ cards: 1, verify_total: 4, match: 4, mismatch: 0, skipped: 0, run_error: 0, repeat: 2 });
  expect(json.stability).toEqual({ stable: 1, unstable: 0, unstable_cards: [] });
  expect(json.details[3]).toMatchObject({
    card: 'last-line',
    round: 2,
    entry: 2,
    expected: '≠0',
    stdout_tail: '2:BAD\n',
  });
  expect(JSON.parse(place.read('out/r.json'))).toEqual(json);
  expect(place.read('out/r.md')).toContain('| last-line | 2 | grep | sound | 1 | match (sound) |');
});

test('a mismatch exits 1 and names the card, the line and the reason', async () => {
  const { exitCode, stdout } = await verigraph(project({}, { 'toys/grep.sh': 'echo all clean' }), RUN);
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/probes\/last-line.yaml:\d+ {2}"grep" should be sound. With the fault planted, it exited 0/);
  expect(stdout).toContain('│ all clean');
});

test.each([
  [['probe', 'run', '--toys', 'toys'], '--cards'],
  [['probe', 'run', '--cards', 'probes'], 'no folder of toys'],
  [['probe', 'run', '--cards', 'toys', '--toys', 'toys'], 'holds no cards'],
  [[...RUN, '--only', 'last-lien.yaml'], 'Did you mean "last-line"?'],
  [[...RUN, '--repeat', '11'], '1 to 10'],
  [[...RUN, '--report', 'verigraph.json/r.md'], 'cannot be written'],
])('%j exits 2', async (args, message) => {
  const { exitCode, stderr } = await verigraph(project(), args);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test("probe-kit's cards are skipped with the reason, and a run that decided nothing fails", async () => {
  const place = project({ deps: ['no-such-program'] }, { 'probes/old.yaml': PROBE_KIT_CARD });
  const { exitCode, json } = await verigraphJson(place, RUN);
  expect([exitCode, json.skipped, json.match]).toEqual([1, 4, 0]);
  expect(Object.keys(json.skipped_reasons)).toEqual([
    'not installed: no-such-program',
    expect.stringContaining('probe-kit'),
  ]);
});

test.each([
  [{ inject: null }, /"inject" did not plant/],
  [{ inject: 'false\nprintf BAD >> notes.txt' }, /"inject" failed with exit code 1/],
  [{ proof: 'test -f notes.txt' }, /succeeds before "inject"/],
  [{ setup: 'exit 3' }, /"setup" failed with exit code 3/],
  [{ red_control: 'false' }, /"red_control" failed/],
])('%j voids the experiment', async (changes, reason) => {
  expect(await tryCommand(GREP, changes)).toMatchObject({ result: 'void', reason: expect.stringMatching(reason) });
});

test.each([
  [{ output: ['$TRUTH:BAD'], not_output: ['fine'], files: { 'notes.txt': 'BAD', gone: false } }, null],
  [{ check: 'test "$EXIT" -eq 1 && grep -q "^$TRUTH" "$OUTPUT"' }, null],
  [{ exit: 2 }, 'it exited 1, where 2 was due'],
  [{ output: ['line $TRUTH'] }, 'its output lacks "line 2"'],
  [{ not_output: ['BAD'] }, 'its output holds "BAD"'],
  [{ files: { 'notes.txt': false } }, 'notes.txt exists afterwards'],
  [{ files: { 'notes.txt': 'other' } }, 'notes.txt lacks "other"'],
  [{ check: 'echo wrong; exit 1' }, "the card's check says: wrong"],
])('decides %j', async (sound, unmet) => {
  const detail = await tryCommand(GREP, { truth: 'grep -c "" notes.txt', expect: { ...CARD.expect, sound } });
  expect(detail.reason).toBe(unmet && `With the fault planted, ${unmet}.`);
});

test('a crash on the fault alone is not an alarm, though it names the fault', async () => {
  const code = "if (fs.readFileSync(process.argv[1], 'utf8').includes('BAD')) throw new Error('BAD')";
  const detail = await tryCommand(`node -e "${code}"`);
  expect(detail).toMatchObject({ result: 'mismatch', behaviour: 'crashed', crashed: true, actual_exit: 1 });
});

test.each([
  ['no-such-program', {}, /could not be started/],
  ['while :; do sleep 1; done', { timeout: 0.5 }, /more than 0.5 seconds/],
  [GREP, { verify: [{ target: 'it', ref: 'toys/absent.sh', verdict: 'sound' }] }, /absent.sh does not exist/],
  [GREP, { expect: { ...CARD.expect, sound: { output: ['$TRUTH'] } } }, /empty once it is filled in/],
  [GREP, { expect: { ...CARD.expect, sound: { check: 'if' } } }, /"check" could not run/],
])('%s with %j is a run_error', async (cmd, changes, reason) => {
  expect(await tryCommand(cmd, changes)).toMatchObject({ result: 'run_error', reason: expect.stringMatching(reason) });
});

test('a card whose result changes between rounds is unstable', async () => {
  const cmd = `test -e "$REPO/tired" && exit 0; ${GREP} "$1" || { touch "$REPO/tired"; exit 1; }`;
  const result = await runIn(project({ verify: [{ target: 'it', cmd, verdict: 'sound' }] }), { repeat: 2, jobs: 1 });
  expect(result.stability.unstable_cards).toEqual([{ card: 'last-line', verdicts_per_round: ['match', 'mismatch'] }]);
  expect(result.passed).toBe(false);
});

test("a card sees neither the repository around its scratch folder nor the caller's variables", async () => {
  const place = project({ setup: `test -z "$PRIVATE"\nif git rev-parse; then exit 9; fi\n${CARD.setup}` }).commit();
  const result = await runIn(place, { work: place.path('work'), env: { PATH: process.env.PATH, PRIVATE: 'x' } });
  expect(result).toMatchObject({ match: 2, passed: true });
});

test('in the sandbox a card cannot write to the repository, and reads only its inputs', async (context) => {
  needProgram(context, 'bwrap');
  const files = { 'toys/grep.sh': '. "$REPO/toys/shared.sh"', 'toys/shared.sh': `${GREP} "$1"` };
  const setup = `touch "$REPO/made" || true\necho changed > "$REPO/toys/shared.sh" || true\n${CARD.setup}`;
  const declared = project({ setup, inputs: ['toys/shared.sh'] }, files);
  expect(await runIn(declared, { sandbox: 'always' })).toMatchObject({ match: 2, sandboxed: true });
  expect([declared.has('made'), declared.read('toys/shared.sh')]).toEqual([false, files['toys/shared.sh']]);
  expect(await runIn(project({}, files), { sandbox: 'always' })).toMatchObject({ match: 1, mismatch: 1 });
});

test('in the sandbox a card cannot read the home folder, by naming a file or through PATH', async (context) => {
  needProgram(context, 'bwrap');
  const home = folder({ '.netrc': 'private', '.tool/bin/tool': '', '.tool/token': 'private' });
  chmodSync(home.path('.tool/bin/tool'), 0o755);
  const env = { HOME: home.root, PATH: `${home.path('.tool/bin')}:${process.env.PATH}` };
  const cmd = `cat ${home.path('.netrc')} ${home.path('.tool')}/tok?n; true`;
  const printed = async (sandbox) => (await tryCommand(cmd, { deps: ['tool'] }, { sandbox, env })).stdout_tail;
  expect([await printed('off'), await printed('always')]).toEqual(['privateprivate', '']);
});

test("a secret that a checker finds in a file is masked, and the cache's token is not in its environment", async () => {
  const env = { PATH: process.env.PATH, API_TOKEN: 'not-a-real-token', NX_CLOUD_ACCESS_TOKEN: 'not-real-either' };
  const detail = await tryCommand(
    'cat notes.txt; echo "[$NX_CLOUD_ACCESS_TOKEN]"',
    { setup: 'echo not-a-real-token > notes.txt' },
    { env },
  );
  expect(detail.stdout_tail).toBe('***\nBAD[]\n');
});

test('an untrusted run without bubblewrap is refused', async () => {
  const env = { PATH: folder().root, VERIGRAPH_UNTRUSTED: '1' };
  await expect(runIn(project(), { env })).rejects.toThrow(/sandbox is required/);
});

test('Ctrl-C ends the run with 130 and leaves no scratch folder', async () => {
  const place = project({}, { 'toys/loop.sh': 'touch "$REPO/started"; while :; do sleep 1; done' });
  const running = verigraph(place, [...RUN, '--sandbox', 'off', '--work', 'work']);
  await vi.waitUntil(() => place.has('started'), { timeout: 60_000 });
  running.kill('SIGINT');
  expect((await running).exitCode).toBe(130);
  expect(readdirSync(place.path('work'))).toEqual([]);
});
