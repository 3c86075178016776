import fc from 'fast-check';
import { expect, it } from 'vitest';
import { folder } from '../../test-support/folder.ts';
import { FolderWorkspace } from './folder-workspace.ts';
import { pathMatcher } from './patterns.ts';

const FILES = ['a.md', 'app/(admin)/[id]/page.ts', 'data/open.txt', 'data/private/key.txt', 'database/x.txt'];

it.each([
  [[], []],
  [['./'], FILES],
  [['data'], ['data/open.txt', 'data/private/key.txt']],
  [['data/', '!./data/private/'], ['data/open.txt']],
  [['./*.md'], ['a.md']],
  [['*/private/'], ['data/private/key.txt']],
  [['app/(admin)/[id]'], ['app/(admin)/[id]/page.ts']],
  [['!data*', '!app/(admin)/'], ['a.md']],
])('reads the setting %j', (patterns, expected) => {
  expect(FILES.filter(pathMatcher(patterns))).toEqual(expected);
});

it('finds the same files however a folder is spelt, in a list and on disk', () => {
  const workspace = new FolderWorkspace(folder(Object.fromEntries(FILES.map((file) => [file, '']))).root);
  const name = fc.constantFrom('.', 'data', 'data/private', 'app/(admin)', 'database');
  const spelling = fc.tuple(fc.constantFrom('', './'), fc.constantFrom('', '/'));
  const property = fc.property(name, name, spelling, spelling, (wanted, unwanted, one, other) => {
    const patterns = [one.join(wanted), `!${other.join(unwanted)}`];
    const isIn = (parent, file) => parent === '.' || file.startsWith(`${parent}/`);
    const expected = FILES.filter((file) => isIn(wanted, file) && !isIn(unwanted, file));
    expect(FILES.filter(pathMatcher(patterns))).toEqual(expected);
    expect(workspace.matchOnDisk(patterns)).toEqual(expected);
  });
  fc.assert(property, { seed: 1 });
});
