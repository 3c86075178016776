import type { Finding } from '../../../core/finding.ts';
import { scanTests } from '../code/scan.ts';
import { entriesAt, stringsAt } from '../../../core/mapping.ts';
import { readDocument } from '../../../repo/settings/document.ts';
import { isRecipeFile, readRecipes } from '../config/task-runner.ts';
import { info, ok, type Diagnosis, type Remark } from '../diagnosis.ts';
import { CHECK_SCRIPTS, MAKE_INCLUDES, MANIFESTS, OTHER_ENTRY_POINTS, PACKAGES, TASK_RUNNERS } from '../file-sets.ts';
import { finding, type Place } from '../rules.ts';
import type { Survey } from '../survey.ts';

const START = ['dev', 'start', 'serve'];
const CHECK = /^(?:check|verify|ci|validate)$|^(?:scripts?|bin)\/\w+(?:\.sh)?$/;

interface Target {
  name: string;
  needs: string[];
}

export function verifyCommand(survey: Survey): Diagnosis {
  const runners = survey.select(TASK_RUNNERS);
  const manifests = survey.select(MANIFESTS, OTHER_ENTRY_POINTS).filter((path) => !path.includes('/'));
  const hasRootEntry = runners.length + manifests.length > 0;
  // Packages in folders speak for the repository only when nothing at its root does.
  const packages = hasRootEntry ? manifests.filter((path) => path === 'package.json') : survey.select(PACKAGES);
  const entries = [...runners, ...packages, ...survey.select(CHECK_SCRIPTS)];
  const home = { file: entries[0] ?? manifests[0] ?? 'justfile' };
  const hasTests = survey.code.some(({ isTest }) => isTest) || scanTests(survey).files.length > 0;

  const says: Diagnosis['says'] = [];
  if (entries.length === 0) {
    const only = manifests.length > 0 ? `, only ${manifests.join(' and ')}` : '';
    says.push(finding('no-task-runner', `There is no justfile, Makefile, Taskfile or package.json${only}.`, home));
  } else {
    const included = runners.length > 0 ? survey.select(MAKE_INCLUDES) : [];
    const targets = [...entries, ...included].flatMap((file) => targetsIn(survey, file));
    says.push(
      runners.length > 0
        ? ok(`task runner: ${runners.join(', ')}`)
        : info('scripts are the entry points, with no task runner'),
      ...startCommand(targets, packages.length > 0, home),
      checkCommand(targets, home),
    );
  }
  says.push(hasTests ? ok('there are tests') : finding('no-tests', 'There are no test files.', home));
  return { says, examined: { 'entry points': new Set([...entries, ...manifests]).size } };
}

function startCommand(targets: readonly Target[], isRequired: boolean, home: Place): Diagnosis['says'] {
  const start = targets.find(({ name }) => START.includes(name));
  if (start) return [ok(`\`${start.name}\` starts the project`)];
  return isRequired ? [finding('no-start-command', 'No dev, start or serve command starts the project.', home)] : [];
}

function checkCommand(targets: readonly Target[], home: Place): Finding | Remark {
  const check = targets.find(({ name }) => CHECK.test(name)) ?? targets.find(({ needs }) => runsTestsAndLint(needs));
  if (check) return ok(`\`${check.name}\` runs the checks`);
  return finding('no-check-command', 'No check, verify, ci or validate command runs all the checks.', home);
}

function targetsIn(survey: Survey, file: string): Target[] {
  if (survey.select(CHECK_SCRIPTS).includes(file)) return [{ name: file, needs: [] }];
  if (isRecipeFile(file))
    return [...(survey.read(file, readRecipes)?.targets ?? [])].map(([name, needs]) => ({ name, needs }));
  const data = survey.read(file, readDocument)?.data;
  return entriesAt(data, file.endsWith('.json') ? 'scripts' : 'tasks').flatMap(([name, task]) =>
    [name, ...stringsAt(task, 'aliases')].map((alias) => ({ name: alias, needs: stringsAt(task, 'deps') })),
  );
}

// `all: lint test` is a check command by another name.
function runsTestsAndLint(needs: readonly string[]): boolean {
  return needs.some((name) => /^test/.test(name)) && needs.some((name) => /lint|vet|clippy|type/.test(name));
}
