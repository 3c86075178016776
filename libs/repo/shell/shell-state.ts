import { posix } from 'node:path';
import type { Ignored } from './status.ts';

/** What a shell remembers between commands. A subshell gets a copy. */
interface Shell {
  folder?: string;
  exported: Record<string, string>;
  stopsOnError: boolean;
  pipefail: boolean;
  hasExited: boolean;
  /** What becomes of this shell's own exit status. */
  ignored?: Ignored;
}

/** Where a node stands in the script. */
export interface Context {
  shell: Shell;
  /** What becomes of the node's status, leaving `set -e` aside. */
  ignored?: Ignored;
  /** `set -e` does not apply in a condition, or on the left of `&&` and `||`. */
  isTested: boolean;
  isConditional: boolean;
  /** How many `$(…)` enclose the node. */
  substitutions: number;
  wrappers: string[];
  /** For the script of an `sh -c`, the place of that command. */
  offset?: number;
}

/** Each command gets a copy of the exported variables, so their number is bounded. */
const MOST_VARIABLES = 200;

export function newShell(start: Pick<Shell, 'folder' | 'exported' | 'ignored'>, flags: readonly string[]): Shell {
  return withFlags({ ...start, stopsOnError: false, pipefail: false, hasExited: false }, flags);
}

/** The folder after a `cd`. Nothing when that depends on a variable or on the user's home. */
export function folderAfter(folder: string | undefined, target: string): string | undefined {
  if (/[$`*]|^[~-]/.test(target)) return undefined;
  if (posix.isAbsolute(target)) return target;
  return folder === undefined ? undefined : posix.join(folder, target, '.');
}

/** What becomes of a failure here, with `set -e` taken into account. */
export function fateOf({ shell, ignored, isTested }: Context): Ignored | undefined {
  return shell.stopsOnError && !isTested ? shell.ignored : ignored;
}

export function subshell(context: Context, ignored: Ignored | undefined): Context {
  return { ...context, ignored, shell: { ...context.shell, ignored } };
}

/** A loop has the status of its last round only. */
export function loopBody(context: Context): Context {
  return { ...context, ignored: 'sequence', isConditional: true };
}

/** Applies the commands that change the shell itself. */
export function applyBuiltin([name, ...args]: readonly string[], { shell, isConditional, isTested }: Context): void {
  if (name === 'set') Object.assign(shell, withFlags(shell, args));
  else if (name === 'cd' || name === 'pushd') shell.folder = folderAfter(shell.folder, args.at(-1) ?? '~');
  else if (name === 'popd') shell.folder = undefined;
  else if (name === 'exit' && !isConditional && !isTested) shell.hasExited = true;
  else if (name === 'export' && Object.keys(shell.exported).length < MOST_VARIABLES) {
    const assigned = args.flatMap((word): [string, string][] => {
      const [, variable, value = ''] = /^(\w+)=(.*)$/s.exec(word) ?? [];
      return variable ? [[variable, value.replace(/^(["'])(.*)\1$/s, '$2')]] : [];
    });
    shell.exported = { ...shell.exported, ...Object.fromEntries(assigned) };
  }
}

function withFlags(start: Shell, flags: readonly string[]): Shell {
  const shell = { ...start };
  for (const [index, flag] of flags.entries()) {
    if (flag === '--') break;
    const turnsOn = (/^[-+]/.test(flag) ? flag : flags[index - 1])?.startsWith('-') === true;
    if (flag === 'pipefail') shell.pipefail = turnsOn;
    else if (flag === 'errexit' || /^[-+][a-zA-Z]*e/.test(flag)) shell.stopsOnError = turnsOn;
  }
  return shell;
}
