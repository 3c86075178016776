import { expect, test } from 'vitest';
import { probeCards } from '../../api/probe-cards.ts';
import { cleanEnv, verigraph, verigraphJson } from '../support/cli.ts';
import { folder } from '../../../libs/test-support/folder.ts';

const aim = async (subject, options) =>
  (await probeCards({ root: folder().root, env: cleanEnv(), subject, ...options })).details.map((one) => one.behaviour);

test("aims the shipped cards at a user's checker, with its own files and its own idea of a violation", async () => {
  const place = folder({
    'my tools/lint.mjs': `import { readFileSync } from 'node:fs';
      import { report } from './report.mjs';
      const word = readFileSync(process.argv[2].replace('--words=', ''), 'utf8');
      if (readFileSync(process.argv[3], 'utf8').includes(word)) report(process.argv[3]);`,
    'my tools/report.mjs': 'export function report(file) { console.log(file); process.exitCode = 1; }',
    'words.txt': 'debugger',
  });
  const subject = 'node "my tools/lint.mjs" --words=words.txt';
  const args = ['probe', 'run', '--subject', subject, '--applies-to', 'text-scanner', '--set', 'VIOLATION=debugger;'];
  const { exitCode, json } = await verigraphJson(place, args);
  expect(json.details.map(({ card, result, behaviour }) => [card, result, behaviour])).toEqual([
    ['p2-default-codepage-line-swallow', 'match', 'sound'],
    ['p28-crash-looks-like-finding', 'mismatch', 'flawed'],
  ]);
  expect(exitCode).toBe(1);
});

test('a file is a subject too, and one that is not there is refused', async () => {
  const place = folder({ 'check.sh': '! grep -rn FORBIDDEN "$1"' });
  const run = (subject) => verigraph(place, ['probe', 'run', '--subject', subject, '--only', 'p16,p17,p28']);
  expect(await run('check.sh')).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('3 match') });
  expect(await run('chekc.sh')).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('not a file') });
});

test('tells real tools apart', async () => {
  expect(await aim('mv', { only: ['p14', 'p23'] })).toEqual(['flawed', expect.any(String)]);
  expect(await aim('test ! -e "$2/$1" && mv "$@"', { only: ['p14'] })).toEqual(['sound']);
  const set = { FILE: 'a.test.js', PASSING: '', FAILING: 'process.exit(1)', INTERPRETER: 'node' };
  expect(await aim('cd "$1" && node --test', { only: ['p24'], set })).toEqual(['sound']);
});

test('says when a card does not suit the checker, and never calls that sound', async () => {
  expect(await aim('true', { only: ['p19', 'p21'] })).toEqual(['blind', 'blind']);
  expect(await aim('false', { only: ['p2'] })).toEqual(['false-alarm']);
  await expect(aim('true', { only: ['p2'], set: { VIOLATON: 'x' } })).rejects.toThrow(/variable "VIOLATON"/);
  await expect(aim('true', { appliesTo: 'nothing' })).rejects.toThrow(/No card applies/);
  await expect(aim('echo "open', { only: ['p2'] })).rejects.toThrow(/not valid shell/);
});
