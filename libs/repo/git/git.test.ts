import { chmodSync, symlinkSync } from 'node:fs';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { folder, repository } from '../../test-support/folder.ts';
import { FolderWorkspace } from '../files/folder-workspace.ts';
import { CommitWorkspace } from './commit-workspace.ts';
import { defaultBranch } from './default-branch.ts';
import { git } from './git.ts';

const FILES = { 'top.md': 'top', 'web/a.md': 'one\r\ntwo\r\n', 'web/src/build/新 b.ts': 'b' };

afterEach(() => void vi.unstubAllEnvs());

describe('a commit', () => {
  test('reads as its checkout did, from a subfolder and through links', () => {
    const repo = repository(FILES);
    symlinkSync('src/build', repo.path('web/link'));
    symlinkSync('loop', repo.path('web/loop'));
    repo.commit();
    const answers = (workspace) => ({
      files: workspace.files,
      matched: [workspace.match(['**/*.ts']), workspace.matchOnDisk(['./src/', 'a.md', '!**/*.md'])],
      texts: [workspace.readText('a.md'), workspace.readText('link/新 b.ts')],
      kinds: ['a.md', 'src', 'link', 'loop', 'top.md', '.'].map((path) => [
        workspace.has(path),
        workspace.isFile(path),
        workspace.isFolder(path),
      ]),
    });
    const expected = answers(new FolderWorkspace(repo.path('web')));
    repo.remove('web/src').write({ 'web/a.md': 'edited', 'web/new.md': '' });
    const commit = new CommitWorkspace(repo.path('web'), 'HEAD');
    expect(answers(commit)).toEqual(expected);
    expect(() => commit.readText('new.md')).toThrow('does not exist');
  });
});

describe('the file list', () => {
  test('is the same in a worktree, in a submodule and under the variables of a git hook', () => {
    const repo = repository(FILES);
    const expected = new FolderWorkspace(repo.path('web')).files;
    const outer = repository();
    outer.git('-c', 'protocol.file.allow=always', 'submodule', 'add', repo.root, 'inner');
    const task = folder();
    repo.git('worktree', 'add', task.path('task'));
    vi.stubEnv('GIT_DIR', repo.path('.git/worktrees/task'));
    vi.stubEnv('GIT_INDEX_FILE', '.git/index');
    for (const root of [outer.path('inner/web'), task.path('task/web')]) {
      expect(new FolderWorkspace(root).files).toEqual(expected);
      expect(new CommitWorkspace(root, 'HEAD').files).toEqual(expected);
      expect(new FolderWorkspace(root).env).not.toHaveProperty('GIT_DIR');
    }
  });

  test.each([
    ['another owner', () => vi.stubEnv('GIT_TEST_ASSUME_DIFFERENT_OWNER', '1'), 'dubious ownership'],
    ['a damaged index', (repo) => repo.write({ '.git/index': 'x' }), 'index'],
    ['a lost HEAD', (repo) => repo.remove('.git/HEAD'), 'not a git repository'],
    ['a worktree whose repository is gone', (repo) => repo.remove('.git').write({ '.git': 'gitdir: gone' }), 'gone'],
    ['no git', () => vi.stubEnv('PATH', '/nonexistent'), 'ENOENT'],
  ])('is an error with %s', (_name, damage, cause) => {
    const repo = repository(FILES);
    vi.stubEnv('GIT_CONFIG_GLOBAL', '/dev/null');
    vi.stubEnv('GIT_CONFIG_NOSYSTEM', '1');
    damage(repo);
    expect(() => new FolderWorkspace(repo.path('web')).files).toThrow(cause);
  });
});

test('a sparse checkout is refused unless the whole project is there', () => {
  const repo = repository({ ...FILES, '.verigraph/baseline/rules.txt': '' });
  repo.git('sparse-checkout', 'set', '--cone', 'web');
  const top = new FolderWorkspace(repo.root);
  expect(() => top.files).toThrow('sparse checkout');
  expect(() => top.isFolder('.verigraph/baseline')).toThrow('sparse checkout');
  expect(() => top.matchOnDisk(['**/*.txt'])).toThrow('sparse checkout');
  expect(top.has('absent.md')).toBe(false);
  expect(new FolderWorkspace(repo.path('web')).files).toHaveLength(2);
});

test('a partial clone contacts its remote only when that is allowed', () => {
  const origin = repository({ 'a.md': 'old' }).write({ 'a.md': 'new' }).commit();
  origin.git('config', 'uploadpack.allowFilter', 'true');
  const clone = folder();
  clone.git('clone', '--filter=blob:none', `file://${origin.root}`, '.');
  clone.write({ '.git/serve': `#!/bin/sh\ntouch '${clone.path('contacted')}'\nexec git upload-pack "$@"\n` });
  chmodSync(clone.path('.git/serve'), 0o755);
  clone.git('config', 'remote.origin.uploadpack', clone.path('.git/serve'));

  expect(git(clone.root, ['show', 'HEAD~:a.md']).ok).toBe(false);
  expect(clone.has('contacted')).toBe(false);
  expect(new CommitWorkspace(clone.root, 'HEAD~', { mayFetch: true }).readText('a.md')).toBe('old');
  expect(clone.has('contacted')).toBe(true);
  expect(defaultBranch(clone.root)).toEqual({ name: 'main', ref: 'origin/main' });
});
