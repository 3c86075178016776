import { execa } from 'execa';
import { resolve } from 'node:path';
import { detectSandbox } from '../../../libs/runtime/sandbox/detect.ts';
import { GIT_ENV } from '../../../libs/test-support/folder.ts';

export const PROJECT_ROOT = resolve(import.meta.dirname, '../../..');
export const BIN = resolve(PROJECT_ROOT, 'dist/verigraph.cjs');

/**
 * This process's environment, less what an outer Nx, npm, CI or verigraph run put there. On a machine with no sandbox
 * it allows unconfined runs. A test of the default or of a configured mode undoes that with `VERIGRAPH_SANDBOX: ''`.
 */
export function cleanEnv(extra = {}) {
  const outer =
    /^(NX_|VERIGRAPH_(?!OWNER)|GIT_|GITHUB_|VITEST|npm_(?!config_)|npm_config_(local_)?prefix|FORCE_COLOR$|NO_COLOR$|CI$|NODE_OPTIONS$|NODE_ENV$)/;
  const inherited = Object.entries(process.env).filter(([name]) => !outer.test(name));
  const unconfined = detectSandbox(process.env).unavailable && { VERIGRAPH_SANDBOX: 'off' };
  return { ...Object.fromEntries(inherited), ...GIT_ENV, ...unconfined, ...extra };
}

/** Runs the built command in a folder. Await it for `exitCode`, `stdout`, `stderr` and `all`. */
export function verigraph(cwd, args, { env = {}, ...options } = {}) {
  return execa(process.execPath, [BIN, ...args], {
    cwd: cwd.root ?? cwd,
    env: cleanEnv(env),
    extendEnv: false,
    reject: false,
    all: true,
    ...options,
  });
}

/** The same with `--json`; adds the parsed object as `json`. */
export async function verigraphJson(cwd, args, options = {}) {
  const result = await verigraph(cwd, [...args, '--json'], options);
  return { ...result, json: JSON.parse(result.stdout) };
}
