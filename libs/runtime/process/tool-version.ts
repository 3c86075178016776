import { execFile } from 'node:child_process';
import { readFileSync, realpathSync, statSync } from 'node:fs';
import { digest } from '../../core/digest.ts';
import { MEGABYTE } from '../../repo/files/read.ts';
import type { Environment } from '../../core/workspace.ts';
import { findProgram } from './find-program.ts';

// These may be shims or thin launchers. No other program is asked: a user's own script might do its whole job instead.
const ANSWERS_VERSION = /^(?:node|deno|bun|python[\d.]*|ruby|perl|php|cargo|rustc|java|dotnet|go)$/;
const PATIENCE_MS = 30_000;

/** Text that changes when the program on PATH does, and is the same wherever that build is installed. */
export async function toolVersion(name: string, cwd: string, env: Environment): Promise<string> {
  const program = findProgram(name, env.PATH);
  if (!program) return 'absent';
  if (realpathSync(program) === process.execPath) return process.version;
  if (!ANSWERS_VERSION.test(name)) {
    const { size } = statSync(program);
    return size > 16 * MEGABYTE ? String(size) : digest(readFileSync(program));
  }
  return new Promise((resolve) => {
    // From the repository, where a version manager's shim finds the version to use.
    const options = { cwd, env: { ...env, LC_ALL: 'C' }, timeout: PATIENCE_MS };
    const child = execFile(program, [name === 'go' ? 'version' : '--version'], options, (error, stdout, stderr) =>
      resolve(`${error?.code ?? ''}${(stdout || stderr).trim()}`),
    );
    child.stdin?.end();
  });
}
