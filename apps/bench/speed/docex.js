import { join } from 'node:path';
import { VERIGRAPH, installed, numbered, race, writeRepository } from './measure.js';

const FILES = 200;
const FENCE = '```';

const blocks = (file, render, count = 5) =>
  Array.from({ length: count }, (_, block) => render(`file ${file} block ${block}`)).join('\n');

export const documentOf = (file, count) =>
  blocks(
    file,
    (text) => `${FENCE}bash runnable\necho ${text}\n${FENCE}\n\n${FENCE}text output\n${text}\n${FENCE}\n`,
    count,
  );

export function* docex(scratch) {
  const folder = (name, extension, render, more) =>
    writeRepository(join(scratch, name), { ...numbered(FILES, (n) => `docs/${n}.${extension}`, render), ...more });
  const ours = (name, settings) => ({
    argv: [...VERIGRAPH, 'docex'],
    cwd: folder(name, 'md', (n) => documentOf(n), { 'verigraph.json': { docex: settings } }),
    proof: /with output compared: 1000\b/,
  });
  const transcript = (text) => `${FENCE}console\n$ echo ${text}\n${text}\n? 0\n${FENCE}\n`;
  const cram = installed('cram3', 'cram');

  const times = race(
    {
      plain: ours('plain', { sandbox: 'off' }),
      session: ours('session', { sandbox: 'off', session: true }),
      sandboxed: installed('bwrap') && ours('sandboxed', { sandbox: 'always' }),
      xargs: { argv: ['xargs', '-P2', '-n1', 'bash', '-c', 'echo block $0'], input: '1\n'.repeat(FILES * 5) },
      tryscript: installed('tryscript') && {
        argv: ['tryscript', 'run', 'docs/*.tryscript.md'],
        cwd: folder('tryscript', 'tryscript.md', (n) => blocks(n, transcript)),
        proof: /1000 passed/,
      },
      cram: cram && {
        argv: [cram, 'docs'],
        cwd: folder('cram', 't', (n) => blocks(n, (text) => `  $ echo ${text}\n  ${text}\n`)),
        proof: /Ran 200 tests, 0 skipped, 0 failed/,
      },
    },
    5,
  );
  const work = 'docex, 200 files of 5 blocks, sandbox off';
  yield { work, ours: times.plain, against: '`xargs -P2`, a bash per block', theirs: times.xargs, target: 1.7 };
  yield { work: 'The same', ours: times.plain, against: 'tryscript', theirs: times.tryscript, target: 0.5 };
  yield { work: 'The same in session mode', ours: times.session, against: 'cram', theirs: times.cram, target: 1 };
  yield { work: 'The same in the sandbox', ours: times.sandboxed, against: 'sandbox off', theirs: times.plain };
}
