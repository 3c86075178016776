import { posix } from 'node:path';
import { entriesAt, isMapping, stringsAt, valueAt, type Fields } from '../../core/mapping.ts';
import { readIfValid, readJsonIfValid, type FileReader } from '../packages/read-manifest.ts';
import { lineOfJsonPath, parseJsonc } from '../settings/jsonc.ts';
import { shellQuote } from '../shell/quote.ts';
import type { Step, Task } from './task.ts';

/** A target as Nx sees it, with `targetDefaults`, package.json and project.json merged in that order. */
export interface NxTarget {
  name: string;
  file: string;
  line: number;
  settings: Fields;
  options: Fields;
}

/** The program behind an executor, by the end of the executor's name. */
const EXECUTORS: [RegExp, string][] = [
  [/jest:jest$/, 'jest'],
  [/vite(?:st)?:test$/, 'vitest run'],
  [/(?:eslint:lint|linter:eslint)$/, 'eslint'],
  [/playwright:playwright$/, 'playwright test'],
  [/cypress:cypress$/, 'cypress run'],
  [/js:tsc$/, 'tsc'],
  [/vite:build$/, 'vite build'],
  [/:webpack$/, 'webpack'],
  [/:rollup$/, 'rollup'],
  [/:esbuild$/, 'esbuild'],
];

/** The targets that a project's files declare. Those that an Nx plugin infers are not seen. */
export function nxTargetsIn(workspace: FileReader, folder: string): NxTarget[] {
  const read = (name: string): { file: string; text: string; data: unknown } | undefined =>
    readIfValid(workspace, posix.join(folder, name), (text, file) => ({ file, text, data: parseJsonc(text, file) }));
  const [manifest, project] = [read('package.json'), read('project.json')];
  const included = valueAt(manifest?.data, 'nx', 'includedScripts');
  const layers = [
    { source: manifest, keys: ['scripts'] },
    { source: manifest, keys: ['nx', 'targets'] },
    { source: project, keys: ['targets'] },
  ];
  const targets = new Map<string, NxTarget>();
  for (const { source, keys } of layers) {
    for (const [name, value] of entriesAt(source?.data, ...keys)) {
      const isScript = keys[0] === 'scripts';
      if (!source || (isScript && Array.isArray(included) && !included.includes(name))) continue;
      const settings = isScript ? { executor: 'nx:run-script', options: { script: name } } : value;
      const place = { name, file: source.file, line: lineOfJsonPath(source.text, [...keys, name]) };
      targets.set(name, { ...place, ...merged(targets.get(name)?.settings, settings) });
    }
  }
  const defaults = valueAt(readJsonIfValid(workspace, 'nx.json'), 'targetDefaults');
  return [...targets.values()].map((target) => {
    const shared = valueAt(defaults, String(target.settings.executor)) ?? valueAt(defaults, target.name);
    return { ...target, ...merged(shared, target.settings) };
  });
}

export function nxTasksIn(workspace: FileReader, folder: string): Task[] {
  return nxTargetsIn(workspace, folder).map((target) => {
    const needs = entriesAt(target.settings, 'dependsOn').flatMap(([, need]) =>
      typeof need === 'string'
        ? need
        : valueAt(need, 'projects') || valueAt(need, 'dependencies')
          ? []
          : stringsAt(need, 'target'),
    );
    const { name, file, line } = target;
    // `^build` stands for the targets of other projects.
    return {
      runner: 'nx',
      name,
      file,
      line,
      folder,
      needs: needs.filter((need) => need[0] !== '^'),
      steps: stepsOf(target, folder),
    };
  });
}

function merged(base: unknown, over: unknown): Pick<NxTarget, 'settings' | 'options'> {
  const [under, own] = [base, over].map((layer): Fields => (isMapping(layer) ? layer : {})) as [Fields, Fields];
  const executorOf = (layer: Fields): unknown => (layer.command === undefined ? layer.executor : 'nx:run-commands');
  // Settings that were written for another executor do not apply.
  const applies = !executorOf(under) || !executorOf(own) || executorOf(under) === executorOf(own);
  const options = Object.fromEntries([...(applies ? entriesAt(under, 'options') : []), ...entriesAt(own, 'options')]);
  return { settings: { ...(applies && under), ...own, options }, options };
}

function stepsOf({ settings, options, line }: NxTarget, folder: string): Step[] {
  const filled = (text: string): string =>
    text
      .replaceAll('{projectRoot}', folder)
      .replaceAll('{workspaceRoot}', '.')
      .replace(/(?<!\$)\{(?:projectName|args[\w.]*)\}/g, '${template}');
  const [executor = 'nx:run-commands'] = settings.command === undefined ? stringsAt(settings, 'executor') : [];
  if (executor === 'nx:noop') return [];
  if (executor === 'nx:run-script')
    return [{ script: nxScriptCall(String(options.script)), line, takesArguments: true }];
  if (!executor.endsWith(':run-commands')) {
    const [, program = shellQuote(executor)] = EXECUTORS.find(([ending]) => ending.test(executor)) ?? [];
    return [{ script: program, line }];
  }
  const listed = entriesAt(options, 'commands').map(([, command]) => valueAt(command, 'command') ?? command);
  const cwd = posix.join(filled(stringsAt(options, 'cwd')[0] ?? '.'), '.');
  return [settings.command ?? options.command, ...listed]
    .filter((command) => typeof command === 'string')
    .map((command) => ({
      script: filled([command, ...stringsAt(options, 'args')].join(' ')),
      line,
      folder: cwd,
      takesArguments: true,
    }));
}

/** The command by which a target runs a package script. */
export function nxScriptCall(script: string): string {
  return `npm run ${shellQuote(script)} --`;
}
