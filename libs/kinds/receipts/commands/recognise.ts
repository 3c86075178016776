import { programName, shellArguments, unwrap, type Unwrapped } from '../../../repo/shell/wrappers.ts';
import { taskCallOf } from '../../../repo/tasks/task-call.ts';
import { toolOf, type ToolKind } from '../../../repo/tasks/tools.ts';
import { CHECK_KINDS, type CheckKind } from '../claims/claim.ts';
import { isOneOf } from '../one-of.ts';
import {
  DRY_RUN,
  GENERAL_NAME,
  HOUSEKEEPING,
  OTHER_RUNNERS,
  OTHER_TASK_RUNNERS,
  READERS,
  TASK_NAMES,
  WRITERS,
  type Runner,
} from './runners.ts';

/** What a command's own words say about the checks that it runs. */
export interface Recognised {
  /** The program's bare name, then its arguments. */
  words: string[];
  runs: Runner['runs'];
  /** The checks that it may run besides, even if its output does not show them. */
  implies: readonly CheckKind[];
  /** We don't know what it does, so only its output can tell. */
  opaque: boolean;
  /** The words after the runner's or the task's name. */
  args: string[];
  /** It is a task or a shell script, so the repository may say what it runs. */
  isTask?: boolean;
  failed?: readonly string[];
}

const KIND_OF_TOOL: Partial<Record<ToolKind, CheckKind>> = {
  test: 'tests',
  lint: 'lint',
  types: 'types',
  build: 'build',
};
const FORMATTING = /^(?:fmt|format|clean)\b/;
const MODES = 'run|local|full|fast|quick|fix|code|project|repo';
const MOST_SEARCHED_WORDS = 300;
const LONGEST_WRAPPED = 50;
const JVM_TOOL = /^(?:gradle|mvn)w?$/;
const JVM_COMPILE = /^(?:clean|assemble|compile(?:Java|Kotlin)?)$/;
const SKIPS_TESTS = / (?:-D(?:skipTests|maven\.test\.skip)(?:=true)?|(?:-x|--exclude-task) test)(?: |$)/;

/** `runners` are those of the repository's packs, which come before the built-in ones. */
export function recognise(command: Unwrapped, runners: readonly Runner[]): Recognised {
  const { program } = command;
  const args = command.words.slice(1);
  const words = [program, ...args];
  const nothing: Recognised = { words, runs: [], implies: [], opaque: false, args };
  if (READERS.has(program) || WRITERS.has(program)) return { ...nothing, opaque: args.includes('-exec') };
  // In PowerShell, `$name=value` sets a variable.
  if (/^(?:git|\$[\w:]+=.*)?$/.test(program) || isHousekeeping(words) || onlyDescribes(words)) return nothing;

  const line = `${words.slice(0, 6).join(' ')} `;
  const runner = [...runners, ...OTHER_RUNNERS].find(({ command: start }) => line.startsWith(`${start} `));
  if (runner) return { ...nothing, ...runner, args: words.slice(runner.command.split(' ').length) };
  if (OTHER_TASK_RUNNERS.has(program)) return codedTasks(nothing);
  // xcodebuild takes its action anywhere among its flags, and builds when it is given none.
  if (program === 'xcodebuild') {
    const runs: CheckKind[] = args.some((word) => /^test(?:-without-building)?$/.test(word)) ? ['tests'] : ['build'];
    return { ...nothing, runs, implies: ['build', 'types'], args: [] };
  }

  const tool = toolOf(command);
  if (tool) {
    const subcommand = tool.name.split(' ')[1];
    const rest = args.slice(subcommand ? args.indexOf(subcommand) + 1 : 0);
    // Agents call a formatter's check lint, and a few builds run the linter.
    const mayLint =
      tool.kind === 'format' ? args.some((word) => /check|^-[cdl]$/.test(word)) : /^(?:next|ng) /.test(tool.name);
    const implies = kindsOf(tool.implies).filter((kind) => kind !== 'lint' || mayLint);
    // SwiftLint is most often a plugin of the build.
    if (program === 'swift') implies.push('lint');
    return { ...nothing, runs: kindsOf([tool.kind]), implies, args: rest };
  }

  const task = taskCallOf(command);
  if (task) {
    // In `yarn jest`, the name is a program.
    const direct = task.mayBeProgram ? recognise(unwrap([...task.names, ...task.args]), runners) : undefined;
    if (direct && (direct.runs.length > 0 || direct.implies.length > 0) && (direct.isTask || !direct.opaque))
      return direct;
    return { ...nothing, ...checksByName(task.names), args: task.args };
  }

  const script = shellArguments(command).file ?? (/\.(?:ba)?sh$/.test(program) ? program : undefined);
  if (script) return { ...nothing, ...checksByName([programName(script)]), args: [] };
  // Version managers and the like are given the real command after two dashes.
  const wrapped = args.includes('--')
    ? recognise(unwrap(args.slice(args.indexOf('--') + 1, LONGEST_WRAPPED)), runners)
    : nothing;
  if (wrapped.runs.length > 0 || wrapped.isTask) return wrapped;
  // Most linters have a name of this form, such as textlint and ansible-lint.
  if (/^[a-z-]+lint$/.test(program)) return { ...nothing, runs: ['lint'] };
  // `gh` runs no check on this machine, whatever its arguments are called.
  if (program === 'gh') return { ...nothing, opaque: true };
  return { ...nothing, opaque: true, implies: [...checksOfProgram(words), ...checksOfInnerTools(program, args)] };
}

function isHousekeeping([program, verb]: readonly string[]): boolean {
  return (
    isOneOf(program, HOUSEKEEPING.programs) &&
    isOneOf(verb, HOUSEKEEPING.verbs) &&
    `${program} ${verb}` !== 'go install'
  );
}

function onlyDescribes(words: readonly string[]): boolean {
  return words.some((word) => isOneOf(word, DRY_RUN)) || (words[0] === 'vitest' && words[1] === 'list');
}

/** A task that is named for one check is not another. With no name, a runner's default task may be anything. */
function checksByName(names: readonly string[]): Pick<Recognised, 'runs' | 'implies' | 'opaque' | 'isTask'> {
  const kinds = names.map(kindOfTask);
  const runs = CHECK_KINDS.filter((kind) => kinds.includes(kind));
  const unnamed = names.filter((_, at) => kinds[at] === undefined);
  if (names.length === 0 || unnamed.some((name) => GENERAL_NAME.test(name) && !FORMATTING.test(name)))
    return { runs, implies: CHECK_KINDS, opaque: true, isTask: true };
  const isFormatting = unnamed.length > 0 && unnamed.every((name) => FORMATTING.test(name));
  const implies: CheckKind[] = [];
  if (isFormatting && unnamed.some((name) => name.includes('check'))) implies.push('lint');
  if (runs.includes('build')) implies.push('types');
  if (runs.includes('types')) implies.push('build');
  return { runs, implies, opaque: unnamed.length > 0 && !isFormatting, isTask: true };
}

/** `test:unit` names a check, and so does `web:test`. */
export function kindOfTask(name: string): CheckKind | undefined {
  const kindOf = (part: string): CheckKind | undefined => TASK_NAMES.find(([, pattern]) => pattern.test(part))?.[0];
  return (
    kindOf(name) ??
    name
      .split(/[:#_.-]/)
      .slice(1)
      .map(kindOf)
      .find(Boolean)
  );
}

function codedTasks(call: Recognised): Recognised {
  const { words } = call;
  const names = call.args.filter((word, at) => !/^-|=/.test(word) && !/^(?:-x|--tests)$/.test(words[at] ?? ''));
  const args = words.filter((word, at) => word.startsWith('-Dtest=') || [word, words[at - 1]].includes('--tests'));
  const named = { ...call, ...checksByName(names), args };
  if (!JVM_TOOL.test(words[0] ?? '')) return named;
  // Gradle and Maven compile on the way to any task, and their build runs the tests.
  const skipsTests =
    SKIPS_TESTS.test(words.join(' ')) || (names.length > 0 && names.every((name) => JVM_COMPILE.test(name)));
  const implies = CHECK_KINDS.filter((kind) => kind !== 'tests' || !skipsTests);
  return { ...named, runs: implies.filter((kind) => named.runs.includes(kind)), implies, opaque: false };
}

/** The checks that an unknown program may run, by its name and by that of its subcommand or script. */
function checksOfProgram([program = '', ...args]: readonly string[]): readonly CheckKind[] {
  // A variable may hold any program, but its operands then say what it is asked to do.
  if (program.startsWith('$') && args.every((word) => word.startsWith('-'))) return CHECK_KINDS;
  // A program with a `check` subcommand is a linter of some kind, and not a script that runs everything.
  if (args[0] === 'check' && !program.includes('.')) return ['lint'];
  // A flag or a sentence names no script.
  const names = [program, /^-| /.test(args[0] ?? '') ? '' : programName(args[0] ?? '')];
  if (names.some(isWhollyGeneral)) return CHECK_KINDS;
  // A plugin has subcommands of its own, as in `cargo insta test`.
  if (args[1] === 'test') names.push('test');
  const named = names.flatMap((name) => [
    kindOfTask(name),
    /test|spec(?![a-z])/i.test(name) && 'tests',
    /lint/i.test(name) && 'lint',
  ]);
  // Tests compile the code on the way, and a build may check its types.
  const mayCompile = named.some((kind) => kind && kind !== 'lint');
  return CHECK_KINDS.filter((kind) => named.includes(kind) || (mayCompile && (kind === 'build' || kind === 'types')));
}

/** An unknown program may be a wrapper around known tools and tasks, as in `ssh builder 'cd app && make lint'`. */
function checksOfInnerTools(program: string, args: readonly string[]): CheckKind[] {
  // Other quoted text is most often a message, in which a tool's name means nothing.
  const isScript = (word: string, at: number): boolean =>
    program === 'ssh' || word.includes(' && ') || /^(?:-l?c|--run|--?[Cc]ommand)$/.test(args[at - 1] ?? '');
  const words = args
    .flatMap((word, at) => (isScript(word, at) && !isInterpreter(program) ? word.split(/[\s;&|()]+/) : word))
    .slice(0, MOST_SEARCHED_WORDS);
  return words.flatMap((_, at) => {
    const command = unwrap(words.slice(at, at + LONGEST_WRAPPED));
    const tool = toolOf(command);
    if (tool) return kindsOf([tool.kind, ...tool.implies]);
    const names = taskCallOf(command)?.names ?? [];
    const { runs, implies } = checksByName(names);
    return names.length > 0 ? CHECK_KINDS.filter((kind) => runs.includes(kind) || implies.includes(kind)) : [];
  });
}

export function isInterpreter(program: string): boolean {
  return /^(?:node|python[\d.]*|ruby|bun|tsx|php)$/.test(program);
}

function kindsOf(kinds: readonly ToolKind[]): CheckKind[] {
  return kinds.flatMap((kind) => KIND_OF_TOOL[kind] ?? []);
}

/** `check-all` may run any check, but `check-links` says what it checks. */
function isWhollyGeneral(name: string): boolean {
  const parts = name.replace(/\.\w+$/, '').split(/(?<!pre)[-_:.]/);
  return GENERAL_NAME.test(name) && parts.every((part) => GENERAL_NAME.test(part) || isOneOf(part, MODES));
}
