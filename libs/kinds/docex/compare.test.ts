import fc from 'fast-check';
import { expect, test } from 'vitest';
import { matches } from './compare.ts';

test.each([
  ['exact', 'a\nb', '\na \t\r\n\n\nb', true],
  ['exact', 'ok\nab', '\u001B[1;32mok \u001B[0m\n\u001B[m\n\u001B[38;2;1;2;3ma\u001B(Bb', true],
  ['exact', 'link', '\u001B]8;;file:///a\u0007link\u001B]8;;\u001B\\', true],
  ['exact', 'a', ' a', false],
  ['exact', 'a', 'a\nb', false],
  ['exact', '', 'a', false],
  ['exact', 'a...', 'abc', false],
  ['contains', 'b\nc', 'a b\n\nc d', true],
  ['contains', 'b c', 'b\nc', false],
  ['wildcard', 'took ... ms', 'took 12 ms', true],
  ['wildcard', 'took ... ms', 'took 1\n2 ms', false],
  ['wildcard', 'a\n...\nz', 'a\nz', true],
  ['wildcard', 'a\n  ...\nz ...', 'a\nz 1\nb\nz 2', true],
  ['wildcard', 'a\n...', 'b\na', false],
  ['wildcard', 'ab...ba', 'aba', false],
  ['wildcard', 'a.*', 'ab', false],
])('%s: %j against %j is %s', (mode, expected, actual, answer) => {
  expect(matches(expected, actual, mode)).toBe(answer);
});

test('wildcards agree with a regular expression', () => {
  const lines = (...words) => fc.array(fc.constantFrom(...words), { maxLength: 5 });
  const property = fc.property(
    lines('a', 'ab', '...', 'a...', '...b', 'a...a...'),
    lines('a', 'b', 'ab', 'aab'),
    (wanted, got) => {
      const pattern = wanted
        .map((line) => (line === '...' ? '(?:.*\n)*' : `${line.replaceAll('...', '.*')}\n`))
        .join('');
      const answer = new RegExp(`^${pattern}$`).test(got.map((line) => `${line}\n`).join(''));
      expect(matches(wanted.join('\n'), got.join('\n'), 'wildcard')).toBe(answer);
    },
  );
  fc.assert(property, { seed: 7, numRuns: 3000 });
});
