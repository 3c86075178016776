import { posix } from 'node:path';
import { joinedLines, recipeStep, withoutTemplates, type RecipeFile, type Task } from './task.ts';

export const JUSTFILE_NAMES = ['justfile', 'Justfile', 'JUSTFILE', '.justfile'];

const ASSIGNMENT = /^(export |alias )?([\w-]+)[ \t]*:=(.*)/;
// Parameters follow the name, and their quoted defaults may hold a colon.
const RECIPE = /^@?([A-Za-z_][\w-]*)(?: (?:[^:"']|"[^"]*"|'[^']*')*)?:(?!=)([^#]*)/;

export function readJustfile(source: string, file: string): RecipeFile {
  const tasks: Task[] = [];
  const variables: RecipeFile['variables'] = [];
  const aliases = new Map<string, string>();
  let task: Task | undefined;
  for (const { text, line } of joinedLines(source)) {
    const [, keyword, variable, value = ''] = ASSIGNMENT.exec(text) ?? [];
    const [, name, needs = ''] = RECIPE.exec(text) ?? [];
    const [first] = task?.steps ?? [];
    // A recipe that starts with `#!` is one script, and not a shell for each line.
    if (/^\s|^$/.test(text) && first?.script.startsWith('#!')) first.script += `\n${text.trim()}`;
    else if (/^\s+\S/.test(text)) task?.steps.push(recipeStep(text, line));
    else if (variable && keyword === 'alias ') aliases.set(variable, value.trim());
    else if (variable) variables.push({ name: variable, value: value.trim(), line });
    else if (name) {
      const needed = needs.replace(/\(([\w-]+)[^)]*\)/g, '$1').match(/[\w-]+/g) ?? [];
      task = { runner: 'just', name, file, line, folder: posix.dirname(file), needs: needed, steps: [] };
      tasks.push(task);
    } else if (/^[^\s#]/.test(text)) task = undefined;
  }
  const values = new Map(variables.map(({ name, value }) => [name, /^(["'])([^"']*)\1$/.exec(value)?.[2]]));
  const filled = (script: string): string =>
    withoutTemplates(script.replace(/\{\{ *([\w-]+) *\}\}/g, (whole, name: string) => values.get(name) ?? whole));
  for (const [index, recipe] of tasks.entries()) {
    recipe.isDefault = index === 0;
    recipe.aliases = [...aliases].filter(([, name]) => name === recipe.name).map(([alias]) => alias);
    for (const step of recipe.steps) step.script = filled(step.script);
  }
  return { tasks, variables };
}
