import { scanTests } from '../code/scan.ts';
import { entriesAt, readDocument, stringsAt } from '../config/document.ts';
import { isRecipeFile, readRecipes } from '../config/task-runner.ts';
import { info, ok, type Diagnosis } from '../diagnosis.ts';
import { MANIFESTS, OTHER_ENTRY_POINTS, PACKAGES, TASK_RUNNERS } from '../file-sets.ts';
import { finding } from '../rules.ts';
import type { Survey } from '../survey.ts';

const START = ['dev', 'start', 'serve'];
const CHECK = ['check', 'verify', 'ci', 'validate'];

export function verifyCommand(survey: Survey): Diagnosis {
  const runners = survey.select(TASK_RUNNERS);
  const manifests = survey.select(MANIFESTS, OTHER_ENTRY_POINTS).filter((path) => !path.includes('/'));
  const hasRootEntry = runners.length + manifests.length > 0;
  // Packages in folders speak for the repository only when nothing at its root does.
  const packages = hasRootEntry ? manifests.filter((path) => path === 'package.json') : survey.select(PACKAGES);
  const entries = [...runners, ...packages];
  const targets = entries.flatMap((file) => targetsIn(survey, file));
  const tests = survey.code.filter(({ isTest }) => isTest).length || scanTests(survey).files.length;
  const home = { file: entries[0] ?? manifests[0] ?? 'justfile' };

  const says: Diagnosis['says'] = [];
  if (entries.length === 0) {
    const only = manifests.length > 0 ? `, only the conventions of ${manifests.join(' and ')}` : '';
    says.push(finding('no-task-runner', `No task runner or script runs all the checks${only}.`, home));
  } else {
    says.push(
      runners.length > 0
        ? ok(`task runner: ${runners.join(', ')}`)
        : info('no task runner: the package.json scripts are the entry points'),
    );
    const start = targets.find(({ name }) => START.includes(name));
    if (start) says.push(ok(`\`${start.name}\` starts the project`));
    else if (packages.length > 0)
      says.push(finding('no-start-command', 'No dev, start or serve command starts the project.', home));
    const check =
      targets.find(({ name }) => CHECK.includes(name)) ?? targets.find(({ needs }) => runsTestsAndLint(needs));
    says.push(
      check
        ? ok(`\`${check.name}\` runs the checks`)
        : finding('no-check-command', 'No check, verify, ci or validate command runs all the checks.', home),
    );
  }
  says.push(tests > 0 ? ok('there are tests') : finding('no-tests', 'There are no test files.', home));
  return { says, examined: { 'entry points': new Set([...entries, ...manifests]).size } };
}

function targetsIn(survey: Survey, file: string): { name: string; needs: string[] }[] {
  if (isRecipeFile(file))
    return [...(survey.read(file, readRecipes)?.targets ?? [])].map(([name, needs]) => ({ name, needs }));
  const data = survey.read(file, readDocument)?.data;
  return entriesAt(data, file.endsWith('.json') ? 'scripts' : 'tasks').flatMap(([name, task]) =>
    [name, ...stringsAt(task, 'aliases')].map((alias) => ({ name: alias, needs: stringsAt(task, 'deps') })),
  );
}

// `all: lint test` is a check command by another name.
function runsTestsAndLint(needs: readonly string[]): boolean {
  return needs.some((name) => /^tests?$/.test(name)) && needs.some((name) => /lint|vet|clippy|type/.test(name));
}
