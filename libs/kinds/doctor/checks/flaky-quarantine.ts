import { today } from '../../../core/date.ts';
import type { Finding } from '../../../core/finding.ts';
import { plural } from '../../../core/plural.ts';
import { readSetup, scanTests, type Sighting } from '../code/scan.ts';
import type { Identity } from '../code/signal.ts';
import { commandsOf } from '../config/commands.ts';
import { settingsIn } from '../../../repo/settings/literal-settings.ts';
import { info, ok, type Diagnosis } from '../diagnosis.ts';
import { PACKAGES, PYTHON_TOOL_CONFIGS, QUARANTINE_LISTS, TEST_CONFIGS, TEST_SETUPS } from '../file-sets.ts';
import { finding, type Place } from '../rules.ts';
import type { Survey } from '../survey.ts';
import { againstLimit } from '../totals/limit.ts';
import { readTotals } from '../totals/totals-file.ts';
import { notExamined } from './languages.ts';
import { noteProblem, listedIssues } from './quarantine-note.ts';

const RETRY_FLAG = /--(?:retries|retry|retry\.count)[= ][1-9]/;
const RETRY_PLUGIN = /--reruns(?:[= ][1-9]|$)|--rerun-fails(?!=0)|--force-flaky|NEXTEST_RETRIES=[1-9]/;
const TEST_RUNNER = /test|jest|mocha|cypress|cucumber|wdio|e2e/;
const DOWNLOADER = /\b(?:curl|wget|pip3?|apt(?:-get)?|docker)\b/;
const EMBEDDED_RETRY_SETTING = /^\/mocha\/retries$|^\/(?:tool[:/])?pytest(?:\/ini_options)?\/reruns$/;
// A retry setting stands directly on the runner, a project or a profile. The same key deeper down means something else.
const RETRY_SETTING =
  /^(?:\/default|\/module\/exports)?(?:\/(?:test|projects|workspace|e2e|component|mochaOpts|overrides|profile\/[^/]+))*\/(?:retry|retries|specFileRetries)(?:\/(?:runMode|count))?$/;

export function flakyQuarantine(survey: Survey): Diagnosis {
  const { files, sightings } = scanTests(survey);
  const examined = { 'test files': files.length };
  const unread = notExamined(
    survey.code.filter(({ isTest }) => isTest),
    'tests',
  );
  const of = (kind: Sighting['kind']): Sighting[] => sightings.filter((sighting) => sighting.kind === kind);
  const focused = of('test-only').map(({ text, ...place }) =>
    finding('test-only', `A focused test: ${text}`, place, { level: 'error', content: text, alwaysNew: true }),
  );
  if (files.length === 0 && of('test-skip').length === 0) {
    const absence = survey.code.some(({ isTest }) => isTest) ? 'no test file was examined' : 'there are no test files';
    return { observations: [...focused, ...(unread.length > 0 ? unread : [info(absence)])], examined };
  }
  const canFocus = files.some(({ language }) => language === 'javascript');
  const retried = retries(survey, of('test-retry'));
  return {
    observations: [
      ...(focused.length > 0
        ? focused
        : [canFocus ? ok('no focused test') : info('only JavaScript tests can be focused')]),
      ...skips(survey, of('test-skip')),
      ...(retried.length > 0 ? retried : [ok('no retries')]),
      ...unread,
    ],
    examined,
  };
}

function skips(survey: Survey, found: Sighting[]): Diagnosis['observations'] {
  const totals = readTotals(survey.workspace);
  if (found.length === 0) return [ok('no skipped test')];
  const lists = survey.select(QUARANTINE_LISTS);
  const listed = lists.length > 0 ? new Set(lists.flatMap((path) => survey.read(path, listedIssues) ?? [])) : undefined;
  const unconditional = found.filter(({ skip }) => !skip?.conditional);
  const unquarantined = unconditional.flatMap(({ text, skip, ...place }) => {
    const problem = noteProblem(skip?.note, listed, today());
    const options = { content: text, ...(problem?.hasExpired && { alwaysNew: true }) };
    return problem ? finding('test-skip', `The skip ${text} ${problem.text}.`, place, options) : [];
  });
  const counts = [
    [unconditional.length - unquarantined.length, 'quarantined skip'],
    [found.length - unconditional.length, 'conditional skip'],
  ] as const;
  return [
    ...[againstLimit(survey, 'test-skip', found, totals) ?? []].flat(),
    ...unquarantined,
    ...counts.filter(([count]) => count > 0).map(([count, noun]) => ok(plural(count, noun))),
  ];
}

function retries(survey: Survey, inTests: Sighting[]): Finding[] {
  const retry = (what: string, place: Place & Identity): Finding =>
    finding('test-retry', `Failing tests are retried: ${what}`, place, { content: what });
  const inSetups = survey
    .select(TEST_SETUPS)
    .flatMap((file) => (survey.read(file, readSetup) ?? []).map((signal) => ({ ...signal, file })))
    .filter(({ kind }) => kind === 'test-retry');
  const settings = [
    ...settingsIn(survey, survey.select(TEST_CONFIGS)).filter(({ route }) => RETRY_SETTING.test(route)),
    ...settingsIn(survey, survey.select(PACKAGES, PYTHON_TOOL_CONFIGS, '**/pytest.ini')).filter(({ route }) =>
      EMBEDDED_RETRY_SETTING.test(route),
    ),
  ];
  const findings = [
    ...[...inTests, ...inSetups].map((sighting) => retry(sighting.text, sighting)),
    ...settings
      .filter(({ value }) => Number(value) > 0)
      .map(({ keys, route, value, place }) => retry(`${keys.at(-1)}: ${value}`, { ...place(), syntax: route })),
    ...commandsOf(survey)
      .filter(
        ({ text }) =>
          RETRY_PLUGIN.test(text) || (RETRY_FLAG.test(text) && TEST_RUNNER.test(text) && !DOWNLOADER.test(text)),
      )
      .map(({ text, place }) => retry(text.slice(0, 120), { ...place(), syntax: 'a flag' })),
  ];
  return [...new Map(findings.map((found) => [`${found.file}:${found.line}`, found])).values()];
}
