import { posix } from 'node:path';
import type { Finding } from '../../../core/finding.ts';
import { readDocument } from '../../../repo/settings/document.ts';
import { commandsOfTask } from '../../../repo/tasks/follow.ts';
import { readTaskfile } from '../../../repo/tasks/other-runners.ts';
import type { Task } from '../../../repo/tasks/task.ts';
import { tasksIn } from '../../../repo/tasks/tasks.ts';
import { scanTests } from '../code/scan.ts';
import { isRecipeFile, readRecipes } from '../config/commands.ts';
import { info, ok, type Diagnosis, type Remark } from '../diagnosis.ts';
import * as sets from '../file-sets.ts';
import { finding, type Place } from '../rules.ts';
import type { Survey } from '../survey.ts';

const START = ['dev', 'start', 'serve'];
const CHECK = /^(?:check|verify|ci|validate)$/;

interface Target {
  name: string;
  /** Absent for a check script, and for the check command that Gradle and Maven always have. */
  task?: Task;
}

export function verifyCommand(survey: Survey): Diagnosis {
  const runners = survey.select(sets.TASK_RUNNERS, sets.JVM_BUILDS, 'nx.json');
  const manifests = survey.select(sets.MANIFESTS, 'noxfile.py').filter((path) => !path.includes('/'));
  const hasRootEntry = runners.length + manifests.length > 0;
  // Packages in subfolders count only when the root has no entry point.
  const packages = hasRootEntry ? manifests.filter((path) => path === 'package.json') : survey.select(sets.PACKAGES);
  const entries = [...runners, ...packages, ...survey.select(sets.CHECK_SCRIPTS)];
  const defaultPlace = { file: entries.find((file) => file !== 'nx.json') ?? entries[0] ?? manifests[0] ?? 'justfile' };
  const hasTests =
    survey.code.some(({ isTest }) => isTest) ||
    survey.select(sets.JVM_TESTS).length > 0 ||
    scanTests(survey).files.length > 0;

  const observations: Diagnosis['observations'] = [];
  if (entries.length === 0) {
    const only = manifests.length > 0 ? `, only ${manifests.join(' and ')}` : '';
    observations.push(
      finding('no-task-runner', `There is no justfile, Makefile, Taskfile or package.json${only}.`, defaultPlace),
    );
  } else {
    const included = runners.length > 0 ? survey.select(sets.MAKE_INCLUDES) : [];
    const targets = [...entries, ...included].flatMap((file) => targetsIn(survey, file));
    // In an Nx workspace, `nx serve shop` starts an app from the root.
    const projects = runners.includes('nx.json') ? survey.select('**/project.json', sets.PACKAGES) : [];
    const ofProjects = projects.flatMap((file) => tasksIn(survey.workspace, posix.dirname(file), 'nx'));
    observations.push(
      runners.length > 0
        ? ok(`task runner: ${runners.join(', ')}`)
        : info('scripts are the entry points, with no task runner'),
      ...startCommand([...targets, ...ofProjects], packages.length > 0, defaultPlace),
      checkCommand(survey, targets, defaultPlace),
    );
  }
  observations.push(hasTests ? ok('there are tests') : finding('no-tests', 'There are no test files.', defaultPlace));
  return { observations, examined: { 'entry points': new Set([...entries, ...manifests]).size } };
}

function startCommand(targets: readonly Target[], isRequired: boolean, defaultPlace: Place): Diagnosis['observations'] {
  const start = targets.find(({ name }) => START.includes(name));
  if (start) return [ok(`\`${start.name}\` starts the project`)];
  return isRequired
    ? [finding('no-start-command', 'No dev, start or serve command starts the project.', defaultPlace)]
    : [];
}

function checkCommand(survey: Survey, targets: readonly Target[], defaultPlace: Place): Finding | Remark {
  const check =
    targets.find(({ name, task }) => !task || CHECK.test(name)) ??
    targets.find(({ task }) => task && runsTestsAndLint(survey, task));
  if (check) return ok(`\`${check.name}\` runs the checks`);
  return finding('no-check-command', 'No check, verify, ci or validate command runs all the checks.', defaultPlace);
}

function targetsIn(survey: Survey, file: string): Target[] {
  if (survey.select(sets.CHECK_SCRIPTS).includes(file)) return [{ name: file }];
  if (sets.JVM_BUILDS.includes(file)) return [{ name: file === 'pom.xml' ? 'mvn verify' : 'gradle check' }];
  return tasksOf(survey, file).flatMap((task) => [task.name, ...(task.aliases ?? [])].map((name) => ({ name, task })));
}

function tasksOf(survey: Survey, file: string): Task[] {
  if (isRecipeFile(file)) return survey.read(file, readRecipes)?.tasks ?? [];
  if (!file.endsWith('.json')) return survey.read(file, readTaskfile) ?? [];
  // Reading it through the survey reports a file that is broken.
  if (!survey.read(file, readDocument)) return [];
  return tasksIn(survey.workspace, posix.dirname(file), file === 'nx.json' ? 'nx' : 'package');
}

/** `all: lint test`, or a script that runs both, is a check command by another name. */
function runsTestsAndLint(survey: Survey, task: Task): boolean {
  const { needs } = task;
  if (needs.some((name) => /^test/.test(name)) && needs.some((name) => /lint|vet|clippy|type/.test(name))) return true;
  // A publishing hook is not a command that people run to check their work.
  if (/^(?:pre|post)|release|publish|version|deploy/.test(task.name)) return false;
  // Only the stage's inputs count, because a change to any other file would not run the stage again.
  const inputs = survey.select(sets.TASK_INPUTS);
  const kinds = commandsOfTask(survey.workspace, task)
    .filter(({ ignored, place }) => !ignored && place && inputs.includes(place.file))
    .map(({ tool }) => tool?.kind);
  return kinds.includes('test') && kinds.includes('lint');
}
