// The agent hook loads this file, so it uses child_process: execa takes longer to load than the whole hook may.
import { spawnSync } from 'node:child_process';
import { VerigraphError } from '../../core/error.ts';
import { withoutHookVariables } from './variables.ts';

export interface GitAnswer {
  ok: boolean;
  stdout: Buffer;
  stderr: string;
}

export interface GitOptions {
  input?: string;
  /** Lets a partial clone download the objects that it lacks. Without this, git cannot reach any remote. */
  mayFetch?: boolean;
}

// Older versions of git ignore the first variable. The second leaves them no protocol to fetch with.
const OFFLINE = { GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: 'none' };

/** Asks git a question to which "no" is an answer. It never writes the index. */
export function git(cwd: string, args: readonly string[], { input, mayFetch }: GitOptions = {}): GitAnswer {
  const { status, stdout, stderr, error } = spawnSync('git', ['-c', 'core.fsmonitor=false', ...args], {
    cwd,
    input,
    maxBuffer: Infinity,
    env: { ...withoutHookVariables(process.env), ...(mayFetch ? {} : OFFLINE), GIT_OPTIONAL_LOCKS: '0', LC_ALL: 'C' },
  });
  if (error) return { ok: false, stdout: Buffer.alloc(0), stderr: String(stderr ?? '').trim() || error.message };
  return { ok: status === 0, stdout, stderr: stderr.toString().trim() };
}

/** What git prints. Throws when git fails. */
export function gitOutput(cwd: string, args: readonly string[], options?: GitOptions): Buffer {
  const answer = git(cwd, args, options);
  if (answer.ok) return answer.stdout;
  throw gitRefusal(answer);
}

export function gitRefusal({ stderr }: GitAnswer): VerigraphError {
  const [cause = ''] = stderr.replace(/^(?:fatal|error): /, '').split('\n');
  return new VerigraphError(`git cannot read this repository: ${cause}`, { advice: adviceFor(stderr) });
}

export function splitOnNul(output: Buffer): string[] {
  return output.toString().split('\0').filter(Boolean);
}

function adviceFor(stderr: string): string {
  if (stderr.includes('spawnSync git ENOENT')) return 'Install git, and put it on the PATH.';
  const [command] = /git config --global --add safe\.directory .*/.exec(stderr) ?? [];
  return command
    ? `Another user owns the checkout. If you trust it, run \`${command}\`.`
    : 'Run `git status` here, and repair what it reports.';
}
