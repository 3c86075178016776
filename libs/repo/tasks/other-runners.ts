import { posix } from 'node:path';
import { entriesAt, stringsAt, valueAt } from '../../core/mapping.ts';
import { readDocument } from '../settings/document.ts';
import { shellQuote } from '../shell/quote.ts';
import { recipeStep, withoutTemplates, wordsIn, type Runner, type Step, type Task } from './task.ts';

type TaskReader = (text: string, file: string) => Task[];

/** Makes a reader for a file that has one table of tasks. */
function tableOfTasks(
  runner: Runner,
  keys: string[],
  describe: (entry: unknown, line: number, folder: string) => Pick<Task, 'needs' | 'steps' | 'aliases'>,
): TaskReader {
  return (text, file) => {
    const { data, lineOf } = readDocument(text, file);
    const folder = posix.dirname(file);
    return entriesAt(data, ...keys).map(([name, entry]) => {
      const line = lineOf([...keys, name]);
      return { runner, name, file, line, folder, isDefault: name === 'default', ...describe(entry, line, folder) };
    });
  };
}

const listOf = (value: unknown): unknown[] => [value ?? []].flat();

const stepsOf = (scripts: string[], line: number): Step[] =>
  scripts.map((script) => ({ script: withoutTemplates(script), line }));

export const readTaskfile = tableOfTasks('task', ['tasks'], (entry, line, folder) => {
  const commands = listOf(valueAt(entry, 'cmds') ?? valueAt(entry, 'cmd') ?? entry);
  return {
    aliases: stringsAt(entry, 'aliases'),
    needs: listOf(valueAt(entry, 'deps')).flatMap((need) => stringsAt(valueAt(need, 'task') ?? need)),
    steps: commands.flatMap((command) => {
      const calls = stringsAt(command, 'task').map((name) => `task ${name}`);
      return stepsOf([...stringsAt(valueAt(command, 'cmd') ?? command), ...calls], line).map((step) => ({
        ...step,
        folder: posix.join(folder, calls.length > 0 ? '.' : (stringsAt(entry, 'dir')[0] ?? '.')),
        flags: ['-e'],
        ignoresFailure: [entry, command].some((level) => valueAt(level, 'ignore_error') === true),
      }));
    }),
  };
});

export const readComposerScripts = tableOfTasks('composer', ['scripts'], (entry, line) => ({
  needs: [],
  // `@name` calls another script, and `@php` the interpreter.
  steps: stepsOf(
    stringsAt(entry).map((script) => script.replace(/^@(?:php |(?=composer ))/, '').replace(/^@/, 'composer ')),
    line,
  ),
}));

export const readDenoTasks = tableOfTasks('deno', ['tasks'], (entry, line) => ({
  needs: stringsAt(entry, 'dependencies'),
  steps: stepsOf(stringsAt(valueAt(entry, 'command') ?? entry), line),
}));

export const readMiseTasks = tableOfTasks('mise', ['tasks'], (entry, line) => ({
  aliases: stringsAt(entry, 'alias'),
  needs: stringsAt(entry, 'depends'),
  steps: stepsOf(stringsAt(valueAt(entry, 'run') ?? entry), line).map((step) => ({ ...step, flags: ['-e'] })),
}));

export const readPoeTasks = tableOfTasks('poe', ['tool', 'poe', 'tasks'], (entry, line) => {
  const sequence = Array.isArray(entry) ? entry : listOf(valueAt(entry, 'sequence'));
  const scriptsOf = (task: unknown): string[] => [...stringsAt(task, 'cmd'), ...stringsAt(task, 'shell')];
  const inOrder = sequence.flatMap((item) => (typeof item === 'string' ? `poe ${item}` : scriptsOf(item)));
  return {
    needs: stringsAt(entry, 'deps'),
    steps: stepsOf(typeof entry === 'string' ? [entry] : [...scriptsOf(entry), ...inOrder], line),
  };
});

/** `[testenv]` is the task `testenv`, which also stands for every environment that has no section of its own. */
export function readToxEnvironments(text: string, file: string): Task[] {
  const { data: written, lineOf } = readDocument(text, file);
  const data = file.endsWith('.toml')
    ? toxAsIni(file.endsWith('tox.toml') ? written : valueAt(written, 'tool', 'tox'))
    : written;
  const listed = stringsAt(valueAt(data, 'tox', 'envlist') ?? valueAt(data, 'tox', 'env_list'));
  const defaults = wordsIn(listed.join().replaceAll(',', ' '));
  const sections = entriesAt(data).filter(([section]) => /^testenv(?::|$)/.test(section));
  return sections.map(([section, own]) => {
    const setting = (key: string): string => stringsAt(valueAt(own, key) ?? valueAt(data, 'testenv', key)).join();
    const name = section.replace('testenv:', '');
    const line = lineOf([section]);
    const lines = setting('commands')
      .replace(/\{posargs:?([^{}]*)\}/g, '$1')
      .replaceAll('\\\n', ' ')
      .split('\n');
    const steps = lines.filter(Boolean).map((command): Step => {
      // `py312: pytest` runs only in that environment.
      const [, condition, rest = command] = /^([\w!,{}.-]+): (.*)/.exec(command) ?? [];
      const step = recipeStep(rest.replaceAll('{envpython}', 'python'), line);
      return { ...step, condition, ignoresFailure: step.ignoresFailure || /^true$/i.test(setting('ignore_outcome')) };
    });
    const isDefault = section === 'testenv' || defaults.includes(name);
    return { runner: 'tox', name, file, line, folder: posix.dirname(file), needs: [], steps, isDefault };
  });
}

/** tox's TOML form has other names for the sections, and gives each command as a list of words. */
function toxAsIni(settings: unknown): unknown {
  const section = (environment: unknown): unknown => ({
    ignore_outcome: valueAt(environment, 'ignore_outcome') === true ? 'true' : undefined,
    commands:
      listOf(valueAt(environment, 'commands'))
        .map((words) => stringsAt(words).map(shellQuote).join(' '))
        .join('\n') || undefined,
  });
  const base = valueAt(settings, 'env_run_base');
  return {
    tox: settings,
    ...(base !== undefined && { testenv: section(base) }),
    ...Object.fromEntries(entriesAt(settings, 'env').map(([name, own]) => [`testenv:${name}`, section(own)])),
  };
}
