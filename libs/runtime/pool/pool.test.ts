import { expect, onTestFinished, test } from 'vitest';
import { folder } from '../../test-support/folder.ts';
import { inOrder } from './in-order.ts';
import { workerPool } from './pool.ts';

const WORKER = `export default function work({ act, meeting }) {
  if (act === 'throw') throw new Error('thrown');
  if (act === 'exit') process.exit(7);
  while (act === 'spin');
  if (act === 'meet') for (Atomics.add(meeting, 0, 1); Atomics.load(meeting, 0) < 2; );
  return act;
}`;

async function poolOfTwo() {
  const pool = await workerPool({ workerFile: folder({ 'worker.mjs': WORKER }).path('worker.mjs'), size: 2 });
  onTestFinished(() => pool.close());
  return pool;
}

test('tasks run at the same time', async () => {
  const pool = await poolOfTwo();
  const task = { act: 'meet', meeting: new Int32Array(new SharedArrayBuffer(4)) };
  expect(await Promise.all([pool.run(task, 0), pool.run(task, 0)])).toEqual(['meet', 'meet']);
});

test.each([
  ['throw', 0, /thrown/],
  ['exit', 0, /thread that ran the check crashed/],
  ['spin', 1, /hung/],
])('a task that does "%s" fails alone', async (act, seconds, cause) => {
  const pool = await poolOfTwo();
  const [bad, good] = await Promise.allSettled([pool.run({ act }, seconds), pool.run({ act: 'fine' }, 0)]);
  expect(bad.reason.message).toMatch(cause);
  expect([good.value, await pool.run({ act: 'later' }, 0)]).toEqual(['fine', 'later']);
});

test('an item starts only after those that it names, and a cycle is an error', async () => {
  const events = [];
  await inOrder([{ id: 'child', after: ['parent', 'elsewhere'] }, { id: 'parent' }], 2, async ({ id }) => {
    events.push(`start ${id}`);
    await new Promise(setImmediate);
    events.push(`end ${id}`);
  });
  expect(events).toEqual(['start parent', 'end parent', 'start child', 'end child']);
  await expect(inOrder([{ id: 'a', after: ['a'] }], 1, async () => undefined)).rejects.toThrow('wait for each other');
});
