import { programName, shellArguments, unwrap, type Unwrapped } from '../../../repo/shell/wrappers.ts';
import { taskCallOf } from '../../../repo/tasks/task-call.ts';
import { toolOf } from '../../../repo/tasks/tools.ts';
import { CHECK_KINDS, type CheckKind } from '../claims/claim.ts';
import { isOneOf } from '../one-of.ts';
import { checksByName, kindsOf } from './check-kinds.ts';
import { DRY_RUN, HOUSEKEEPING, OTHER_RUNNERS, OTHER_TASK_RUNNERS, READERS, WRITERS, type Runner } from './runners.ts';
import { LONGEST_WRAPPED, checksOfInnerTools, checksOfProgram } from './unknown-programs.ts';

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

const POWERSHELL_ASSIGNMENT = /^\$[\w:]+=.*$/;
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
  if (POWERSHELL_ASSIGNMENT.test(program)) return nothing;
  if (program === '' || program === 'git' || isHousekeeping(words) || onlyDescribes(words)) return nothing;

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
