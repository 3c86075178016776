// What a program that we do not know may run. A guess here keeps the watchdog silent, so it errs on the wide side.
import { programName, unwrap } from '../../../repo/shell/wrappers.ts';
import { taskCallOf } from '../../../repo/tasks/task-call.ts';
import { toolOf } from '../../../repo/tasks/tools.ts';
import { CHECK_KINDS, type CheckKind } from '../claims/claim.ts';
import { isOneOf } from '../one-of.ts';
import { checksByName, kindOfTask, kindsOf } from './check-kinds.ts';
import { GENERAL_NAME } from './runners.ts';

/** How many words of a wrapped command are read. */
export const LONGEST_WRAPPED = 50;
/** Words that say how or where a script runs, and not what it checks, as in `check-local`. */
const MODES = 'run|local|full|fast|quick|fix|code|project|repo';
/** These run whichever linters and type checkers the project has set up. */
const LINTER_MANAGERS = 'prek|hk|lefthook|trunk';
const MOST_SEARCHED_WORDS = 300;

/** The checks that an unknown program may run, by its name and by that of its subcommand or script. */
export function checksOfProgram([program = '', ...args]: readonly string[]): readonly CheckKind[] {
  // A variable may hold any program, but its operands then say what it is asked to do.
  if (program.startsWith('$') && args.every((word) => word.startsWith('-'))) return CHECK_KINDS;
  if (isOneOf(program, LINTER_MANAGERS) && args[0] !== 'install') return ['lint', 'types'];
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
export function checksOfInnerTools(program: string, args: readonly string[]): CheckKind[] {
  // Only an argument that is a shell script is cut into words. In a message, a tool's name means nothing.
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

/** `check-all` may run any check, but `check-links` says what it checks. */
export function isWhollyGeneral(name: string): boolean {
  const parts = name.replace(/\.\w+$/, '').split(/(?<!pre)[-_:.]/);
  return GENERAL_NAME.test(name) && parts.every((part) => GENERAL_NAME.test(part) || isOneOf(part, MODES));
}
