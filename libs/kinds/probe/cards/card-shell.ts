import { realpathSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, join } from 'node:path';
import type { Environment, Workspace } from '../../../core/workspace.ts';
import { FIXED_LOCALE } from '../../../runtime/process/fixed-locale.ts';
import { runCommand, type CommandResult } from '../../../runtime/process/run-command.ts';
import { chooseSandbox, type SandboxChoice } from '../../../runtime/sandbox/choice.ts';
import type { SandboxMode } from '../../../runtime/sandbox/mode.ts';
import { privateView, toolchainHomes } from '../../../runtime/sandbox/private-view.ts';
import type { View } from '../../../runtime/sandbox/sandbox.ts';

/** What all the commands of a card share. */
export interface CardRunContext extends SandboxChoice {
  workspace: Workspace;
  /** The repository, with symlinks resolved. */
  root: string;
  searchPath: string;
  signal?: AbortSignal;
}

/** Where one trial's commands run, and what they get. */
export interface TrialPlace {
  /** Read-only, except for `writable` inside it. */
  folder: string;
  writable: string;
  cwd: string;
  /** The files and folders that the commands may read, though the sandbox hides what is around them. */
  visible: readonly string[];
  /** The programs that the card needs. */
  programs: readonly string[];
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

/** Throws when the mode requires a sandbox and this machine has none. */
export function cardRunContext(workspace: Workspace, mode: SandboxMode, signal?: AbortSignal): CardRunContext {
  const { env } = workspace;
  const root = realpathSync(workspace.root);
  const folders = [join(root, 'node_modules', '.bin'), ...(env.PATH ?? '').split(delimiter), dirname(process.execPath)];
  const searchPath = folders.filter(isAbsolute).join(delimiter);
  return { workspace, root, searchPath, signal, ...chooseSandbox(mode, env, 'probe.cardSandbox') };
}

/** Runs a shell script with a private home, and with no way for git to find a repository around the scratch folder. */
export async function runShell(
  context: CardRunContext,
  place: TrialPlace,
  shellArguments: string[],
): Promise<CommandResult> {
  const { writable, cwd, owner, timeoutSeconds } = place;
  const env = {
    ...FIXED_VARIABLES,
    ...toolchainHomes(context.workspace.env),
    PATH: context.searchPath,
    HOME: join(writable, 'home'),
    TMPDIR: join(writable, 'tmp'),
    REPO: context.root,
    GIT_CEILING_DIRECTORIES: writable,
  };
  // The card's own variables are set inside the sandbox, so that they cannot affect the programs that start it.
  const assignments = Object.entries(place.variables).map(([name, value]) => `${name}=${value}`);
  const shell = ['/usr/bin/env', ...assignments, '/bin/sh', ...shellArguments] as const;
  const argv = context.sandbox?.confine(viewOf(context, place), shell) ?? shell;
  context.signal?.throwIfAborted();
  const result = await runCommand({ argv, cwd: context.sandbox ? place.folder : cwd, env, owner, timeoutSeconds });
  context.signal?.throwIfAborted();
  return result;
}

function viewOf({ workspace, root, searchPath }: CardRunContext, place: TrialPlace): View {
  const shared = privateView(workspace, {
    network: false,
    programFolders: searchPath.split(delimiter),
    programs: place.programs.filter((name) => !name.includes('/')),
    packages: [join(root, 'node_modules')],
  });
  const readOnly = [...new Set([...shared.readOnly, ...place.visible, place.folder])];
  return { ...shared, cwd: place.cwd, readOnly, writable: [{ source: place.writable }] };
}
