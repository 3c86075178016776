import { posix } from 'node:path';
import { VerigraphError } from '../../../core/error.ts';
import { parseJsonc } from '../../../repo/settings/jsonc.ts';
import { leavesRoot } from '../../../repo/files/paths.ts';
import { MEGABYTE } from '../../../repo/files/read.ts';
import type { Workspace } from '../../../core/workspace.ts';

const PACKAGE_MANAGERS = ['npm', 'pnpm', 'yarn', 'bun', 'run-s', 'run-p', 'npm-run-all'];
const OTHER_PACKAGES = /^(?:-(?:w|ws|r|F|C)|(?:--)?workspaces?|--(?:recursive|filter|prefix|dir|cwd))(?:=|$)/;
const SHELLS = ['sh', 'bash', 'dash', 'zsh'];

export const LAUNCHERS = [...PACKAGE_MANAGERS, ...SHELLS, 'make'];

/** The shell scripts to which a call hands its work: a package's scripts, a make target's recipe, or a script file. */
export function delegatedScripts(workspace: Workspace, cwd: string, [program = '', ...args]: string[]): string[] {
  const name = posix.basename(program);
  const operands = args.filter((word) => !word.startsWith('-'));
  if (PACKAGE_MANAGERS.includes(name) && !(name === 'bun' && args[0] === 'test')) {
    if (args.some((word) => OTHER_PACKAGES.test(word))) return [];
    const scripts = packageScripts(workspace, cwd);
    const asked = operands.map((word) => (word === 't' ? 'test' : word)).filter((word) => Object.hasOwn(scripts, word));
    const extra = args.includes('--') ? ` ${args.slice(args.indexOf('--') + 1).join(' ')}` : '';
    return asked.flatMap((script) =>
      [scripts[`pre${script}`] ?? [], scripts[script] + extra, scripts[`post${script}`] ?? []].flat(),
    );
  }
  if (name === 'make') return operands.flatMap((target) => recipeOf(makeRules(workspace, cwd), target, new Set()));
  if (SHELLS.includes(name) && args.some((word) => word.startsWith('-') && word.endsWith('c')))
    return operands.slice(-1);
  const file = SHELLS.includes(name) ? operands[0] : program.includes('/') ? program : undefined;
  const text = file === undefined || leavesRoot(file) ? undefined : textOf(workspace, posix.join(cwd, file));
  return text !== undefined && (file !== program || /^#!.{0,40}sh\b/.test(text)) ? [text] : [];
}

export function packageScripts(workspace: Workspace, folder: string): Record<string, string> {
  const file = posix.join(folder, 'package.json');
  const manifest = ifReadable(() => parseJsonc(workspace.readText(file, MEGABYTE), file)) as
    { scripts?: object } | undefined;
  return Object.fromEntries(Object.entries(manifest?.scripts ?? {}).filter(([, script]) => typeof script === 'string'));
}

interface Rule {
  prerequisites: string[];
  recipe: string[];
}

export function makeRules(workspace: Workspace, folder: string): Map<string, Rule> {
  const rules = new Map<string, Rule>();
  let rule: Rule | undefined;
  for (const line of (textOf(workspace, posix.join(folder, 'Makefile')) ?? '').replaceAll('\\\n', ' ').split('\n')) {
    const [, target, rest = ''] = /^([\w./-]+) ?:(?!=)([^#]*)/.exec(line) ?? [];
    if (target) rules.set(target, (rule = { prerequisites: rest.split(/\s+/), recipe: [] }));
    else if (line.startsWith('\t')) rule?.recipe.push(asShell(line.trim()));
  }
  return rules;
}

function recipeOf(rules: Map<string, Rule>, target: string, seen: Set<string>): string[] {
  const rule = seen.has(target) ? undefined : rules.get(target);
  seen.add(target);
  return rule ? [...rule.prerequisites.flatMap((earlier) => recipeOf(rules, earlier, seen)), ...rule.recipe] : [];
}

/** A leading `-` tells make to ignore the status, and `$(GO)` most likely stands for `go`. */
function asShell(line: string): string {
  const command = line
    .replace(/^[@+-]+/, '')
    .replace(/(?<!\$)\$[({](\w+)[)}]/g, (_, name: string) => name.toLowerCase())
    .replaceAll('$$', '$');
  return /^[@+]*-/.test(line) ? `${command} || true` : command;
}

export function textOf(workspace: Workspace, path: string): string | undefined {
  return ifReadable(() => workspace.readText(path, MEGABYTE));
}

/** What is read here only refines the probe: the control run judges whether the command works. */
function ifReadable<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof VerigraphError) return undefined;
    throw error;
  }
}
