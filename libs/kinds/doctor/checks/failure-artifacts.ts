import { commandsOf, findCommand } from '../config/commands.ts';
import { settingsIn } from '../../../repo/settings/literal-settings.ts';
import { gitlabUploads, isAllRemote, RUNS_TESTS, workflowUploads, type Upload } from '../config/uploads.ts';
import { info, ok, type Diagnosis } from '../diagnosis.ts';
import { GITLAB_PIPELINES, JVM_BUILDS, OTHER_PIPELINES, TEST_CONFIGS, WORKFLOWS } from '../file-sets.ts';
import { finding } from '../rules.ts';
import type { Survey } from '../survey.ts';

const JUNIT_OR_REPORT_FILE = /junit|--outputFile|--json-?report|--report-log|--jsonfile|--test-reporter[= ]tap/i;
const JSON_OUTPUT = /--?(?:reporters?|format|message-format|R)[= ][\w,-]{0,40}json|--?json(?: |$)/;
const CHECKER = /test|jest|mocha|cypress|rspec|lint|\bnx\b/;
const EVIDENCE = /report|result|junit|\blogs?\b|coverage|cov\b|trace|screenshot|video|snapshot/i;
const PRODUCT = /\b(?:dist|release)\b|\.(?:tgz|tar|zip|whl|jar|deb|rpm|exe|dmg|apk|vsix|crate|nupkg)\b/;
const WRITES_NO_REPORT = /^(?:(?:uses|rm|rimraf|mkdir|cat|cp|mv) |.*\bverigraph |\S+ (?:install|add|i|get) )/;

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
  const testPipelines = files
    .filter((path) => !/release|publish|deploy/i.test(path))
    .filter((path) => testing.has(path) || /\b(?:ci|tests?|checks?|verify)\b[^/]*$/i.test(path));
  const main = testPipelines[0] ?? files[0];
  const defaultPlace = { file: main ?? '.github/workflows/ci.yml' };
  const examined = { 'CI files': files.length };

  if (unseen.length > 0 && files.every((file) => unseen.includes(file))) {
    return { observations: [info(`the jobs of ${unseen.join(', ')} were not examined`)], examined };
  }
  const uploads = [
    ...workflows.flatMap((file) => workflowUploads(survey, file)),
    ...gitlabUploads(survey, ownPipelines),
  ].filter((upload) =>
    isEvidence(
      upload,
      files.some((file) => testing.has(file)),
    ),
  );
  const kept = uploads.find(({ survivesFailure }) => survivesFailure);
  const lost = uploads.find(({ file }) => file === main || testPipelines.includes(file));
  const observations: Diagnosis['observations'] = [];
  if (kept) observations.push(ok(`${kept.file} uploads artifacts after a failure`));
  else if (lost)
    observations.push(
      finding('artifact-on-success-only', 'Artifacts are uploaded only when nothing has failed.', lost, {
        content: 'an upload',
      }),
    );
  else if (main)
    observations.push(finding('no-artifact', 'When a check fails in CI, nothing is uploaded.', defaultPlace));
  else observations.push(finding('no-ci', 'There is no GitHub workflow or GitLab pipeline.', defaultPlace));
  observations.push(
    writesReport(survey)
      ? ok('tests write a machine-readable report')
      : finding('no-test-report', 'No test command or configuration writes a JUnit or JSON report.', defaultPlace),
  );
  return { observations, examined };
}

/** A built package, a site and verigraph's own reports say nothing about why a test failed. */
function isEvidence({ paths, followsTests }: Upload, areTestsRun: boolean): boolean {
  if (/verigraph/.test(paths) && !followsTests) {
    return paths.split(/[\n,]/).some((path) => !path.includes('verigraph') && EVIDENCE.test(path));
  }
  return EVIDENCE.test(paths) || (!PRODUCT.test(paths) && (followsTests === true || !areTestsRun));
}

function writesReport(survey: Survey): boolean {
  // Gradle and Maven write JUnit XML without being asked.
  if (survey.select(JVM_BUILDS).length > 0) return true;
  const commands = commandsOf(survey).filter(({ text }) => !WRITES_NO_REPORT.test(text));
  if (findCommand(commands, JUNIT_OR_REPORT_FILE) ?? findCommand(commands, JSON_OUTPUT, CHECKER)) return true;
  return settingsIn(survey, survey.select(TEST_CONFIGS, 'package.json')).some(({ route, value }) => {
    if (/coverage|ependencies/i.test(route)) return false;
    return /\/junit\/path$/.test(route) || (/\/reporters?$/.test(route) && /junit|xunit|json/i.test(String(value)));
  });
}
