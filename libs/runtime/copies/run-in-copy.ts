import { readFileSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { VerigraphError } from '../../core/error.ts';
import { matcher } from '../../repo/files/matcher.ts';
import { OUT_FOLDER, leavesRoot } from '../../repo/files/paths.ts';
import { withContents } from '../../repo/files/patterns.ts';
import { writeAtomic } from '../../repo/files/write.ts';
import { runCommand, type Command, type CommandResult } from '../process/run-command.ts';
import type { Detection } from '../sandbox/detect.ts';
import type { SandboxMode } from '../sandbox/mode.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import { RepositoryCopy } from './repository-copy.ts';
import type { Change } from './snapshot.ts';

export interface Policy {
  mode: SandboxMode;
  /** From `detectSandbox`. */
  detection: Detection;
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
  method: Sandbox['name'] | 'copy' | 'none';
  problems: { message: string; advice: string }[];
  /** Absent when the command was refused. */
  result?: CommandResult;
}

const RUNNER_CACHES = ['__pycache__/**', '.pytest_cache/**', '.git/index', '.nx/**', `${OUT_FOLDER}/**`];
const MOST_NAMED_PATHS = 10;

/** Runs one command in a copy of the project at `command.cwd`, and writes back only what the policy allows. */
export async function runInCopy(command: Command, policy: Policy): Promise<SandboxOutcome> {
  const { mode, protect, around = (_folder, run) => run() } = policy;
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
  const { sandbox, unavailable } = protect ? policy.detection : {};
  const noteNoProtection = ({ cause, remedy }: NonNullable<typeof unavailable>): void =>
    note(`The project cannot be write-protected: ${cause}`, 'the command ran in a copy with a write audit', remedy);
  if (unavailable && mode === 'always') {
    noteNoProtection(unavailable);
    return refused;
  }

  let copy: RepositoryCopy;
  try {
    copy = new RepositoryCopy({ root, env: command.env, parent: policy.parent(), sandbox });
  } catch (error) {
    if (!(error instanceof VerigraphError)) throw error;
    return withoutCopy(error.message.replace(/\.$/, ''), error.place.advice ?? '');
  }
  try {
    if (copy.outwardLinks.length > 0) {
      const cause = `A link leads out of the project (${named(copy.outwardLinks)})`;
      return await withoutCopy(cause, 'Replace it with a copy.');
    }
    if (unavailable) noteNoProtection(unavailable);

    const result = await around(copy.folder, () => copy.run({ ...command, cwd: '.' }));
    const { kept, stray } = audit(copy.changes(), policy);
    const isViolated = protect && stray.length > 0;
    const fails = isViolated && mode === 'always';
    if (isViolated) {
      const fate = fails ? 'Nothing was written back' : 'Those writes were dropped';
      problems.push({
        message: `The command wrote outside the allow-list: ${named(stray)}. ${fate}.`,
        advice: 'Only the results and the report may change, and they must be regular files.',
      });
    }
    if (!fails) writeBack(kept, copy.folder, root);
    const status = fails ? 'fail' : problems.length > 0 ? 'warn' : 'pass';
    return { status, method: sandbox?.name ?? 'copy', problems, result };
  } finally {
    copy.dispose();
  }
}

function audit(changes: Change[], { allowed, disposable = [] }: Policy): { kept: Change[]; stray: string[] } {
  const matches = matcher(withContents(allowed));
  const isKept = ({ path, now }: Change): boolean =>
    (now === 'file' || now === 'absent') && !leavesRoot(path) && (allowed.includes(path) || matches(path));
  const isDeclared = matcher(withContents(disposable));
  const isCache = matcher(RUNNER_CACHES.map((pattern) => `**/${pattern}`));
  const isDisposable = (path: string): boolean => isDeclared(path) || isCache(path.replace(/^(?:\.\.\/)+/, ''));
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
