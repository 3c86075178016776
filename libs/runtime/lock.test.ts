import { mkdirSync, utimesSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { folder } from '../test-support/folder.ts';
import { withLocks } from './lock.ts';

test('holders of one lock take turns, in whichever order they name their locks', async () => {
  const { root } = folder();
  const events = [];
  const work = async () => {
    events.push('start');
    await nextTurn();
    events.push('end');
  };
  await Promise.all([withLocks(root, ['a', 'b'], work), withLocks(root, ['b', 'a'], work)]);
  expect(events).toEqual(['start', 'end', 'start', 'end']);
});

test('a lock is free again after its work failed, and after its holder was killed', async () => {
  const project = folder();
  await expect(withLocks(project.root, ['a'], () => Promise.reject(new Error('failed')))).rejects.toThrow('failed');
  mkdirSync(project.path('.verigraph/out/a.lock'));
  utimesSync(project.path('.verigraph/out/a.lock'), 0, 0);
  expect(await withLocks(project.root, ['a'], async () => 'done')).toBe('done');
});

test('waiting for a lock can be interrupted', async () => {
  const { root } = folder();
  const waiting = () => withLocks(root, ['a'], async () => 'done', AbortSignal.timeout(10));
  await expect(withLocks(root, ['a'], waiting)).rejects.toThrow(/aborted/);
});
