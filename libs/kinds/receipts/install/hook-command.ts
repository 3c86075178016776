import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { packageFile } from '../../../core/package-files.ts';
import { git } from '../../../repo/git/git.ts';
import { shellQuote } from '../../../repo/shell/quote.ts';
import type { HookHost } from '../turn.ts';
import { SETUPS } from './hosts.ts';

export const INSTALLED_SCRIPT = 'node_modules/verigraph/dist/verigraph.cjs';

/** True when the hook can name the project's own copy of the package, so that its settings work on any machine. */
export function isPortable(folder: string, host: HookHost): boolean {
  return existsSync(join(folder, INSTALLED_SCRIPT)) && (host !== 'codex' || existsSync(join(folder, '.git')));
}

/** The command that a host runs. It names the script, because npx alone takes several times as long as the hook. */
export function hookCommand(folder: string, host: HookHost, strict: boolean): string {
  const args = `receipts hook${host === 'cursor' ? ' --host cursor' : ''}${strict ? ' --strict' : ''}`;
  if (!isPortable(folder, host)) return `node ${shellQuote(packageFile('dist', 'verigraph.cjs'))} ${args}`;
  const script = `"${SETUPS[host].projectFolder}${INSTALLED_SCRIPT}"`;
  // On Windows, the host's shell may not be a POSIX one.
  if (process.platform === 'win32') return `node ${script} ${args}`;

  // A new worktree has the settings but no packages. It uses the main checkout's, and with none the hook does nothing.
  const subfolder = git(folder, ['rev-parse', '--show-prefix']).stdout.toString().trimEnd();
  const inMainCheckout = `"$(git rev-parse --git-common-dir 2>/dev/null)"/../${shellQuote(subfolder + INSTALLED_SCRIPT)}`;
  return [
    `verigraph=${script}`,
    `test -f "$verigraph" || verigraph=${inMainCheckout}`,
    `test ! -f "$verigraph" || node "$verigraph" ${args}`,
  ].join('; ');
}
