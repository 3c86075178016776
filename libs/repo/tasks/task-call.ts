import type { Unwrapped } from '../shell/wrappers.ts';
import type { Runner } from './task.ts';

/** What a command asks of a task runner. */
export interface TaskCall {
  runner: Exclude<Runner, 'ci'>;
  /** The tasks. A name may have a `*`. With none, the runner's default is meant. */
  names: string[];
  /** The folder that a flag names, from where the command runs. */
  folder?: string;
  /** The projects in which the tasks run, as names, folders or globs. Absent for the folder's own tasks. */
  projects?: string[];
  /** The arguments that are passed on to the task. */
  args: string[];
  /** If there is no such task, the name is a program, as in `yarn jest`. */
  mayBeProgram?: boolean;
  /** As with `make -i`. */
  ignoresFailure?: boolean;
}

interface Arguments {
  operands: string[];
  /** The words after `--`, or after the last operand that the runner reads. */
  rest: string[];
  has(flags: string): boolean;
  values(flags: string): string[];
}

/** The commands of package managers that a script of the same name does not replace. */
const BUILT_IN =
  /^(?:i|install|add|remove|rm|uninstall|up|update|upgrade|publish|pack|audit|link|init|create|version|config|why|ls|list|outdated|dedupe|prune|rebuild|store|cache|info|view)$/;
const NX_BUILT_IN =
  /^(?:show|graph|reset|report|list|migrate|g|generate|init|add|daemon|release|sync.*|format.*|exec|watch|connect)$/;
const ALL = ['*'];

/** Reads a command as a call of a task runner. It opens no file. Nothing for any other command. */
export function taskCallOf({ program, words }: Pick<Unwrapped, 'program' | 'words'>): TaskCall | undefined {
  const args = words.slice(1);
  switch (program) {
    case 'npm':
    case 'pnpm':
    case 'yarn':
    case 'bun':
      return packageCall(program, args);
    case 'node':
      return args[0] === '--run' ? packageCall('npm', ['run', ...args.slice(1)]) : undefined;
    case 'run-s':
    case 'run-p':
    case 'npm-run-all':
      return { runner: 'package', names: split(args, '--max-parallel').operands, args: [] };
    case 'turbo':
    case 'lerna': {
      const { operands, rest, values } = split(args, '-F --filter --scope --ignore --concurrency --cache-dir --since');
      if (program === 'lerna' && operands[0] !== 'run') return undefined;
      const names = operands.filter((name) => name !== 'run');
      return { runner: 'package', names, projects: orAll(values('-F --filter --scope')), args: rest };
    }
    case 'nx':
      return nxCall(args);
    case 'make':
    case 'gmake': {
      const { operands, has, values } = split(args, '-C --directory -f --file -I -o -W');
      // Another makefile is not read, and a dry run runs nothing.
      if (has('-f --file -n --dry-run --just-print -q --version')) return undefined;
      const names = operands.filter((word) => !/=|^\d+$|^\$/.test(word));
      if (names.length === 0 && operands.some((word) => word.startsWith('$'))) return undefined;
      return {
        runner: 'make',
        names,
        folder: values('-C --directory')[0],
        args: [],
        ignoresFailure: has('-i --ignore-errors'),
      };
    }
    case 'just':
    case 'task': {
      const { operands, has, values } = split(args, '-d --dir --working-directory');
      if (has('-l --list -n --dry --dry-run -f --justfile -t --taskfile --version --fmt')) return undefined;
      return {
        runner: program,
        names: operands.filter((word) => !word.includes('=')),
        folder: values('-d --dir')[0],
        args: [],
      };
    }
    case 'tox':
      return {
        runner: 'tox',
        names: split(args, '-e')
          .values('-e')
          .flatMap((list) => list.split(',')),
        args: [],
      };
    case 'poe':
    case 'composer':
    case 'mise':
    case 'deno': {
      const { operands } = split(args, '');
      const hasVerb = program === 'deno' ? operands[0] === 'task' : /^(?:run|run-script|r)$/.test(operands[0] ?? '');
      const name = operands[hasVerb ? 1 : 0];
      if (name === undefined || (!hasVerb && program !== 'poe' && (program === 'deno' || BUILT_IN.test(name))))
        return undefined;
      return { runner: program, names: [name], args: [] };
    }
    default:
      return undefined;
  }
}

function packageCall(manager: string, args: readonly string[]): TaskCall | undefined {
  const projectFlags = manager === 'npm' ? '-w --workspace' : '-F --filter --include';
  const folderFlags = '-C --dir --cwd --prefix';
  const valueFlags = `${projectFlags} ${folderFlags} --exclude --reporter --loglevel --workspace-concurrency`;
  // npm reads its flags anywhere before `--`. The others pass on all that follows the script's name.
  const isLast = (operands: string[]): boolean =>
    manager !== 'npm' &&
    operands.at(-2) !== 'workspace' &&
    !/^(?:run|run-script|workspaces?|foreach)$/.test(operands.at(-1) ?? '');
  const { operands, rest, has, values } = split(args, valueFlags, isLast);
  const named = operands[0] === 'workspace' ? operands.splice(0, 2).slice(1) : values(projectFlags);
  const isEverywhere = operands[0] === 'workspaces' || has('-r --recursive -ws --workspaces');
  const verbs = operands.findIndex((word) => !/^(?:run|run-script|workspaces|foreach)$/.test(word));
  const [name, ...more] = verbs === -1 ? [] : operands.slice(verbs);
  // Bun also runs a file by its path.
  if (name === undefined || (manager === 'bun' && /\.[cm]?[jt]sx?$/.test(name))) return undefined;
  const isRun = operands.slice(0, verbs).some((word) => word.startsWith('run'));
  const isShortcut = manager === 'npm' ? /^(?:t|tst|test|start)$/.test(name) : !BUILT_IN.test(name);
  if (!isRun && (!isShortcut || (manager === 'bun' && /^(?:test|build)$/.test(name)))) return undefined;
  return {
    runner: 'package',
    names: [!isRun && /^(?:t|tst)$/.test(name) ? 'test' : name],
    folder: values(folderFlags)[0],
    projects: named.length > 0 ? named : isEverywhere ? ALL : undefined,
    args: [...more, ...rest],
    mayBeProgram: manager !== 'npm',
  };
}

function nxCall(args: readonly string[]): TaskCall | undefined {
  const { operands, rest } = split(args, '-c --configuration --base --head --exclude');
  const [verb, subject] = operands;
  if (verb === undefined || NX_BUILT_IN.test(verb)) return undefined;
  if (verb === 'run-many' || verb === 'affected') {
    const names = listAfter(args, /^(?:-t|--targets?)(?:=|$)/);
    return { runner: 'nx', names, projects: orAll(listAfter(args, /^(?:-p|--projects?)(?:=|$)/)), args: rest };
  }
  const [project = '', ...target] = (verb === 'run' ? (subject ?? '') : verb).split(':');
  if (verb === 'run' && target.length > 0)
    return { runner: 'nx', names: [target.join(':')], projects: [project], args: rest };
  if (verb === 'run') return { runner: 'nx', names: [project], args: rest };
  return { runner: 'nx', names: [verb], projects: subject === undefined ? undefined : [subject], args: rest };
}

/** Nx takes lists as `-t a b`, `-t a,b` and `--targets=a,b`. */
function listAfter(args: readonly string[], flag: RegExp): string[] {
  let isInList = false;
  return args.flatMap((word) => {
    if (word.startsWith('-')) isInList = flag.test(word);
    return isInList ? word.replace(flag, '').split(',').filter(Boolean) : [];
  });
}

function orAll(projects: string[]): string[] {
  return projects.length > 0 ? projects : ALL;
}

function split(args: readonly string[], valueFlags: string, isLast?: (operands: string[]) => boolean): Arguments {
  const operands: string[] = [];
  const flags: [name: string, value?: string][] = [];
  let at = 0;
  while (at < args.length && args[at] !== '--') {
    const word = args[at++] ?? '';
    const [name = '', value] = word.split(/=(.*)/s);
    if (word.startsWith('-'))
      flags.push([name, value ?? (valueFlags.split(' ').includes(name) ? args[at++] : undefined)]);
    else if (operands.push(word) && isLast?.(operands)) break;
  }
  const among = (names: string): typeof flags => flags.filter(([name]) => names.split(' ').includes(name));
  return {
    operands,
    rest: args.slice(args[at] === '--' ? at + 1 : at),
    has: (names) => among(names).length > 0,
    values: (names) => among(names).flatMap(([, value]) => value ?? []),
  };
}
