import { plural } from '../../../core/plural.ts';
import { ignoresFakeClock } from '../code/javascript-determinism.ts';
import { MOCK_LIBRARY } from '../code/mock-libraries.ts';
import { readSetup, scanTests, testsMockNetwork } from '../code/scan.ts';
import type { Signal, Nondeterminism } from '../code/signal.ts';
import { commandsOf, findCommand } from '../config/commands.ts';
import { entriesAt } from '../../../core/mapping.ts';
import { readDocument } from '../../../repo/settings/document.ts';
import { settingsIn } from '../../../repo/settings/literal-settings.ts';
import { ok, type Diagnosis } from '../diagnosis.ts';
import { MANIFESTS, TASK_RUNNERS, TEST_CONFIGS, TEST_SETUPS } from '../file-sets.ts';
import { finding } from '../rules.ts';
import type { Survey } from '../survey.ts';
import { notExamined } from './languages.ts';

const FAULTS: Record<Nondeterminism, string> = {
  'fixed-wait': 'A test waits for a fixed time',
  'real-clock': 'A test reads the real clock',
  'unseeded-random': 'A test uses unseeded randomness',
  'network-call': 'A test calls another machine',
};
// A dependency starts a line or a string, or ends a Go module's path.
const MOCK_DEPENDENCY =
  /(?:^[ \t]*|["'/])(?:responses|vcrpy|pytest-(?:vcr|recording|httpx)|httpretty|respx|requests[-_]mock|httpmock|gock|go-vcr|wiremock|mockito)(?=["'[=<>~;]|[ \t]*$| +(?:[=<>~]|v\d))/m;

export function determinism(survey: Survey): Diagnosis {
  const { files, sightings } = scanTests(survey);
  const settings = settingsIn(survey, survey.select(TEST_CONFIGS));
  const setup = survey.select(TEST_SETUPS).flatMap((path) => survey.read(path, readSetup) ?? []);
  const has = (signals: readonly Signal[], kind: Signal['kind']): boolean =>
    signals.some((signal) => signal.kind === kind);

  const faults = sightings.filter(({ kind }) => kind in FAULTS);
  const isMocked =
    has(faults, 'network-call') &&
    (has([...sightings, ...setup], 'network-mock') || dependsOnMock(survey) || testsMockNetwork(survey));
  const isFrozen =
    has(setup, 'fake-clock') ||
    settings.some(({ route, value }) => route.endsWith('/fakeTimers/enableGlobally') && value);
  const isExcused = {
    'fixed-wait': isFrozen,
    'real-clock': isFrozen,
    'unseeded-random': false,
    'network-call': isMocked,
  };
  const findings = faults
    .filter((fault) => !isExcused[fault.kind as Nondeterminism] || ignoresFakeClock(fault))
    .map(({ kind, text, ...place }) =>
      finding(kind as Nondeterminism, `${FAULTS[kind as Nondeterminism]}: ${text.slice(0, 120)}.`, place, {
        content: text,
      }),
    );

  const hasZone =
    has([...sightings, ...setup], 'time-zone') ||
    settings.some(({ route }) => /\/(?:TZ|timezoneId)$/.test(route)) ||
    findCommand(commandsOf(survey), /(?:^|[ =])TZ ?=/);
  const defaultPlace = {
    file:
      survey.select(TASK_RUNNERS)[0] ?? survey.select('package.json')[0] ?? survey.select(MANIFESTS)[0] ?? 'justfile',
  };
  return {
    observations: [
      ...(findings.length === 0 && files.length > 0
        ? [ok(`no fixed wait, real clock, randomness or network call in ${plural(files.length, 'test file')}`)]
        : findings),
      ...notExamined(
        survey.code.filter(({ isTest }) => isTest),
        'tests',
      ),
      hasZone
        ? ok('the time zone is fixed')
        : finding('time-zone', 'No command or test configuration fixes the time zone.', defaultPlace),
    ],
    examined: { 'test files read for determinism': files.length },
  };
}

function dependsOnMock(survey: Survey): boolean {
  return survey.select(MANIFESTS).some((path) => {
    if (!path.endsWith('.json')) return survey.read(path, namesMockLibrary);
    const data = survey.read(path, readDocument)?.data;
    return ['dependencies', 'devDependencies'].some((key) =>
      entriesAt(data, key).some(([name]) => MOCK_LIBRARY.test(name)),
    );
  });
}

function namesMockLibrary(text: string): boolean {
  return MOCK_DEPENDENCY.test(text.replace(/#.*|^(?:name|description|keywords) ?=.*/gm, ''));
}
