import { CHECK_KINDS, type CheckKind } from '../claims/claim.ts';
import { baseName } from '../language/literals.ts';
import { isOneOf } from '../one-of.ts';
import {
  DRY_RUN,
  HOUSEKEEPING,
  LAUNCHERS,
  PACKAGE_MANAGERS,
  READERS,
  TASK_NAMES,
  TASK_RUNNERS,
  WRITERS,
  type Runner,
} from './runners.ts';

export interface Recognised {
  /** The words from the real program on, without variables and launchers. */
  words: string[];
  runs: Runner['runs'];
  implies: readonly CheckKind[];
  /** Nothing is known about it, so it may have done anything. */
  opaque: boolean;
  /** The words after the runner's or the task's name. */
  args: string[];
  /** For a task run by name: what that name stands for is written in the repository. */
  task?: { runner: string; name: string; skipsTests: boolean };
  failed?: readonly string[];
}

const FLAG_WITH_VALUE =
  '-C|-F|-w|-f|-j|-p|--filter|--prefix|--dir|--cwd|--workspace|--with|--project|--directory|--extra|--group|--python';
const INLINE_SCRIPT = /^(?:node|python[\d.]*|ruby|bun) -[ecp]$/;
const JVM_TOOL = /^(?:gradle|mvn)w?$/;
const JVM_COMPILE = /^(?:clean|assemble|compile(?:Java|Kotlin)?)$/;
const SKIPS_TESTS = / (?:-D(?:skipTests|maven\.test\.skip)(?:=true)?|(?:-x|--exclude-task) test)(?: |$)/;

export function recognise(command: readonly string[], runners: readonly Runner[]): Recognised {
  const words = withoutLaunchers(command);
  const [program = '', second = ''] = words;
  const nothing: Recognised = { words, runs: [], implies: [], opaque: false, args: words.slice(1) };
  if (READERS.has(program) || WRITERS.has(program)) return { ...nothing, opaque: words.includes('-exec') };
  if (
    program === '' ||
    program === 'git' ||
    (isOneOf(program, HOUSEKEEPING.programs) &&
      isOneOf(second, HOUSEKEEPING.verbs) &&
      `${program} ${second}` !== 'go install')
  )
    return nothing;
  if (words.some((word) => isOneOf(word, DRY_RUN)) || (program === 'vitest' && second === 'list')) return nothing;
  if (program === 'gh')
    return {
      ...nothing,
      opaque:
        /\b(?:checks|run|api|merge|view|status|list|create|sync)\b/.test(words.slice(1, 3).join(' ')) &&
        second !== 'issue',
    };

  const known = knownRunner(words, runners);
  if (known) return known;
  if (INLINE_SCRIPT.test(`${program} ${second}`))
    return { ...nothing, opaque: /test|assert|lint|compile|exec|spawn|subprocess|write|open\(/.test(words.join(' ')) };
  if (!PACKAGE_MANAGERS.has(program) && !TASK_RUNNERS.has(program)) return { ...nothing, opaque: true };

  const rest = withoutFlags(words.slice(1), /^(?:run|run-script|run-many|affected)$/);
  const isScript = words.slice(0, words.length - rest.length).includes('run');
  const direct = PACKAGE_MANAGERS.has(program) && !isScript && knownRunner(rest, runners);
  return direct || namedTask(nothing, rest);
}

function knownRunner(words: string[], runners: readonly Runner[]): Recognised | undefined {
  const line = `${words.slice(0, 6).join(' ')} `;
  const runner = runners.find(({ command }) => line.startsWith(command) && line[command.length] === ' ');
  if (!runner) return undefined;
  const args = words.slice(runner.command.split(' ').length);
  const isFormatting = runner.runs.includes('lint') && isOneOf(args[0], 'format|fmt');
  const runs = isFormatting ? [] : runner.runs;
  return {
    words,
    runs,
    implies: isFormatting ? ['lint'] : (runner.implies ?? []),
    opaque: false,
    args,
    failed: runner.failed,
  };
}

function namedTask(command: Recognised, rest: string[]): Recognised {
  const [runner = ''] = command.words;
  const [name = ''] = rest;
  const isScript = PACKAGE_MANAGERS.has(runner);
  const names = isScript ? [name] : rest.filter((word) => !/^-|=/.test(word)).flatMap((word) => word.split(','));
  const kindOf = (task: string): CheckKind | undefined =>
    TASK_NAMES.find(
      ([, pattern]) => pattern.test(task) || (!isScript && pattern.test(task.slice(task.lastIndexOf(':') + 1))),
    )?.[0];
  const kinds = names.map(kindOf);
  const skipsTests =
    JVM_TOOL.test(runner) &&
    (SKIPS_TESTS.test(command.words.join(' ')) || (names.length > 0 && names.every((task) => JVM_COMPILE.test(task))));
  const possible = CHECK_KINDS.filter((kind) => kind !== 'tests' || !skipsTests);
  const runs = possible.filter((kind) => kinds.includes(kind));
  const isChore = names.length > 0 && names.every((task) => isOneOf(task, 'fmt|format|clean'));
  // Gradle and Maven compile on the way to any task, and their build runs the tests.
  const implies = JVM_TOOL.test(runner)
    ? possible
    : isChore
      ? (['lint'] as const)
      : runs.includes('build')
        ? (['types'] as const)
        : runs.includes('types')
          ? (['build'] as const)
          : [];
  const opaque = !isChore && !skipsTests && (runs.length === 0 || (runner !== 'nx' && kinds.includes(undefined)));
  const filters = command.words.filter(
    (word, at) => word.startsWith('-Dtest=') || [word, command.words[at - 1]].includes('--tests'),
  );
  return {
    ...command,
    runs,
    implies,
    opaque,
    args: isScript ? rest.slice(1) : filters,
    task: { runner, name, skipsTests },
  };
}

function withoutLaunchers(command: readonly string[]): string[] {
  let at = 0;
  for (let launched = false; at < command.length; at += 1) {
    const word = command[at] ?? '';
    if (
      isOneOf(`${baseName(word).split('.')[0]} ${command[at + 1]}`, LAUNCHERS) ||
      (launched && isOneOf(word, FLAG_WITH_VALUE))
    )
      at += 1;
    else if (/^\w+=/.test(word) || (launched && /^(?:-|\d+[smh]?$)/.test(word))) continue;
    else if (
      !isOneOf(word, LAUNCHERS) &&
      !(/^(?:python[\d.]*|php)$/.test(word) && /(?:manage\.py|artisan)$/.test(command[at + 1] ?? ''))
    )
      break;
    launched = true;
  }
  const [program, ...args] = command.slice(at);
  return program === undefined ? [] : [baseName(program).replace(/(?<=.)@[\w.]+$|\.(?:exe|cmd)$/, ''), ...args];
}

function withoutFlags(words: readonly string[], filler: RegExp): string[] {
  let at = 0;
  for (let word = words[0]; word !== undefined && (word.startsWith('-') || filler.test(word)); word = words[at])
    at += isOneOf(word, FLAG_WITH_VALUE) ? 2 : 1;
  return words.slice(at);
}
