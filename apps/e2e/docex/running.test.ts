import { describe, expect, test } from 'vitest';
import { processTable } from '../../../libs/runtime/process/process-table.ts';
import { folder } from '../../../libs/test-support/folder.ts';
import { needProgram } from '../../../libs/test-support/programs.ts';
import { bash, check, checkParts, fence, needs, output } from './documents.ts';

const passes = (count) => Array(count).fill('pass');

describe.each([
  ['separate blocks', ''],
  ['a session', needs({ session: true })],
])('%s', (_, mode) => {
  test('a shell stops at the first failure, and later blocks still run', async () => {
    const { statuses, exitCode } = await checkParts(
      mode,
      bash('false', 'touch one'),
      fence('sh runnable', 'false', 'touch two'),
      bash('false | cat'),
      bash('false || echo "handled[$UNSET]"', 'ls -A'),
      output('handled[]'),
    );
    expect(statuses).toEqual(['nonzero-exit', 'nonzero-exit', 'nonzero-exit', 'pass']);
    expect(exitCode).toBe(1);
  });

  test('exit= demands that very code', async () => {
    const exits = (code) => fence('bash runnable exit=3', `exit ${code}`);
    expect((await checkParts(mode, exits(3), exits(4), exits(0))).statuses).toEqual([
      'pass',
      'nonzero-exit',
      'nonzero-exit',
    ]);
  });

  test('stdin is empty, and both streams keep their order', async () => {
    const block = bash('cat', 'echo a', 'echo b >/dev/stderr', 'echo c >&2', 'printf d >/dev/stdout');
    expect((await checkParts(mode, block, output('a', 'b', 'c', 'd'))).statuses).toEqual(passes(1));
  });

  test('a background process serves later blocks, adds nothing to their output, and ends with the file', async () => {
    const { statuses } = await checkParts(
      mode,
      bash(
        '{ until test -e ask; do sleep 0.01; done; seq 50000; touch done; } &',
        `DOCEX_TEST_LEFTOVER=${process.pid} sleep 300 &`,
      ),
      output(),
      bash('touch ask', 'until test -e done; do sleep 0.01; done', 'echo quiet'),
      output('quiet'),
    );
    expect(statuses).toEqual(passes(2));
    expect(processTable('DOCEX_TEST_LEFTOVER').filter(({ variable }) => variable === String(process.pid))).toEqual([]);
  });

  test('a timeout ends a block that ignores SIGTERM, but not an earlier server', async () => {
    const { statuses, warnings } = await checkParts(
      mode,
      bash('sleep 300 & echo $! >pid'),
      fence('bash runnable timeout=0.2', "trap '' TERM", 'sleep 300'),
      bash('kill -0 $(cat pid)'),
    );
    expect(statuses).toEqual(['pass', 'timeout', 'pass']);
    expect(warnings).toEqual([]);
  });

  test('endless output is cut off, and long output arrives whole', async () => {
    const { rows, statuses } = await checkParts(
      mode,
      bash('yes'),
      bash('seq 300000', 'echo end >&2'),
      fence('output match=contains', '300000', 'end'),
    );
    expect(statuses).toEqual(['nonzero-exit', 'pass']);
    expect(rows[0].message).toContain('16 MB');
    expect(rows[0].actual.length).toBeLessThan(100_000);
  });

  test('a block that takes the shell down is reported, and the rest still runs', async () => {
    const { statuses, warnings } = await checkParts(
      mode,
      bash('touch kept', 'kill -KILL 0'),
      bash('ls'),
      output('kept'),
    );
    expect(statuses).toEqual(['nonzero-exit', 'pass']);
    expect(warnings).toMatchObject([{ id: 'shell-restarted' }]);
  });

  test('a transcript is compared command by command', async () => {
    const { rows, statuses } = await checkParts(
      mode,
      fence('console runnable', '$ A=1', '$ echo $A', '1', '', '$ false', '$ echo $?', '1', '$ printf "> x"', '> x'),
      fence('console runnable', '$ echo a; echo b', 'a', '$ echo c', 'b', 'c'),
      fence('console runnable exit=2', '$ echo "no good" >&2; (exit 2)', 'no good'),
      fence('console runnable', '$ exit 0', '$ echo never'),
      fence('console runnable', '$ echo a', '$ echo b'),
      output('a', 'b'),
    );
    expect(statuses).toEqual(['pass', 'output-mismatch', 'pass', 'nonzero-exit', 'pass']);
    expect(rows[1]).toMatchObject({ expected: 'a', actual: 'a\nb' });
  });
});

test('each block is a fresh shell in the same folder', async () => {
  const first = bash('A=1; echo $$ >pid; mkdir sub; cd sub');
  expect((await checkParts(first, bash('test -z "$A"', 'test $$ != $(cat pid)'))).statuses).toEqual(passes(2));
});

test('a session keeps its folder, variables and functions, even past a failure', async () => {
  const { statuses } = await checkParts(
    needs({ session: true }),
    bash('mkdir sub; cd sub', 'declare -a list=(x y)', 'greet() { echo "hi ${list[1]}"; false; }', 'export TZ=yes'),
    bash('greet'),
    fence('bash runnable exit=1', 'basename "$PWD"', 'greet'),
    output('sub', 'hi y'),
    fence('js runnable', 'console.log(process.env.TZ)'),
    output('yes'),
  );
  expect(statuses).toEqual(['pass', 'nonzero-exit', 'pass', 'pass']);
});

test('a session outlives a block that ends in exec', async () => {
  const { statuses, warnings } = await checkParts(
    needs({ session: true }),
    bash('A=1', 'exec echo a'),
    output('a'),
    fence('bash runnable exit=3', "exec sh -c 'exit 3'"),
    fence('console runnable', '$ exec "$SHELL"'),
    bash('echo $A \\', 'exec b'),
    output('1 exec b'),
  );
  expect([statuses, warnings]).toEqual([passes(4), []]);
});

test("a comment above a transcript's next command is not output, though output may look like one", async () => {
  const shown = ['a', '', '# Then:', '$ true'];
  const { statuses } = await checkParts(
    fence('console runnable', '$ echo a', ...shown),
    fence('console runnable', '$ echo a; echo "# Then:"', ...shown),
    fence('console runnable', '$ echo b', ...shown),
    fence('console runnable', '$ echo a', 'a', '', '# The end'),
  );
  expect(statuses).toEqual(['pass', 'pass', 'output-mismatch', 'output-mismatch']);
});

test("a session that ends for good reports the last block's exit code, not an earlier one's", async () => {
  const ends = bash("trap 'echo bye' EXIT", 'false');
  const { statuses, warnings } = await checkParts(needs({ session: true }), bash('exit 0'), ends, bash('true'));
  expect(statuses).toEqual(['pass', 'nonzero-exit', 'pass']);
  expect(warnings).toMatchObject([{ id: 'shell-restarted' }]);
});

test('more blocks than are opened at once run in order', async () => {
  const blocks = Array.from({ length: 40 }, (_, index) => bash('echo >>log', 'grep -c "" log') + output(index + 1));
  expect((await checkParts(...blocks)).statuses).toEqual(passes(40));
});

test('JavaScript and TypeScript run in either module style', async () => {
  const { statuses } = await checkParts(
    bash("echo 'export const n: number = 2' >two.ts", "echo 'export const url = import.meta.url' >where.mjs"),
    fence('js runnable', "import { sep } from 'node:path'", 'console.log(await Promise.resolve(sep))'),
    output('/'),
    fence('javascript runnable', "console.error(require('node:path').sep)"),
    output('/'),
    fence('ts runnable', 'enum Size { Small }', 'console.log(Size.Small)'),
    output('0'),
    fence('ts runnable', "import { n } from './two.js'", "import { url } from './where.mjs'", 'console.log(n, url)'),
    fence('output match=wildcard', '2 .../where.mjs'),
    fence('ts runnable', 'const = 1'),
    bash('ls -A'),
    output('two.ts', 'where.mjs'),
  );
  expect(statuses).toEqual([...passes(5), 'nonzero-exit', 'pass']);
});

test('Python is unbuffered, imports from the folder, and fails on a signal', async (context) => {
  needProgram(context, 'python3');
  const { statuses } = await checkParts(
    bash('echo \'WORD = "茶"\' >tea.py'),
    fence('python runnable', 'import sys, tea', 'print(tea.WORD)', 'print("b", file=sys.stderr)', 'print("c")'),
    output('茶', 'b', 'c'),
    fence('py runnable', 'import os', 'os.kill(os.getpid(), 9)'),
  );
  expect(statuses).toEqual(['pass', 'pass', 'nonzero-exit']);
});

test('the configuration adds a language', async () => {
  const project = folder({
    'verigraph.json': { docex: { languages: { awk: { command: ['awk', '-f'] } } } },
    'README.md': fence('AWK runnable', 'BEGIN { print 6 * 7 }') + output('42'),
  });
  expect((await check(project)).statuses).toEqual(passes(1));
});

test('a result holds no temporary path', async () => {
  const { rows } = await checkParts(bash('pwd', 'no-such-command'));
  expect(rows[0].actual).toBe('<work>\ndocex-1.sh: line 2: no-such-command: command not found');
});
