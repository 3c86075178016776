import { existsSync, realpathSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { delimiter, dirname, isAbsolute, join, sep } from 'node:path';
import { FIXED_LOCALE } from '../../../runtime/process/fixed-locale.ts';
import { runCommand, type CommandResult } from '../../../runtime/process/run-command.ts';
import { isolate } from '../../../runtime/sandbox/bubblewrap.ts';
import { chooseSandbox } from '../../../runtime/sandbox/choice.ts';
import { isUntrusted, type SandboxMode } from '../../../runtime/sandbox/mode.ts';
import { isWithin } from '../../../repo/files/paths.ts';
import type { Environment, Workspace } from '../../../core/workspace.ts';

/** What all the experiments of a run share. */
export interface Bench {
  /** The repository, with symlinks resolved. */
  root: string;
  searchPath: string;
  /** Absent when commands run unconfined. */
  sandbox?: { program: string; hidden: string[] };
  /** Why there is no sandbox, though the mode would have used one. */
  fallback?: string;
  signal?: AbortSignal;
}

/** One command's place on the bench. */
export interface Station {
  /** Read-only, except for `writable` inside it. */
  folder: string;
  writable: string;
  cwd: string;
  /** What the command may read in the hidden folders. */
  visible: readonly string[];
  variables: Environment;
  owner: string;
  timeoutSeconds: number;
}

// The same for everyone, so that a card's result does not depend on who runs it.
const FIXED_VARIABLES = {
  ...FIXED_LOCALE,
  NO_COLOR: '1',
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'probe',
  GIT_AUTHOR_EMAIL: 'probe@example.com',
  GIT_COMMITTER_NAME: 'probe',
  GIT_COMMITTER_EMAIL: 'probe@example.com',
};

export function openBench({ root: givenRoot, env }: Workspace, configured: SandboxMode, signal?: AbortSignal): Bench {
  const root = realpathSync(givenRoot);
  const folders = [join(root, 'node_modules', '.bin'), ...(env.PATH ?? '').split(delimiter), dirname(process.execPath)];
  const bench = { root, searchPath: folders.filter(isAbsolute).join(delimiter), signal };
  const advice = 'Install bubblewrap, or run cards that you trust with --sandbox auto.';
  const { program, fallback } = chooseSandbox(configured, env, advice);
  if (program === undefined) return { ...bench, fallback };
  const personal = isUntrusted(env) ? [env.HOME ?? homedir(), '/run'].filter(existsSync) : [];
  const hidden = [...new Set([root, '/tmp', tmpdir(), ...personal].map((path) => realpathSync(path)))].filter(
    (folder) => folder !== sep,
  );
  return { ...bench, sandbox: { program, hidden } };
}

/** Runs a shell script with a private home, and no way up to a repository around the scratch folder. */
export async function runAt(bench: Bench, station: Station, shellArguments: string[]): Promise<CommandResult> {
  const { folder, writable, cwd, owner, timeoutSeconds } = station;
  const env = {
    ...FIXED_VARIABLES,
    ...station.variables,
    PATH: bench.searchPath,
    HOME: join(writable, 'home'),
    TMPDIR: join(writable, 'tmp'),
    REPO: bench.root,
    GIT_CEILING_DIRECTORIES: writable,
  };
  const argv = ['/bin/sh', ...shellArguments] as const;
  bench.signal?.throwIfAborted();
  const result = await runCommand({
    ...(bench.sandbox ? { argv: confined(bench, bench.sandbox, station, argv), cwd: folder } : { argv, cwd }),
    env,
    owner,
    timeoutSeconds,
  });
  bench.signal?.throwIfAborted();
  return result;
}

function confined(
  { searchPath }: Bench,
  { program, hidden }: NonNullable<Bench['sandbox']>,
  { folder, writable, cwd, visible }: Station,
  argv: readonly string[],
): [string, ...string[]] {
  // A program needs the libraries beside its `bin` folder.
  const installed = searchPath.split(delimiter).map((bin) => (hidden.includes(dirname(bin)) ? bin : dirname(bin)));
  const isHidden = (path: string): boolean => hidden.some((outer) => isWithin(outer, path));
  const readOnly = [...new Set([...installed, ...visible, folder])].filter(isHidden);
  return isolate(program, { cwd, network: false, hidden, readOnly, writable: [{ source: writable }] }, argv);
}
