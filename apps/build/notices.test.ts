import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';

const read = (path) => readFileSync(join(import.meta.dirname, '../..', path), 'utf8');

test('every bundled library has the text of its licence, and none is also a dependency', () => {
  const notices = [
    ...read('dist/THIRD-PARTY-LICENSES.txt').matchAll(/^== (\S+) .* ==\n([^]*?)(?=^== \S+ .* ==$|$(?![^]))/gm),
  ];
  const bundled = notices.map(([, name]) => name);
  expect(bundled).toEqual(expect.arrayContaining(['commander', 'zod', '@ast-grep/lang-go']));
  expect(notices.filter(([, , text]) => text.trim().length < 200).map(([, name]) => name)).toEqual([]);
  expect(Object.keys(JSON.parse(read('package.json')).dependencies).filter((it) => bundled.includes(it))).toEqual([]);
});
