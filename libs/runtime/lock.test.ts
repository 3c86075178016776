import { mkdirSync, utimesSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { FolderWorkspace } from '../repo/files/folder-workspace.ts';
import { folder } from '../test-support/folder.ts';
import { withLocks } from './lock.ts';

test('holders of one lock take turns, in whichever order they name their locks', async () => {
  const workspace = new FolderWorkspace(folder().root);
  const events = [];
  const work = async () => {
    events.push('start');
    await nextTurn();
    events.push('end');
  };
  await Promise.all([withLocks(workspace, ['a', 'b'], work), withLocks(workspace, ['b', 'a'], work)]);
  expect(events).toEqual(['start', 'end', 'start', 'end']);
});

test('a lock is free again after its work failed, and after its holder was killed', async () => {
  const project = folder();
  const workspace = new FolderWorkspace(project.root);
  await expect(withLocks(workspace, ['a'], () => Promise.reject(new Error('failed')))).rejects.toThrow('failed');
  mkdirSync(project.path('.verigraph/out/a.lock'));
  utimesSync(project.path('.verigraph/out/a.lock'), 0, 0);
  expect(await withLocks(workspace, ['a'], async () => 'done')).toBe('done');
});

test('waiting for a lock can be interrupted', async () => {
  const workspace = new FolderWorkspace(folder().root);
  const waiting = () => withLocks(workspace, ['a'], async () => 'done', AbortSignal.timeout(10));
  await expect(withLocks(workspace, ['a'], waiting)).rejects.toThrow(/aborted/);
});
