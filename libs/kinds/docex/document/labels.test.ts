import fc from 'fast-check';
import { expect, test } from 'vitest';
import { markingOf } from './labels.ts';

const marking = (info, ...comments) => markingOf({ info, comments });

test.each([
  ['Bash Runnable', 'bash', ['runnable']],
  ['output', '', ['output']],
  ['js{1,3} runnable', 'js', ['runnable']],
  ['ts:line-numbers=2 runnable', 'ts', ['runnable']],
  ['js[output] runnable', 'js', ['runnable']],
  ['sh,runnable', 'sh', ['runnable']],
  ['{.runnable .py #id}', 'py', ['runnable']],
  ['sh title="the output of a runnable"', 'sh', []],
  ["sh title='an output' [an output] label=output", 'sh', []],
  ['title="a.txt"', '', []],
])('reads %j', (info, language, labels) => {
  expect(marking(info)).toMatchObject({ language, labels });
});

test('options come from the fence and from a docex comment, quoted or not', () => {
  expect(marking('sh timeout="5" hl_lines="1 2"', 'runnable exit=9', 'DOCEX: runnable owner=@a/b')).toMatchObject({
    labels: ['runnable'],
    options: [
      ['timeout', '5'],
      ['owner', '@a/b'],
    ],
  });
});

test('the text of a title never changes the marking', () => {
  const titles = fc
    .array(fc.constantFrom('output', ' ', '{', '}', '[', ']', "'", ',', 'exit=1', '='))
    .map((p) => p.join(''));
  const property = fc.property(titles, (title) => {
    expect(marking(`sh title="${title}" runnable`)).toEqual(marking('sh runnable'));
  });
  fc.assert(property, { seed: 7, numRuns: 500 });
});
