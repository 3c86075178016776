import { posix } from 'node:path';
import { memoised } from '../../../core/collections.ts';
import { COMMAND_FILES, SHELL_SCRIPTS } from '../file-sets.ts';
import type { Place } from '../rules.ts';
import { folderOf } from '../../../repo/files/folders.ts';
import type { Survey } from '../survey.ts';
import { settingsIn, type Setting } from '../../../repo/settings/literal-settings.ts';
import { simpleCommands } from './shell.ts';
import { isRecipeFile, readRecipes } from './task-runner.ts';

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

const parsedScripts = new WeakMap<Survey, Map<string, string[]>>();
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

function commandsIn(survey: Survey, file: string): Command[] {
  const scripts = memoised(parsedScripts, survey, () => new Map<string, string[]>());
  const split = (source: string): string[] => memoised(scripts, source, () => simpleCommands(source));
  if (isRecipeFile(file)) {
    return (survey.read(file, readRecipes)?.scripts ?? []).flatMap(({ source, line, task }) =>
      split(source).map((text) => ({ text, file, task, place: () => ({ file, line }) })),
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
