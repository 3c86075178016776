import { posix } from 'node:path';
import { memoised } from '../../core/collections.ts';
import type { Workspace } from '../../core/workspace.ts';
import { readIfValid, type FileReader } from '../packages/read-manifest.ts';
import { CI_FILES, readCiJobs } from './ci-jobs.ts';
import { JUSTFILE_NAMES, readJustfile } from './justfile.ts';
import { MAKEFILE_NAMES, readMakefile } from './makefile.ts';
import { nxScriptCall, nxTasksIn } from './nx-targets.ts';
import {
  readComposerScripts,
  readDenoTasks,
  readMiseTasks,
  readPoeTasks,
  readTaskfile,
  readToxEnvironments,
} from './other-runners.ts';
import { readPackageScripts } from './package-scripts.ts';
import type { Runner, Task } from './task.ts';

type FolderRunner = Exclude<Runner, 'ci'>;

/** Each runner's files, of which it reads the first that exists, and their reader. */
const RUNNERS: Record<
  FolderRunner,
  [names: string[], read: (text: string, file: string, workspace: FileReader) => Task[]]
> = {
  package: [['package.json'], readPackageScripts],
  make: [MAKEFILE_NAMES, (text, file, workspace) => readMakefile(text, file, workspace).tasks],
  just: [JUSTFILE_NAMES, (text, file) => readJustfile(text, file).tasks],
  task: [['Taskfile', 'taskfile', 'Taskfile.dist'].flatMap((name) => [`${name}.yml`, `${name}.yaml`]), readTaskfile],
  nx: [['project.json', 'package.json'], (_, file, workspace) => nxTasksIn(workspace, posix.dirname(file))],
  tox: [['tox.ini', 'tox.toml', 'pyproject.toml'], readToxEnvironments],
  poe: [['pyproject.toml'], readPoeTasks],
  mise: [['mise.toml', '.mise.toml'], readMiseTasks],
  composer: [['composer.json'], readComposerScripts],
  deno: [['deno.json', 'deno.jsonc'], readDenoTasks],
};

const known = new WeakMap<Workspace, Map<string, Task[]>>();

/** The tasks that one runner has in a folder. A file that cannot be read has none. */
export function tasksIn(workspace: Workspace, folder: string, runner: FolderRunner): Task[] {
  return memoised(
    memoised(known, workspace, () => new Map<string, Task[]>()),
    `${runner} ${folder}`,
    () => {
      const [names, read] = RUNNERS[runner];
      const file = names.map((name) => posix.join(folder, name)).find((path) => workspace.isFile(path));
      return (file && readIfValid(workspace, file, (text) => read(text, file, workspace))) || [];
    },
  );
}

/** Every task and CI job in the repository. */
export function allTasks(workspace: Workspace): Task[] {
  const tasks = Object.entries(RUNNERS).flatMap(([runner, [names]]) => {
    const folders = new Set(workspace.match(names.map((name) => `**/${name}`)).map((file) => posix.dirname(file)));
    return [...folders].flatMap((folder) => tasksIn(workspace, folder, runner as FolderRunner));
  });
  // Nx makes a target of every package script, and those are listed once.
  const isScript = ({ runner, steps, name }: Task): boolean =>
    runner === 'nx' && steps[0]?.script === nxScriptCall(name);
  const jobs = workspace.match(CI_FILES).flatMap((file) => readIfValid(workspace, file, readCiJobs) ?? []);
  return [...tasks.filter((task) => !isScript(task)), ...jobs];
}
