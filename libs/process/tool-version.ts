import { execFile } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { digest } from '../core/digest.ts';
import { MEGABYTE } from '../workspace/read.ts';
import type { Environment } from '../workspace/workspace.ts';
import { findProgram } from './find-program.ts';

// Only programs known to answer are asked: a user's own script might do its whole job instead.
const ANSWERS_VERSION = /^(?:bash|zsh|node|deno|bun|python[\d.]*|ruby|perl|php|git|make|cargo|rustc|java|dotnet|go)$/;
const PATIENCE_MS = 30_000;

/** A digest that changes when the program on PATH does, and is the same wherever that build is installed. */
export async function toolVersion(name: string, cwd: string, env: Environment): Promise<string> {
  const program = findProgram(name, env.PATH);
  if (!program) return 'absent';
  if (!ANSWERS_VERSION.test(name)) {
    const { size } = statSync(program);
    return size > 16 * MEGABYTE ? String(size) : digest(readFileSync(program));
  }
  return new Promise((resolve) => {
    // From the repository, where a version manager's shim finds the version to use.
    const options = { cwd, env: { ...env, LC_ALL: 'C' }, timeout: PATIENCE_MS };
    const child = execFile(program, [name === 'go' ? 'version' : '--version'], options, (error, stdout, stderr) =>
      resolve(digest(JSON.stringify([error?.code, stdout || stderr]))),
    );
    child.stdin?.end();
  });
}
