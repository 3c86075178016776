import { expect, it } from 'vitest';
import { parseByteSize } from './byte-size.ts';

it.each([
  ['4096', 4096],
  ['12B', 12],
  ['4k', 4096],
  ['500MB', 500 * 1024 ** 2],
  [' 1.5 GiB', 1.5 * 1024 ** 3],
  ['2tb', 2 * 1024 ** 4],
])('reads "%s"', (text, bytes) => {
  expect(parseByteSize(text)).toBe(bytes);
});

it.each(['', '0', '0.5', '-1MB', 'GB', '1,5GB', '10 GBs', '1e3', '9'.repeat(40)])('refuses "%s"', (text) => {
  expect(parseByteSize(text)).toBeUndefined();
});
