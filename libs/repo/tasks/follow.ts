import { posix } from 'node:path';
import { stringsAt, valueAt } from '../../core/mapping.ts';
import type { Workspace } from '../../core/workspace.ts';
import { matcher } from '../files/matcher.ts';
import { leavesRoot } from '../files/paths.ts';
import { splitNegations } from '../files/patterns.ts';
import { readIfValid, readJsonIfValid } from '../packages/read-manifest.ts';
import { projectOf, projectsOf } from '../projects/projects.ts';
import { shellQuote } from '../shell/quote.ts';
import { readShell, type ShellCommand } from '../shell/read-shell.ts';
import { folderAfter } from '../shell/shell-state.ts';
import type { Ignored } from '../shell/status.ts';
import { shellArguments, unwrap } from '../shell/wrappers.ts';
import { taskCallOf, type TaskCall } from './task-call.ts';
import type { Step, Task } from './task.ts';
import { tasksIn } from './tasks.ts';
import { toolOf, type Tool } from './tools.ts';

/** A command that is finally run. Its `ignored` and `isConditional` take every task on the way into account. */
export interface FinalCommand extends Omit<ShellCommand, 'ignored'> {
  /** `runner`: a task runner or CI was told to go on, as by a leading `-` or `continue-on-error`. */
  ignored?: Ignored | 'runner';
  /** The tasks through which it is reached, outermost first. */
  via: Task[];
  /** The file and line of the step or script file that holds it. Absent for the text that was asked about. */
  place?: { file: string; line: number };
  tool?: Tool;
  /** Set when it calls tasks that could not be found or read, so that it may run anything. */
  unresolved?: TaskCall;
}

export interface FollowOptions {
  folder?: string;
  /** False leaves calls that reach into other projects, such as `nx run-many` or `pnpm -r`, unresolved. */
  entersProjects?: boolean;
}

type Caller = Pick<FinalCommand, 'via' | 'ignored' | 'isConditional' | 'variables'>;

const START: Caller = { via: [], isConditional: false, variables: {} };
const MOST_SCRIPTS = 2000;
const DEEPEST_CALL = 20;

/** What a shell command finally runs, through package scripts, task runners and the repository's shell scripts. */
export function commandsRunBy(workspace: Workspace, script: string, options: FollowOptions = {}): FinalCommand[] {
  return new Follower(workspace, options).script({ script, line: 1 }, options.folder ?? '.', undefined, START);
}

/** What a task or a CI job finally runs, the tasks that it needs included. */
export function commandsOfTask(workspace: Workspace, task: Task): FinalCommand[] {
  return new Follower(workspace, {}).task(task, [], START);
}

class Follower {
  readonly #workspace: Workspace;
  readonly #entersProjects: boolean;
  #scripts = 0;
  #depth = 0;

  constructor(workspace: Workspace, { entersProjects = true }: FollowOptions) {
    this.#workspace = workspace;
    this.#entersProjects = entersProjects;
  }

  script(step: Step, folder: string, file: string | undefined, caller: Caller): FinalCommand[] {
    this.#scripts += 1;
    this.#depth += 1;
    const commands = readShell(step.script, { folder, flags: step.flags }).commands.flatMap((command) => {
      const line = step.line + (step.script.slice(0, command.offset).match(/\n/g)?.length ?? 0);
      return this.#command({
        ...command,
        via: caller.via,
        place: file === undefined ? undefined : { file, line },
        variables: { ...caller.variables, ...command.variables },
        ignored: command.ignored ?? (step.ignoresFailure ? 'runner' : caller.ignored),
        isConditional: command.isConditional || caller.isConditional || step.condition !== undefined,
      });
    });
    this.#depth -= 1;
    return commands;
  }

  /** A runner runs each task once, however many others need it, so `done` holds those that it has started. */
  task(task: Task, args: readonly string[], caller: Caller, done = new Set<Task>()): FinalCommand[] {
    if (done.has(task) || caller.via.includes(task)) return [];
    done.add(task);
    const inside = { ...caller, via: [...caller.via, task] };
    const siblings = task.runner === 'ci' ? [] : tasksIn(this.#workspace, task.folder, task.runner);
    const needed = task.needs.flatMap((name) => named(siblings, name));
    const extra = args.map((word) => ` ${shellQuote(word)}`).join('');
    return [
      ...needed.flatMap((need) => this.task(need, [], inside, done)),
      ...task.steps.flatMap((step) => {
        const script = step.takesArguments ? step.script + extra : step.script;
        return this.script({ ...step, script }, step.folder ?? task.folder, task.file, inside);
      }),
    ];
  }

  #command(command: FinalCommand): FinalCommand[] {
    const call = taskCallOf(command);
    const folder = folderAfter(command.folder, call?.folder ?? '.');
    const canFollow =
      folder !== undefined && !leavesRoot(folder) && this.#scripts < MOST_SCRIPTS && this.#depth < DEEPEST_CALL;
    if (!call) return (canFollow ? this.#scriptFile(command, folder) : undefined) ?? [withTool(command)];
    const isAllowed = this.#entersProjects || (!call.projects && call.runner !== 'nx');
    if (!canFollow || !isAllowed) return [{ ...command, unresolved: call }];

    const names = command.program === 'turbo' ? withTurboNeeds(this.#workspace, call.names) : call.names;
    const available = this.#foldersOf(call, folder).flatMap((each) => tasksIn(this.#workspace, each, call.runner));
    const asked =
      names.length > 0 ? names.map((name) => named(available, name)) : [available.filter((task) => task.isDefault)];
    if (call.mayBeProgram && asked.flat().length === 0) {
      const inner = unwrap([...call.names, ...call.args]);
      const wrappers = [...command.wrappers, command.program, ...inner.wrappers];
      const variables = { ...command.variables, ...inner.variables };
      const direct = this.#command({ ...command, ...inner, wrappers, variables, folder });
      // An unknown name may as well be a script that is missing.
      return direct.map((each) => (each.tool || each.words !== inner.words ? each : { unresolved: call, ...each }));
    }
    const caller: Caller = { ...command, ignored: command.ignored ?? (call.ignoresFailure ? 'runner' : undefined) };
    const done = new Set<Task>();
    const found = asked.flat().flatMap((task) => this.task(task, call.args, caller, done));
    const missing = call.names.filter((name) => named(available, name).length === 0);
    // The words after a just recipe may be its arguments.
    const isComplete = asked.flat().length > 0 && (missing.length === 0 || call.runner === 'just');
    return isComplete ? found : [...found, { ...command, unresolved: { ...call, names: missing } }];
  }

  #foldersOf({ runner, projects }: TaskCall, folder: string): string[] {
    if (!projects) return [runner === 'nx' ? (projectOf(this.#workspace, folder)?.folder ?? folder) : folder];
    // pnpm's and Turborepo's `...` and `[ref]` add related or changed projects, which may be any of them.
    const { include, exclude } = splitNegations(
      projects.map((name) =>
        /\[|^tag:|\$/.test(name) ? '*' : name.replace(/\^?\.\.\.\^?|^\{(?!.*,)|(?<!,.*)\}$/g, ''),
      ),
    );
    const widened = (patterns: string[]): string[] => patterns.map((pattern) => (pattern === '*' ? '**' : pattern));
    const [isWanted, isUnwanted] = [matcher(include.length > 0 ? widened(include) : ['**']), matcher(exclude)];
    return projectsOf(this.#workspace)
      .filter((project) => {
        const names = [project.name, project.packageName ?? project.name, posix.basename(project.name), project.folder];
        // Only Nx counts the root among all the projects.
        return (runner === 'nx' || project.folder !== '.') && names.some(isWanted) && !names.some(isUnwanted);
      })
      .map((project) => project.folder);
  }

  /** The commands of a shell script in the repository, run as `./x.sh` or `bash x.sh`. */
  #scriptFile(command: FinalCommand, folder: string): FinalCommand[] | undefined {
    const { file: given, flags } = shellArguments(command);
    const path = given ?? (command.words[0]?.includes('/') ? command.words[0] : undefined);
    if (path === undefined || leavesRoot(posix.join(folder, path)) || posix.isAbsolute(path) || toolOf(command))
      return undefined;
    const file = posix.join(folder, path);
    const script = readIfValid(this.#workspace, file, String);
    const shebang = /^#![^\n]{0,40}?\b(?:ba|da|z|k)?sh\b(.*)/.exec(script ?? '');
    if (script === undefined || (given === undefined && !shebang)) return undefined;
    const step = { script, line: 1, flags: given === undefined ? shebang?.[1]?.split(' ') : flags };
    return this.script(step, folder, file, command);
  }
}

/** A program that is only a variable, as in `$GO vet`, is most likely the tool of that name. */
function withTool(command: FinalCommand): FinalCommand {
  const [, variable] = /^\$\{?(\w+)\}?$/.exec(command.words[0] ?? '') ?? [];
  const guess = variable && unwrap([variable.toLowerCase().replaceAll('_', '-'), ...command.words.slice(1)]);
  const { program, words } = guess && toolOf(guess) ? guess : command;
  return { ...command, program, words, tool: toolOf({ program, words }) };
}

function named(tasks: readonly Task[], name: string): Task[] {
  // npm-run-all reads `:` as globs read `/`.
  const asPath = (text: string): string => text.replaceAll(':', '/');
  if (name.includes('*')) return tasks.filter((task) => matcher([asPath(name)])(asPath(task.name)));
  const exact = tasks.filter((task) => task.name === name || task.aliases?.includes(name));
  if (exact.length > 0) return exact;
  // tox has a general environment, and Nx's `test:ci` may be the target `test` with a configuration.
  return tasks.filter((task) =>
    task.runner === 'tox' ? task.name === 'testenv' : task.runner === 'nx' && task.name === name.replace(/:[^:]*$/, ''),
  );
}

function withTurboNeeds(workspace: Workspace, names: readonly string[]): string[] {
  const settings = readJsonIfValid(workspace, 'turbo.json');
  const tasks = valueAt(settings, 'tasks') ?? valueAt(settings, 'pipeline');
  const all = new Set(names);
  for (const name of all) for (const need of stringsAt(tasks, name, 'dependsOn')) all.add(need.replace(/^\^/, ''));
  return [...all];
}
