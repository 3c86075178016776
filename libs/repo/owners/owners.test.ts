import fc from 'fast-check';
import { expect, it } from 'vitest';
import { folder, repository } from '../../test-support/folder.ts';
import { FolderWorkspace } from '../files/folder-workspace.ts';
import { ownersOf } from './owners.ts';

const RULES = String.raw`
* @all
*.js @web dev@example.test # a comment
/build/logs/ @logs
guides/* @org/writers
cache/ @cache
/apps/ @apps
/apps/free
my\ notes/ @notes
pages/\[id\].ts @routes
*.[ch] @range
!README.md @negation
README.md nobody
`;

it.each([
  ['README.md', ['@all']],
  ['src/a.js', ['@web', 'dev@example.test']],
  ['src/a.JS', ['@all']],
  ['build/logs/x/a.js', ['@logs']],
  ['x/build/logs/a', ['@all']],
  ['guides/a.md', ['@org/writers']],
  ['guides/deep/a.md', ['@all']],
  ['x/cache/y/a', ['@cache']],
  ['apps/free/a', []],
  ['my notes/a', ['@notes']],
  ['pages/[id].ts', ['@routes']],
  ['a.c', ['@all']],
  ['../outside', []],
])('finds the owners of %s', (path, owners) => {
  const files = { '.github/CODEOWNERS': `\ufeff${RULES.replaceAll('\n', '\r\n')}`, CODEOWNERS: '* @unread' };
  expect(ownersOf(new FolderWorkspace(folder(files).root), path)).toEqual(owners);
});

it('reads the file at the top of the git repository for a project in a subfolder', () => {
  const made = repository({ CODEOWNERS: '/web/src/ @web', 'web/src/a.ts': '' });
  expect(ownersOf(new FolderWorkspace(made.path('web')), 'src/a.ts')).toEqual(['@web']);
});

it('lets the last line that matches decide, whatever comes before it', () => {
  const made = folder();
  const property = fc.property(fc.array(fc.string()), (lines) => {
    made.write({ CODEOWNERS: ['/src/ @last', ...lines, '/src/ @last', '/other/ @no'].join('\n') });
    expect(ownersOf(new FolderWorkspace(made.root), 'src/a.ts')).toEqual(['@last']);
  });
  fc.assert(property, { seed: 1 });
});
