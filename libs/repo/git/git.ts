import { spawnSync } from 'node:child_process';

export interface GitAnswer {
  ok: boolean;
  stdout: Buffer;
  stderr: string;
}

/** Asks git a question. It never writes the index, and never starts a program that the repository configures. */
export function git(cwd: string, args: readonly string[], input?: string): GitAnswer {
  const { status, stdout, stderr, error } = spawnSync('git', ['-c', 'core.fsmonitor=false', ...args], {
    cwd,
    input,
    maxBuffer: Infinity,
    env: { ...process.env, GIT_OPTIONAL_LOCKS: '0', LC_ALL: 'C' },
  });
  if (error) return { ok: false, stdout: Buffer.alloc(0), stderr: error.message };
  return { ok: status === 0, stdout, stderr: stderr.toString().trim() };
}

export function splitOnNul(output: Buffer): string[] {
  return output.toString().split('\0').filter(Boolean);
}
