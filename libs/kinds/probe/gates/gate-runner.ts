import { existsSync, lstatSync, mkdirSync, readdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { VerigraphError } from '../../../core/error.ts';
import type { CheckContext } from '../../../core/kind.ts';
import { maskSecrets } from '../../../core/secrets.ts';
import type { Environment } from '../../../core/workspace.ts';
import { withMovedPaths } from '../../../runtime/copies/moved-paths.ts';
import { RepositoryCopy, type CopyCommand } from '../../../runtime/copies/repository-copy.ts';
import { findProgram } from '../../../runtime/process/find-program.ts';
import type { CommandResult } from '../../../runtime/process/run-command.ts';
import { chooseSandbox } from '../../../runtime/sandbox/choice.ts';
import type { Unavailable } from '../../../runtime/sandbox/sandbox.ts';
import { NotPlanted, applyEdits } from './apply-edits.ts';
import { gateEnvironment } from './environment.ts';
import { baseScript, recordScript } from './git-scripts.ts';
import { recordFormatters, formatterOutput } from './formatter-output.ts';
import type { GitState, Planting, Stub } from './planting.ts';
import type { Gate } from './settings.ts';
import { installStub, type SeenFolder } from './stub.ts';
import type { GateRun } from './verdict.ts';

/** Runs one gate again and again in a copy of the repository, each time from the same start. */
export class GateRunner {
  /** Where planted code writes a file to show that it ran. */
  readonly marks: SeenFolder;
  /** Why `auto` runs without a sandbox. */
  readonly fallback: Unavailable | undefined;
  runs = 0;
  readonly #gate: Gate;
  readonly #context: CheckContext;
  readonly #copy: RepositoryCopy;
  readonly #env: Environment;
  #base = '';

  constructor(gate: Gate, context: CheckContext) {
    const { root, env } = context.workspace;
    const { sandbox, fallback } = chooseSandbox(gate.sandbox, env, `probe.gates.${gate.name}.sandbox`);
    this.#gate = gate;
    this.#context = context;
    this.fallback = fallback;
    this.#copy = new RepositoryCopy({ root, env, parent: context.scratch(), sandbox });
    this.#env = gateEnvironment(gate, env, this.#copy.seen(this.#copy.folder));
    // No gate looks for code inside .git.
    const marks = join(this.#copy.top, '.git/verigraph-probe');
    this.marks = { real: marks, seen: this.#copy.seen(marks) };
  }

  /** Commits the working tree in the copy, so that a planted fault is the only change that a gate can see. */
  async prepare(): Promise<void> {
    const { exitCode, output } = await this.#shell(baseScript(this.#copy.seen(this.#copy.top)));
    if (exitCode !== 0) throw new VerigraphError(`git could not set up the copy.\n${this.#tidy(output).trim()}`);
    this.#base = output.trim().split('\n').at(-1) ?? '';
  }

  /** Throws `NotPlanted` when the planting cannot be made and proved. */
  async run({ edits, git, stub }: Planting, usualState: GitState): Promise<GateRun> {
    if (this.runs > 0) this.#restore();
    rmSync(this.marks.real, { recursive: true, force: true });
    mkdirSync(this.marks.real, { recursive: true });
    const changedFiles = applyEdits(this.#copy, edits);
    const state = edits.length > 0 ? (git ?? usualState) : 'untracked';
    writeFileSync(join(this.marks.real, 'paths'), edits.map(({ path }) => `${path}\0`).join(''));
    const recorded = await this.#shell(
      recordScript(this.#copy.seen(this.#copy.top), this.#base, state, join(this.marks.seen, 'paths')),
    );
    if (recorded.exitCode !== 0) throw new NotPlanted(`git did not record it: ${this.#tidy(recorded.output).trim()}`);

    const { exitCode, timedOut, output } = await this.#runGate(stub);
    return {
      exitCode,
      timedOut,
      output: this.#tidy(output),
      formatterOutput: formatterOutput(this.marks),
      marks: existsSync(this.marks.real) ? readdirSync(this.marks.real) : [],
      rewritten: state === 'deleted' ? [] : changedFiles(),
    };
  }

  /** Cargo's output stays, since building the dependencies anew would cost far more than the gate does. */
  #restore(): void {
    const isCargoOutput = (path: string): boolean => {
      const parent = /^(.*?\/|)target(?:\/|$)/.exec(path)?.[1];
      return parent !== undefined && existsSync(join(this.#copy.folder, parent, 'Cargo.toml'));
    };
    const now = new Date();
    // Cargo rebuilds only what is newer than its output, so a restored file must not keep its old time.
    for (const path of this.#copy.restore(isCargoOutput)) {
      const file = join(this.#copy.folder, path);
      if (path.endsWith('.rs') && lstatSync(file, { throwIfNoEntry: false })?.isFile()) utimesSync(file, now, now);
    }
  }

  #runGate(stub: Stub | undefined): Promise<CommandResult> {
    const { command, cwd, timeoutSeconds } = this.#gate;
    const tools = [cwd, '.'].map((start) => this.#copy.seen(join(this.#copy.folder, start, 'node_modules/.bin')));
    const env = { ...this.#env, PATH: [...new Set(tools), this.#env.PATH].join(delimiter) };
    const wrappers = stub ? installStub(stub, this.marks, env) : recordFormatters(this.marks, env);
    this.runs += 1;
    return this.#shell(command, { cwd, env: { ...env, ...wrappers }, timeoutSeconds });
  }

  #shell(script: string, options: Partial<CopyCommand> = {}): Promise<CommandResult> {
    const argv = [findProgram('bash', this.#env.PATH) ?? '/bin/sh', '-c', script] as const;
    return this.#copy.run({ argv, env: this.#env, owner: this.#context.owner, ...options });
  }

  /** A stored result holds no secret, and no path of this machine's repository or home. */
  #tidy(output: string): string {
    const { HOME = '/' } = this.#env;
    const text = maskSecrets(this.#copy.withRelativePaths(output), this.#context.workspace.env);
    return HOME.length > 1 ? withMovedPaths(text, HOME, '~') : text;
  }
}
