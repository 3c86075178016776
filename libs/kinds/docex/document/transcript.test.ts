import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readTranscript } from './transcript.ts';

test.each([
  ['output that starts like a continuation', '$ npm test\n> app@1 test', 'npm test', '> app@1 test'],
  ['a backslash', '$ echo a \\\n  b\na b', 'echo a \\\n  b', 'a b'],
  ['a loop', '$ for a in 1; do\n> echo $a\n> done\n1', 'for a in 1; do\necho $a\ndone', '1'],
  ['an open quote', '$ echo "a\n> b"\na', 'echo "a\nb"', 'a'],
  ['a here-document', "$ cat <<'END'\n$ x\n> END\n1", "cat <<'END'\n$ x\nEND", '1'],
  ['a here-string', '$ cat <<<word\nword', 'cat <<<word', 'word'],
  ['a quoted <<', '$ echo "a <<b"\na <<b', 'echo "a <<b"', 'a <<b'],
  ['a shift', '$ echo $((1 << n))\n1', 'echo $((1 << n))', '1'],
  ['a quotation in a here-document', '$ cat <<E\n> a\nE\n1', 'cat <<E\n> a\nE', '1'],
  ['a virtual environment', '(.venv) $ ls\na', 'ls', 'a'],
  ['a user and a host', 'me@box:~/app$ ls\na', 'ls', 'a'],
  ['a leading comment', '# Look:\n\n$ ls\na', 'ls', 'a'],
])('tells the command from its output with %s', (_, text, command, output) => {
  expect(readTranscript(`${text}\n`)).toMatchObject([{ command, output }]);
});

test('every line is part of one command or one output', () => {
  const line = fc.constantFrom('$ a', '$ "', '$ a \\', '$ cat <<E', 'E', '> b', '$', '', '$ if a; then', 'fi');
  const property = fc.property(fc.array(line), (lines) => {
    const exchanges = readTranscript(`${['$ a', ...lines].join('\n')}\n`);
    const counts = exchanges.map(({ command, outputLines: [start, end] }) => command.split('\n').length + end - start);
    expect(counts.reduce((sum, count) => sum + count)).toBe(lines.length + 1);
  });
  fc.assert(property, { seed: 7, numRuns: 500 });
});
