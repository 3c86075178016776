import { readFileSync } from 'node:fs';
import type { Check } from '../core/check.ts';
import { memoised } from '../core/collections.ts';
import { messageOf } from '../core/error.ts';
import { packageFile } from '../core/package-files.ts';
import type { Workspace } from '../core/workspace.ts';
import { defaultBase } from '../repo/git/default-base.ts';
import { mergeBase } from '../repo/git/merge-base.ts';
import { VERSION_FILES } from '../repo/packages/manifests.ts';
import { SANDBOX_VARIABLES, isUntrusted } from '../runtime/sandbox/mode.ts';

/** Version managers read these to choose which program a name on PATH stands for. */
const TOOLCHAIN_FILES = `.tool-versions .python-version .node-version .nvmrc .ruby-version mise.toml .mise.toml
  rust-toolchain rust-toolchain.toml`.split(/\s+/);

/** The lockfiles and their like, in any folder. They are inputs of every check that runs commands. */
export const VERSION_FILES_GLOB = `**/{${[...VERSION_FILES, 'requirements*.txt', ...TOOLCHAIN_FILES].join(',')}}`;

/** Checks declare the sandbox under the name of its usual program. What is hashed is which sandbox can start. */
const SANDBOX_TOOL = 'bwrap';

const programs = new WeakMap<Workspace, Map<string, Promise<string>>>();

export function versionFiles(workspace: Workspace): string[] {
  // Some libraries keep their lockfile out of git.
  const atRoot = VERSION_FILES.filter((name) => workspace.isFile(name));
  return [...new Set([...atRoot, ...workspace.match([VERSION_FILES_GLOB])])].sort();
}

/** Identifies the running build of verigraph. */
export function buildId(): string {
  return readFileSync(packageFile('dist', 'build-id.txt'), 'utf8');
}

/** What a check that runs commands takes from the machine, by label. Two spellings of one setting give one value. */
export async function machineInputs(workspace: Workspace, { inputs }: Check): Promise<Record<string, string>> {
  const { tools, env = [], sandbox = 'as configured' } = inputs;
  const mode = isUntrusted(workspace.env) ? 'untrusted' : workspace.env.VERIGRAPH_SANDBOX || sandbox;
  const needed = (tools ?? []).filter((name) => name !== SANDBOX_TOOL || mode !== 'off');
  const found = await Promise.all(needed.map((name) => programInput(workspace, name)));
  return {
    ...(tools && { platform: `${process.platform} ${process.arch}`, 'Node.js': process.version }),
    ...(env.some((name) => SANDBOX_VARIABLES.includes(name)) && { 'sandbox mode': mode }),
    ...(inputs.mergeBase && { 'merge base': mergeBaseOf(workspace) }),
    ...Object.fromEntries(found),
  };
}

function mergeBaseOf(workspace: Workspace): string {
  try {
    return mergeBase(workspace.root, defaultBase(workspace));
  } catch (error) {
    // The check meets the same error when it runs, and reports it.
    return messageOf(error);
  }
}

async function programInput(workspace: Workspace, name: string): Promise<[string, string]> {
  const known = memoised(programs, workspace, () => new Map<string, Promise<string>>());
  if (name === SANDBOX_TOOL) return ['sandbox', await memoised(known, name, () => sandboxName(workspace))];
  const identify = async (): Promise<string> => (await import('./program-digest.ts')).programDigest(workspace, name);
  return [`program ${name}`, await memoised(known, name, identify)];
}

async function sandboxName({ env }: Workspace): Promise<string> {
  const { detectSandbox } = await import('../runtime/sandbox/detect.ts');
  return detectSandbox(env).sandbox?.name ?? 'none';
}
