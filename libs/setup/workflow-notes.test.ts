import { expect, test } from 'vitest';
import { folder, repository } from '../test-support/folder.ts';
import { FolderWorkspace } from '../repo/files/folder-workspace.ts';
import { workflowNotes } from './workflow-notes.ts';

const TARBALL = '.verigraph/verigraph-0.1.0.tgz';
const dependingOn = (verigraph) => ({ 'package.json': { devDependencies: { verigraph } } });
const notesOf = (root) => workflowNotes(new FolderWorkspace(root));

test.for(['file:../verigraph-0.1.0.tgz', 'file:/opt/verigraph.tgz', 'link:../verigraph', '../verigraph-0.1.0.tgz'])(
  'CI cannot install %s',
  (dependency) => {
    expect(notesOf(repository(dependingOn(dependency)).root)).toEqual([
      expect.stringContaining('outside the repository'),
    ]);
  },
);

test.for(['^0.1.0', '~0.1.0', 'git+https://example.com/verigraph.git', 'file:.', `file:${TARBALL}`])(
  'CI can install %s',
  (dependency) => {
    expect(notesOf(repository({ ...dependingOn(dependency), [TARBALL]: '' }).root)).toEqual([]);
  },
);

test('a tarball above the project, in the same git repository, is in the checkout', () => {
  const repo = repository({
    [TARBALL]: '',
    'web/package.json': { devDependencies: { verigraph: `file:../${TARBALL}` } },
  });
  expect(notesOf(repo.path('web'))).toEqual([]);
});

test.for([dependingOn(`file:${TARBALL}`), {}])('an ignored tarball is named until it is added: %j', (files) => {
  const repo = repository({ ...files, '.gitignore': '*.tgz\n', [TARBALL]: '' });
  expect(notesOf(repo.root)).toEqual([expect.stringContaining(`git add --force ${TARBALL}`)]);
  repo.git('add', '--force', TARBALL);
  expect(notesOf(repo.root)).toEqual([]);
});

test('with no dependency, the workflow needs exactly one tarball', () => {
  expect(notesOf(folder().root)).toEqual([expect.stringContaining('no verigraph to install')]);
  const two = repository({ [TARBALL]: '', '.verigraph/verigraph-0.2.0.tgz': '' });
  expect(notesOf(two.root)).toEqual([expect.stringContaining('more than one tarball')]);
});

test('the workflow installs only JavaScript packages, so other languages are named', () => {
  const files = { [TARBALL]: '', 'pyproject.toml': '', 'api/go.mod': '', 'tests/fixtures/a/Cargo.toml': '' };
  expect(notesOf(repository(files).root)).toEqual([expect.stringContaining('what they need (go, python)')]);
});
