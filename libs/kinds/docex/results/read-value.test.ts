import fc from 'fast-check';
import { inspect, isDeepStrictEqual } from 'node:util';
import { expect, test } from 'vitest';
import { readValue, wholeValue } from './read-value.ts';
import { isSameValue } from './same-value.ts';

const read = (text, notation = 'javascript') => wholeValue(text, notation);
const printed = (value) => inspect(value, { depth: null, maxArrayLength: null, breakLength: Infinity, compact: true });
// JSON has no -0, and Node prints a "__proto__" key in a way of its own.
const json = fc
  .jsonValue({ maxDepth: 3 })
  .map((value) => JSON.parse(JSON.stringify(value).replaceAll('__proto__', 'a')));

test('a value written as JSON is the one that Node prints, and no other', () => {
  const property = fc.property(json, json, (one, other) => {
    const stated = read(JSON.stringify(one, null, 2));
    expect(isSameValue(stated, read(printed(one)))).toBe(true);
    expect(isSameValue(stated, read(printed(other)))).toBe(isDeepStrictEqual(one, other));
  });
  fc.assert(property, { seed: 7, numRuns: 500 });
});

test('any text gives a value or nothing', () => {
  const parts = fc.constantFrom(
    '[',
    ']',
    '{',
    '}',
    '(',
    ')',
    ',',
    ':',
    '=>',
    '...',
    "'",
    '/',
    '<',
    'new Map',
    'A',
    '1',
    ' ',
    '\\',
  );
  const property = fc.property(fc.array(parts), fc.constantFrom('javascript', 'python'), (text, notation) => {
    expect(readValue(text.join(''), notation)?.end ?? 0).toBeLessThanOrEqual(text.join('').length);
  });
  fc.assert(property, { seed: 7, numRuns: 2000 });
});

test.each([
  ['{ a: 1 }', Object.assign(Object.create(null), { a: 1 })],
  ['[1, 2]', new Uint8Array([1, 2])],
  ["['a']", 'a'.match(/a/)],
  ['{ 1: [Function], b: [Object] }', { 1: () => 0, b: { c: 1 } }],
  ['{ a: 1, ... }', { a: 1, b: 2 }],
  ['[/a[/]/g, Symbol(a), NaN]', [/a[/]/g, Symbol('a'), NaN]],
  ['{ [Symbol(a)]: 1 }', { [Symbol('a')]: 1 }],
  ['[undefined, 0.6666666]', Object.assign([], { 1: 2 / 3 })],
  ['[1, <2 empty items>]', Object.assign([1], { length: 3 })],
])('%s is read as a page means it', (stated, value) => {
  expect(isSameValue(read(stated), read(printed(value)))).toBe(true);
});

test.each(['[user, admin]', 'add(1, 2)', '{ a: b }', '[1, 2', '['.repeat(10_000)])('%.20s is not a value', (text) => {
  expect(read(text)).toBeUndefined();
});
