import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { VerigraphError } from '../../core/error.ts';
import { parseYaml } from './yaml.ts';

function refusal(text, firstLine = 1) {
  try {
    parseYaml(text, 'a.yaml', firstLine);
  } catch (error) {
    return { message: error.message, ...error.place };
  }
  return undefined;
}

test('gives the line of a key, of an item, and of the nearest parent of what is absent', () => {
  const parsed = parseYaml('# note\na: 1\nb:\n  - x\n  - c: |\n      text\n', 'a.yaml');
  expect(parsed.value).toEqual({ a: 1, b: ['x', { c: 'text\n' }] });
  expect([['a'], ['b'], ['b', 0], ['b', 1, 'c'], ['b', 7], ['z']].map(parsed.lineOf)).toEqual([2, 3, 4, 5, 3, 1]);
});

test('counts lines from where front matter starts', () => {
  expect(parseYaml('a: 1\nb: 2\n', 'a.md', 2).lineOf(['b'])).toBe(3);
  expect(refusal('a: 1\na: 2\n', 2).line).toBe(3);
});

test.each([
  ['a: 1\nb: 2\na: 3\n', 3, /"a" is repeated/],
  ['a:\n\tb: 1\n', 2, /Tabs/],
  ['a: 1\nb: "C:\\work"\n', 2, /escape/],
  ['a: 1\nb: "open', 2, /quote/],
  ['a: 1\n---\nb: 2\n', 2, /second document/],
  ['a: 1\nb: *nowhere\n', 2, /no anchor/],
  ['a: &a\n  - *a\n', 2, /its own anchor/],
  [`a: ${'['.repeat(5000)}${']'.repeat(5000)}`, 1, /nested more than 100/],
])('refuses bad input %#, naming the line and the cause', (text, line, cause) => {
  expect(refusal(text)).toMatchObject({ file: 'a.yaml', line, message: expect.stringMatching(cause) });
});

test('refuses aliases that multiply', () => {
  const levels = Array.from({ length: 9 }, (_, n) => `k${n + 1}: &k${n + 1} [${`*k${n}, `.repeat(9)}]`);
  expect(refusal(['k0: &k0 x', ...levels].join('\n')).message).toMatch(/alias/);
});

test('an empty file is null, and merge keys are followed', () => {
  expect(parseYaml('# nothing\n', 'a.yaml').value).toBeNull();
  expect(parseYaml('a: &a { x: 1 }\nb: { <<: *a, y: 2 }\n', 'a.yaml').value.b).toEqual({ x: 1, y: 2 });
});

test('reads back what the library writes', () => {
  const values = fc.dictionary(fc.stringMatching(/^[a-z]{1,5}$/), fc.array(fc.oneof(fc.string(), fc.integer())));
  fc.assert(
    fc.property(values, (value) => void expect(parseYaml(stringify(value), 'a.yaml').value).toEqual(value)),
    { seed: 5 },
  );
});

test('any text gives a value or an error of ours', () => {
  const pieces = fc.constantFrom(...'a:-[]{}"\'\\|>&*!#?,%\t\n\n  '.split(''), '---', '<<', ': ', '字');
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 40, size: 'max' }), (parts) => {
      try {
        expect(parseYaml(parts.join(''), 'a.yaml').lineOf(['a', 0])).toBeGreaterThan(0);
      } catch (error) {
        expect(error).toBeInstanceOf(VerigraphError);
      }
    }),
    { seed: 5, numRuns: 1000 },
  );
});
