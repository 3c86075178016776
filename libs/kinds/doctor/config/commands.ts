import { posix } from 'node:path';
import { memoised } from '../../../core/collections.ts';
import type { Workspace } from '../../../core/workspace.ts';
import { COMMAND_FILES, SHELL_SCRIPTS } from '../file-sets.ts';
import type { Place } from '../rules.ts';
import { folderOf } from '../../../repo/files/folders.ts';
import type { Survey } from '../survey.ts';
import { settingsIn, type Setting } from '../../../repo/settings/literal-settings.ts';
import { readShell } from '../../../repo/shell/read-shell.ts';
import { readJustfile } from '../../../repo/tasks/justfile.ts';
import { readMakefile } from '../../../repo/tasks/makefile.ts';
import { withoutTemplates, type RecipeFile } from '../../../repo/tasks/task.ts';

/** One simple command. A variable set in configuration appears as `NAME=value`, and an action as `uses NAME`. */
export interface Command {
  text: string;
  file: string;
  /** The script or target that holds it. */
  task?: string;
  place(): Place;
}

const HOLDS_SHELL =
  /\/(?:run|(?:before_|after_)?script|cmds?|commands?|entry|args|addopts|set_?env|env|shell)$|\/(?:scripts|poe\/tasks)\/[^/]+$/;
const HOLDS_VARIABLES = /\/(?:env|variables|set_env|env-vars|pytest_env)\/\w+$/;

const parsedScripts = new WeakMap<Workspace, Map<string, string[]>>();
const commandsByFile = new WeakMap<object, Command[]>();

/** The commands in scripts, task runners and CI, and in the shell scripts that those run. */
export function commandsOf(survey: Survey): Command[] {
  const unvisited = new Set(survey.select(SHELL_SCRIPTS).filter((path) => /(?:\.(?:ba)?sh|\/[^./]+)$/.test(path)));
  const pending = [...survey.select(COMMAND_FILES)];
  const commands: Command[] = [];
  for (const file of pending) {
    for (const command of commandsIn(survey, file)) {
      commands.push(command);
      for (const word of command.text.split(' ').filter((candidate) => /\/|sh$/.test(candidate))) {
        const paths = [posix.join(folderOf(file), word), posix.normalize(word.replace(/^\$[^/]*\//, ''))];
        pending.push(...paths.filter((path) => unvisited.delete(path)));
      }
    }
  }
  return commands;
}

/** The first command that matches all the patterns. */
export function findCommand(commands: readonly Command[], ...patterns: RegExp[]): Command | undefined {
  return commands.find(({ text }) => patterns.every((pattern) => pattern.test(text)));
}

/** The simple commands of a script, each as its words joined with spaces. Messages are left out. */
export function simpleCommands(script: string): string[] {
  return readShell(withoutTemplates(script))
    .commands.filter(
      ({ program, writes }) => !/^(?:echo|printf|:)$/.test(program) || writes.join().includes('GITHUB_ENV'),
    )
    .map(({ assigned, typed }) => [...assigned.map((pair) => pair.join('=')), ...typed].join(' '));
}

export function isRecipeFile(path: string): boolean {
  return /(?:make|just)file(?:\.common)?$|\.(?:mk|just)$/i.test(path);
}

export function readRecipes(text: string, path: string): RecipeFile {
  return /just(?:file)?$/i.test(path) ? readJustfile(text, path) : readMakefile(text, path);
}

function commandsIn(survey: Survey, file: string): Command[] {
  const parsed = memoised(parsedScripts, survey.workspace, () => new Map<string, string[]>());
  const split = (source: string): string[] => memoised(parsed, source, () => simpleCommands(source));
  if (isRecipeFile(file)) {
    const { tasks = [], variables = [] } = survey.read(file, readRecipes) ?? {};
    const scripts = [
      ...variables.map(({ name, value, line }) => ({ script: `${name}=${value}`, line, task: undefined })),
      ...tasks.flatMap(({ name, steps }) => steps.map(({ script, line }) => ({ script, line, task: name }))),
    ];
    return scripts
      .sort((one, other) => one.line - other.line)
      .flatMap(({ script, line, task }) =>
        split(script).map((text) => ({ text, file, task, place: () => ({ file, line }) })),
      );
  }
  if (!/\.(?:json|ya?ml|toml|ini|cfg)$/.test(file)) {
    return (survey.read(file, readShellScript) ?? []).map((text) => ({ text, file, place: () => ({ file }) }));
  }
  const settings = settingsIn(survey, [file]);
  const [first] = settings;
  if (!first) return [];
  return memoised(commandsByFile, first, () => settings.flatMap((setting) => commandsInSetting(setting, file, split)));
}

function commandsInSetting(
  { keys, route, value, place }: Setting,
  file: string,
  split: (source: string) => string[],
): Command[] {
  const task = /^(?:scripts|tasks|targets)$/.test(String(keys[0])) ? String(keys[1]) : undefined;
  const command = (text: string): Command => ({ text, file, task, place });
  if (HOLDS_VARIABLES.test(route)) return [command(`${keys.at(-1)}=${value}`)];
  if (/\/(?:uses|executor|hooks\/id)$/.test(route)) return [command(`uses ${value}`)];
  if (/\/options\/\w+$/.test(route) && typeof value === 'number') return [command(`--${keys.at(-1)}=${value}`)];
  return typeof value === 'string' && HOLDS_SHELL.test(route) ? split(value).map(command) : [];
}

function readShellScript(text: string, path: string): string[] {
  const isShell = /\.(?:ba)?sh$/.test(path) || /^#![^\n]{0,80}sh\b/.test(text);
  return isShell ? simpleCommands(text) : [];
}
