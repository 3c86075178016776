import { describe, expect, test } from 'vitest';
import { folder } from '../../../libs/test-support/folder.ts';
import { check, checkParts, fence, needs, output } from './documents.ts';

const FAILING = [
  'cd nowhere && echo built',
  'true && false && echo built',
  'false || false && echo built',
  'test -d . && cd nowhere && echo built',
  'cd nowhere \\\n  && echo built',
  'for a in 1; do cd nowhere && echo $a; done',
  'build() { cd nowhere && echo built; echo on; }; build',
  'grep -q a no-file && echo found',
  'no-such-command | sort',
  'echo a | no-such-command | sort',
  'no-such-command | grep -q a && echo found',
  'sh -c "echo a; exit 3" | head -n 1',
  'a=$(no-such-command | sort)',
  '{ false; echo a; } | sort',
  'set -x; no-such-command | sort',
];

const PASSING = [
  'test -f nothing && echo there',
  '[ -f nothing ] && echo there',
  '! true && echo there',
  'command -v no-such-command >/dev/null && echo there',
  'echo a | grep -q b && echo there',
  'for a in 1; do [ $a = 2 ] && echo two; done',
  'false && echo a || true',
  'if false && true; then exit 1; fi',
  'for a in 1 2; do false && break; done; true',
  'seq 500000 | head -n 1',
  'yes | head -n 1 | sort',
  'if seq 500000 | grep -q 1; then true; else exit 1; fi',
  'node -e "for (let n = 0; n < 1e6; n++) fs.writeSync(1, \'a\\n\')" 2>/dev/null | head -n 1',
  'echo a | grep b | wc -l',
  'cat <<END | sort && echo "a && b"\nb | c\nEND',
  'echo `echo a | sort` &&\n  # a remark\n  true',
  'false | cat &',
];

describe.each([
  ['bash', ''],
  ['sh', ''],
  ['bash', needs({ session: true })],
])('in %s %j', (language, frontMatter) => {
  const run = async (commands, after) => {
    const { rows } = await checkParts(
      frontMatter,
      ...commands.map((line) => fence(`${language} runnable`, line, ...after)),
    );
    return commands.map((command, index) => [command, rows[index].status]);
  };

  test('a failure before && or in front of a pipe fails the example', async () => {
    expect(await run(FAILING, ['echo done'])).toEqual(FAILING.map((command) => [command, 'nonzero-exit']));
  });

  test('a condition, a handled failure and a reader that stops early do not, even on the last line', async () => {
    expect(await run(PASSING, [])).toEqual(PASSING.map((command) => [command, 'pass']));
  });
});

test('a transcript follows the same rules, and still shows the status of a condition', async () => {
  const { statuses } = await checkParts(
    fence('console runnable', '$ false && echo a', '$ echo b', 'b'),
    fence('console runnable', '$ test -f x && echo a', '$ echo $?', '1', '$ seq 500000 | head -n 1', '1'),
    fence('sh runnable', '$ no-such-command 2>/dev/null | sort', '$ true'),
  );
  expect(statuses).toEqual(['nonzero-exit', 'pass', 'nonzero-exit']);
});

test('a transcript may have no language, and other prompts', async () => {
  const shown = (word) => `<!-- docex: runnable -->\n${fence('', '$ echo a', 'a', '(.venv) $ echo b', word)}`;
  expect((await checkParts(shown('b'), shown('c'))).statuses).toEqual(['pass', 'output-mismatch']);
});

test('with exit=any a command may fail if its error is shown, and with outputs=optional its output may be left out', async () => {
  const fails = '$ sh -c "echo no; exit 2"';
  const { statuses } = await checkParts(
    fence('console runnable exit=any', fails, 'no', '$ echo a', 'a'),
    fence('console runnable exit=any', fails, 'no', '$ echo a', 'b'),
    fence('console runnable exit=any outputs=optional', fails, '$ echo a', 'a'),
    fence('console runnable outputs=optional', '$ seq 9', '$ echo a', 'a'),
    fence('console runnable outputs=optional', '$ seq 9', '$ echo a', 'b'),
    fence('bash runnable exit=any', 'false'),
  );
  expect(statuses).toEqual(['pass', 'output-mismatch', 'nonzero-exit', 'pass', 'output-mismatch', 'bad-option']);
  const page = fence('console runnable', fails, 'no', '$ seq 9');
  const project = folder({
    'README.md': page,
    'verigraph.json': { docex: { transcriptErrors: true, transcriptGaps: true } },
  });
  expect((await check(project)).statuses).toEqual(['pass']);
});

test('exit= is advised only where the page shows the error, and never passes a missing name', async () => {
  const { rows } = await checkParts(
    fence('bash runnable', 'echo no; exit 3') + output('no'),
    fence('bash runnable', 'echo no; exit 3'),
    fence('js runnable exit=1', 'slugify("a")'),
  );
  expect(rows.map(({ status, advice }) => [status, advice.includes('exit=')])).toEqual([
    ['nonzero-exit', true],
    ['nonzero-exit', false],
    ['nonzero-exit', false],
  ]);
});

test('a Node program that exits at once loses none of its output', async () => {
  const program = "console.log('x'.repeat(2e6)); console.log('END'); process.exit(0)";
  const end = fence('output match=contains', 'END');
  const { statuses } = await checkParts(
    fence('js runnable', program),
    end,
    fence('sh runnable', `node -e "${program}"`),
    end,
  );
  expect(statuses).toEqual(['pass', 'pass']);
});
