import { commandsOf, findCommand } from '../config/commands.ts';
import { settingsIn } from '../../../repo/settings/literal-settings.ts';
import { gitlabUploads, isAllRemote, workflowUploads } from '../config/uploads.ts';
import { info, ok, type Diagnosis } from '../diagnosis.ts';
import { GITLAB_PIPELINES, OTHER_PIPELINES, TEST_CONFIGS, WORKFLOWS } from '../file-sets.ts';
import { finding } from '../rules.ts';
import type { Survey } from '../survey.ts';

const JUNIT_OR_REPORT_FILE = /junit|--outputFile|--json-?report|--report-log|--jsonfile|--test-reporter[= ]tap/i;
const JSON_OUTPUT = /--?(?:reporters?|format|message-format|R)[= ][\w,-]{0,40}json|--?json(?: |$)/;
const CHECKER = /test|jest|mocha|cypress|rspec|lint|\bnx\b/;
const RUNS_TESTS = /^(?!test |uses ).{0,200}\b(?:tests?|pytest|vitest|jest|tox|nextest)\b/;
const WRITES_NO_REPORT = /^(?:(?:uses|rm|rimraf|mkdir|cat|cp|mv) |\S+ (?:install|add|i|get) )/;

export function failureArtifacts(survey: Survey): Diagnosis {
  const workflows = survey.select(WORKFLOWS);
  const pipelines = survey.select(GITLAB_PIPELINES);
  const ownPipelines = pipelines.some((path) => !path.includes('/')) ? pipelines : [];
  const files = [...workflows, ...ownPipelines];
  const unseen = [...survey.select(OTHER_PIPELINES), ...workflows.filter((file) => isAllRemote(survey, file))];
  const testing = new Set(
    commandsOf(survey)
      .filter(({ text }) => RUNS_TESTS.test(text))
      .map(({ file }) => file),
  );
  // What a release uploads is its product, not evidence.
  const likely = files
    .filter((path) => !/release|publish|deploy/i.test(path))
    .filter((path) => testing.has(path) || /\b(?:ci|tests?|checks?|verify)\b[^/]*$/i.test(path));
  const main = likely[0] ?? files[0];
  const home = { file: main ?? '.github/workflows/ci.yml' };
  const examined = { 'CI files': files.length };

  if (unseen.length > 0 && files.every((file) => unseen.includes(file))) {
    return { says: [info(`the jobs of ${unseen.join(', ')} were not examined`)], examined };
  }
  const uploads = [
    ...workflows.flatMap((file) => workflowUploads(survey, file)),
    ...gitlabUploads(survey, ownPipelines),
  ];
  const kept = uploads.find(({ survivesFailure }) => survivesFailure);
  const lost = uploads.find(({ file }) => file === main || likely.includes(file));
  const says: Diagnosis['says'] = [];
  if (kept) says.push(ok(`${kept.file} uploads artifacts after a failure`));
  else if (lost)
    says.push(finding('artifact-on-success-only', 'Artifacts are uploaded only when nothing has failed.', lost));
  else if (main) says.push(finding('no-artifact', 'When a check fails in CI, nothing is uploaded.', home));
  else says.push(finding('no-ci', 'There is no GitHub workflow or GitLab pipeline.', home));
  says.push(
    writesReport(survey)
      ? ok('tests write a machine-readable report')
      : finding('no-test-report', 'No test command or configuration writes a JUnit or JSON report.', home),
  );
  return { says, examined };
}

function writesReport(survey: Survey): boolean {
  const commands = commandsOf(survey).filter(({ text }) => !WRITES_NO_REPORT.test(text));
  if (findCommand(commands, JUNIT_OR_REPORT_FILE) ?? findCommand(commands, JSON_OUTPUT, CHECKER)) return true;
  return settingsIn(survey, survey.select(TEST_CONFIGS, 'package.json')).some(({ route, value }) => {
    if (/coverage|ependencies/i.test(route)) return false;
    return /\/junit\/path$/.test(route) || (/\/reporters?$/.test(route) && /junit|xunit|json/i.test(String(value)));
  });
}
