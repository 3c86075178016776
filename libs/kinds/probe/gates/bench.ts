import { existsSync, mkdirSync, readdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { VerigraphError, errorCodeOf, messageOf } from '../../../core/error.ts';
import type { CheckContext } from '../../../core/kind.ts';
import { findProgram } from '../../../runtime/process/find-program.ts';
import { runCommand, type CommandResult } from '../../../runtime/process/run-command.ts';
import { isolate, type View } from '../../../runtime/sandbox/bubblewrap.ts';
import { chooseSandbox } from '../../../runtime/sandbox/choice.ts';
import { viewOfCopy } from '../../../runtime/copies/run-in-copy.ts';
import type { Environment } from '../../../core/workspace.ts';
import { NotPlanted, applyEdits } from './apply-edits.ts';
import { DisposableCopy, withRoot } from './copy.ts';
import { gateEnvironment } from './environment.ts';
import { BASE_SCRIPT, cloneScript, recordScript } from './git-scripts.ts';
import { installListeners, overheard } from './overhear.ts';
import type { GitState, Planting, Stub } from './planting.ts';
import type { Gate } from './settings.ts';
import { installStub, type SeenFolder } from './stub.ts';
import type { GateRun } from './verdict.ts';

// Inside .git, where no gate looks for code.
const OWN_FOLDER = '.git/verigraph-probe';

interface ShellOptions {
  folder?: string;
  /** Set only inside the sandbox, so that no program of the repository's is found outside it. */
  variables?: Environment;
  timeoutSeconds?: number;
}

/** Runs one gate again and again in a copy of the repository, each time from the same start. */
export class Bench {
  /** Where planted code leaves its marks. */
  readonly marks: SeenFolder;
  /** Why `auto` runs without a sandbox. */
  readonly fallback: string | undefined;
  runs = 0;
  readonly #gate: Gate;
  readonly #owner: string;
  readonly #copy: DisposableCopy;
  readonly #root: string;
  /** The copy's path as the gate sees it. */
  readonly #seenRoot: string;
  readonly #sandbox?: { program: string; view: View };
  readonly #env: Environment;
  #base = '';

  constructor(gate: Gate, { workspace, scratch, owner }: CheckContext) {
    this.#gate = gate;
    this.#owner = owner;
    const root = (this.#root = realpathSync(workspace.root));
    const { program, fallback } = chooseSandbox(gate.sandbox, workspace.env, 'Install bubblewrap on Linux.');
    this.fallback = fallback;
    try {
      this.#copy = new DisposableCopy(root, join(scratch(), basename(root) || 'repository'), program);
    } catch (error) {
      throw new VerigraphError(`The repository could not be copied (${errorCodeOf(error) ?? messageOf(error)}).`, {
        advice: 'Check that every file is readable, and that TMPDIR has room for a copy.',
      });
    }
    const { folder, overlaid } = this.#copy;
    this.#seenRoot = program ? root : folder;
    if (program) this.#sandbox = { program, view: viewOfCopy(workspace, root, folder, overlaid) };
    this.marks = { real: join(folder, OWN_FOLDER), seen: join(this.#seenRoot, OWN_FOLDER) };

    const given = Object.entries(gateEnvironment(gate, workspace.env));
    this.#env = Object.fromEntries(given.map(([name, value = '']) => [name, withRoot(value, root, this.#seenRoot)]));
  }

  /** Gives the copy a repository of its own. */
  async prepare(): Promise<void> {
    const clone = cloneScript(existsSync(join(this.#root, '.git')) ? this.#root : undefined);
    // Outside the sandbox, which hides the original.
    const cloned = await runCommand({
      argv: ['/bin/sh', '-c', clone],
      cwd: this.#copy.folder,
      env: this.#env,
      owner: this.#owner,
    });
    const based = cloned.exitCode === 0 ? await this.#shell(BASE_SCRIPT) : cloned;
    if (based.exitCode !== 0)
      throw new VerigraphError(`git could not set up the copy.\n${this.#tidy(based.output).trim()}`);
    this.#base = based.output.trim().split('\n').at(-1) ?? '';
  }

  /** Throws `NotPlanted` when the planting cannot be made and proved. */
  async run({ edits, git, stub }: Planting, usualState: GitState): Promise<GateRun> {
    if (this.runs > 0) this.#copy.restore();
    rmSync(this.marks.real, { recursive: true, force: true });
    mkdirSync(this.marks.real, { recursive: true });
    const hasChanged = applyEdits(this.#copy.folder, edits);
    const state = edits.length > 0 ? (git ?? usualState) : 'untracked';
    writeFileSync(join(this.marks.real, 'paths'), edits.map(({ path }) => `${path}\0`).join(''));
    const recorded = await this.#shell(recordScript(this.#base, state, `${OWN_FOLDER}/paths`));
    if (recorded.exitCode !== 0) throw new NotPlanted(`git did not record it: ${this.#tidy(recorded.output).trim()}`);

    const { exitCode, timedOut, output } = await this.#runGate(stub);
    return {
      exitCode,
      timedOut,
      output: this.#tidy(output),
      overheard: overheard(this.marks),
      marks: existsSync(this.marks.real) ? readdirSync(this.marks.real) : [],
      rewroteFault: state !== 'deleted' && hasChanged(),
    };
  }

  #runGate(stub: Stub | undefined): Promise<CommandResult> {
    const { command, cwd, timeoutSeconds } = this.#gate;
    const tools = [cwd, '.'].map((start) => join(this.#seenRoot, start, 'node_modules/.bin'));
    const env = { ...this.#env, PATH: [...new Set(tools), this.#env.PATH].join(delimiter) };
    const variables = {
      PATH: env.PATH,
      ...(stub ? installStub(stub, this.marks, env) : installListeners(this.marks, env)),
    };
    this.runs += 1;
    return this.#shell(withRoot(command, this.#root, this.#seenRoot), { folder: cwd, variables, timeoutSeconds });
  }

  #shell(script: string, { folder = '.', variables = {}, timeoutSeconds }: ShellOptions = {}): Promise<CommandResult> {
    const cwd = join(this.#seenRoot, folder);
    const assignments = Object.entries({ ...variables, PWD: cwd }).map(([name, value]) => `${name}=${value}`);
    const shell = ['env', ...assignments, findProgram('bash', this.#env.PATH) ?? '/bin/sh', '-c', script] as const;
    const argv = this.#sandbox ? isolate(this.#sandbox.program, { ...this.#sandbox.view, cwd }, shell) : shell;
    const start = this.#sandbox ? this.#copy.folder : cwd;
    return runCommand({ argv, cwd: start, env: this.#env, owner: this.#owner, timeoutSeconds });
  }

  /** A stored result holds no path of this machine's repository or home. */
  #tidy(output: string): string {
    const { HOME = '/' } = this.#env;
    const relative = [this.#copy.folder, this.#root].reduce(
      (text, path) => withRoot(text, path, '.'),
      stripVTControlCharacters(output),
    );
    return HOME.length > 1 ? withRoot(relative, HOME, '~') : relative;
  }
}
