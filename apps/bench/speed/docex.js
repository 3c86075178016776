import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { VERIGRAPH, installed, numbered, race, writeRepository } from './measure.js';

const FILES = 200;
const PAGES = 50;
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
    proof: /results compared: 1000\b/,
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
  yield* statedResults(scratch);
}

/** docex skips a version manager's shim, which is slow to start, so its peer must skip it too. */
function realPython() {
  return execFileSync('python3', ['-c', 'import sys; print(sys.executable)'], { encoding: 'utf8' }).trim();
}

/** Pages whose fences build on each other and state their results, in JavaScript and as Python sessions. */
function* statedResults(scratch) {
  const page = (info, first, later) =>
    [first, ...Array.from({ length: 4 }, (_, index) => later(index))]
      .map((code) => `${FENCE}${info} runnable\n${code}\n\n${FENCE}\n`)
      .join('\n');
  const ours = (name, text) => ({
    argv: [...VERIGRAPH, 'docex', '--sandbox', 'off'],
    cwd: writeRepository(
      join(scratch, name),
      numbered(
        PAGES,
        (n) => `docs/${n}.md`,
        () => text,
      ),
    ),
    proof: new RegExp(`results compared: ${PAGES * 4}\\b`),
  });
  const each = (...command) => ({
    argv: ['xargs', '-P2', '-n1', ...command],
    input: Object.keys(numbered(PAGES, (n) => `docs/${n}.md`, String)).join('\n'),
  });
  const python = ours(
    'python',
    page('pycon', '>>> sizes = [0, 1, 2, 3]', (n) => `>>> sizes[${n}] * 2\n${n * 2}`),
  );
  const hasPython = installed('python3');
  const times = race(
    {
      javascript: ours(
        'javascript',
        page('js', 'const sizes = [0, 1, 2, 3];', (n) => `sizes[${n}] * 2; //=> ${n * 2}`),
      ),
      node: each(process.execPath, '-e', '0'),
      python: hasPython && python,
      doctest: hasPython && { ...each(realPython(), '-m', 'doctest', '-v'), cwd: python.cwd, proof: /5 passed/ },
    },
    5,
  );
  const work = `docex, ${PAGES} files of 5`;
  yield {
    work: `${work} JavaScript fences`,
    ours: times.javascript,
    against: '`xargs -P2`, `node -e 0` per file',
    theirs: times.node,
  };
  yield {
    work: `${work} Python sessions`,
    ours: times.python,
    against: '`xargs -P2`, `python -m doctest` per file',
    theirs: times.doctest,
  };
}
