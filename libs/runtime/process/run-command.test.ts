import { describe, expect, test } from 'vitest';
import { folder } from '../../test-support/folder.ts';
import { processTable } from './process-table.ts';
import { runCommand } from './run-command.ts';

const run = (script, options = {}) =>
  runCommand({ argv: ['sh', '-c', script], cwd: folder().root, env: process.env, owner: 'test', ...options });
const isAlive = (pid) => processTable('NONE').some((entry) => entry.pid === Number(pid));

describe('runCommand', () => {
  test('merges the streams in order, through a real pipe, and gives the exit code', async () => {
    const result = await run('echo a; echo b >/dev/stderr; cat; echo c; exit 3');
    expect(result).toMatchObject({ exitCode: 3, output: 'a\nb\nc\n', timedOut: false, truncated: false });
  });

  test('a missing program is 127, and a missing folder is a start error', async () => {
    expect(await run('', { argv: ['no-such-program'] })).toMatchObject({ exitCode: 127 });
    expect((await run('true', { cwd: '/no/such/folder' })).startError).toContain('/no/such/folder');
  });

  test('a timeout ends a process that ignores SIGTERM', async () => {
    const result = await run('trap "" TERM; echo $$; sleep 600', { timeoutSeconds: 2 });
    expect(result.timedOut).toBe(true);
    expect(result.exitCode).toBeUndefined();
    expect(isAlive(result.output)).toBe(false);
  });

  test('neither a background job nor a daemon in its own session survives', async () => {
    const daemon = `const c = require('child_process').spawn('sleep', ['600'], { detached: true, stdio: 'ignore' }); c.unref(); console.log(String(c.pid))`;
    const result = await run(`sleep 600 & echo $!; node -e "${daemon}"`);
    const pids = result.output.trim().split('\n');
    expect(pids.map(isAlive)).toEqual([false, false]);
  });

  test('keeps the end of a long output, and says so', async () => {
    const result = await run('seq 1 300000', { keepBytes: 1000 });
    expect(result.truncated).toBe(true);
    expect(result.output.endsWith('\n300000\n')).toBe(true);
    expect(result.output.length).toBeLessThan(200_000);
  });
});
