import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { briefCauseOf } from '../../core/error.ts';
import { runCommand, type Command, type CommandResult } from '../process/run-command.ts';
import { cleanUp } from '../scratch/clean-up.ts';
import { matcher } from '../../repo/files/matcher.ts';
import { OUT_FOLDER, leavesRoot } from '../../repo/files/paths.ts';
import { withContents } from '../../repo/files/patterns.ts';
import { writeAtomic } from '../../repo/files/write.ts';
import { canOverlay, isolate, type Bubblewrap, type View } from '../sandbox/bubblewrap.ts';
import { copyProject } from './copy.ts';
import { isUntrusted, type SandboxMode } from '../sandbox/mode.ts';
import { changesBetween, snapshot, type Change } from './write-audit.ts';

export interface Policy {
  mode: SandboxMode;
  bubblewrap: Bubblewrap;
  /** The folder in which the copy is made. */
  parent(): string;
  /** Paths, folders or patterns that are written back to the project. */
  allowed: readonly string[];
  /** Patterns that the command may write, though they are not written back. */
  disposable?: readonly string[];
  /** False keeps the copy, without write protection or the audit. */
  protect: boolean;
  /** Wraps the run, in whichever folder it happens. */
  around?(folder: string, run: () => Promise<CommandResult>): Promise<CommandResult>;
}

/** What really happened. */
export interface SandboxOutcome {
  status: 'pass' | 'warn' | 'fail' | 'skipped';
  /** `copy` finds writes to the copy, and cannot stop a write to the project's own path. */
  method: 'bubblewrap' | 'copy' | 'none';
  problems: { message: string; advice: string }[];
  /** Absent when the command was refused. */
  result?: CommandResult;
}

const RUNNER_CACHES = ['**/__pycache__/**', '**/.pytest_cache/**', '.git/index', '.nx/**', `${OUT_FOLDER}/**`];
const MOST_NAMED_PATHS = 10;

/** Runs a command in a copy of the project at `command.cwd`, and writes back only what the policy allows. */
export async function runInCopy(command: Command, policy: Policy): Promise<SandboxOutcome> {
  const { mode, bubblewrap, protect, around = (_folder, run) => run() } = policy;
  const root = realpathSync(command.cwd);
  const inProject = (): Promise<CommandResult> => around(root, () => runCommand(command));
  if (mode === 'off') return { status: 'skipped', method: 'none', problems: [], result: await inProject() };

  const problems: SandboxOutcome['problems'] = [];
  const refused: SandboxOutcome = { status: 'fail', method: 'none', problems };
  const note = (cause: string, fallback: string, advice: string): void => {
    problems.push({ message: `${cause}, so ${mode === 'always' ? 'the command was not run' : fallback}.`, advice });
  };
  const withoutCopy = async (cause: string, advice: string): Promise<SandboxOutcome> => {
    note(cause, 'the command ran in the project itself', advice);
    return mode === 'always' ? refused : { status: 'warn', method: 'none', problems, result: await inProject() };
  };

  const outside = policy.allowed.filter(leavesRoot);
  if (outside.length > 0) return withoutCopy(`${named(outside)} is outside the project`, 'Use a path inside it.');
  const program = protect && bubblewrap.unavailable === undefined ? bubblewrap.program : undefined;
  const lacksProtection = (): void =>
    note(
      `The project cannot be write-protected: ${bubblewrap.unavailable}`,
      'the command ran in a copy with a write audit',
      'Install bubblewrap on Linux for isolation.',
    );
  if (protect && !program && mode === 'always') {
    lacksProtection();
    return refused;
  }

  let holder: string | undefined;
  try {
    const overlaid: string[] = [];
    let copy: string;
    let outwardLinks: string[];
    try {
      mkdirSync(policy.parent(), { recursive: true });
      holder = mkdtempSync(join(realpathSync(policy.parent()), 'verigraph-copy-'));
      copy = join(holder, basename(root) || 'project');
      ({ outwardLinks } = copyProject(root, copy, { leaveEmpty: overlayDependencies(root, program, overlaid) }));
    } catch (error) {
      const cause = `The project could not be copied (${briefCauseOf(error)})`;
      return await withoutCopy(cause, 'Check that every file is readable, and that the sandbox root is writable.');
    }
    if (outwardLinks.length > 0) {
      return await withoutCopy(`A link leads out of the project (${named(outwardLinks)})`, 'Replace it with a copy.');
    }
    if (protect && !program) lacksProtection();

    const before = snapshot(copy);
    const inCopy = program
      ? { argv: isolate(program, viewOfCopy(command, root, copy, overlaid), command.argv) }
      : { cwd: copy, env: { ...command.env, PWD: copy } };
    const result = await around(copy, () => runCommand({ ...command, ...inCopy }));
    const { kept, stray } = audit(changesBetween(before, snapshot(copy)), policy);
    const isViolated = protect && stray.length > 0;
    const fails = isViolated && mode === 'always';
    if (isViolated) {
      const fate = fails ? 'Nothing was written back' : 'Those writes were dropped';
      problems.push({
        message: `The command wrote outside the allow-list: ${named(stray)}. ${fate}.`,
        advice: 'Only the results and the report may change, and they must be regular files.',
      });
    }
    if (!fails) writeBack(kept, copy, root);
    const status = fails ? 'fail' : problems.length > 0 ? 'warn' : 'pass';
    return { status, method: program ? 'bubblewrap' : 'copy', problems, result };
  } finally {
    if (holder) await cleanUp({ folder: holder, owner: `${command.owner}/copy` });
  }
}

/** An overlay shows `node_modules` at once, where a copy takes seconds. Adds the folders it takes to `overlaid`. */
export function overlayDependencies(
  root: string,
  program: string | undefined,
  overlaid: string[],
): (folder: string) => boolean {
  let isPossible: boolean | undefined;
  return (folder: string): boolean => {
    if (!program || basename(folder) !== 'node_modules') return false;
    isPossible ??= canOverlay(program, join(root, folder));
    if (isPossible) overlaid.push(join(root, folder));
    return isPossible;
  };
}

/** The copy takes the project's place, so absolute paths keep working and none of them reaches the original. */
export function viewOfCopy({ env }: Pick<Command, 'env'>, root: string, copy: string, overlaid: string[]): View {
  const view = { cwd: root, writable: [{ source: copy, at: root }], overlaid };
  if (!isUntrusted(env)) return { ...view, network: true, openDisk: true };
  return { ...view, network: false, hidden: ['/tmp', '/run', env.TMPDIR ?? ''].filter((folder) => existsSync(folder)) };
}

function audit(changes: Change[], { allowed, disposable = [] }: Policy): { kept: Change[]; stray: string[] } {
  const matches = matcher(withContents(allowed));
  const isKept = ({ path, now }: Change): boolean => now !== 'other' && (allowed.includes(path) || matches(path));
  const isDisposable = matcher([...RUNNER_CACHES, ...withContents(disposable)]);
  return {
    kept: changes.filter(isKept),
    stray: changes.filter((change) => !isKept(change) && !isDisposable(change.path)).map(({ path }) => path),
  };
}

function writeBack(changes: Change[], copy: string, root: string): void {
  for (const { path, now } of changes) {
    if (now === 'absent') rmSync(join(root, path), { force: true });
    else writeAtomic(join(root, path), readFileSync(join(copy, path)), { disposable: true });
  }
}

function named(paths: readonly string[]): string {
  const rest = paths.length - MOST_NAMED_PATHS;
  return paths.slice(0, MOST_NAMED_PATHS).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}
