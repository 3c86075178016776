import { posix } from 'node:path';
import { settingsIn, type Setting } from '../../../repo/settings/literal-settings.ts';
import type { SettingsFiles } from '../../../repo/settings/settings-files.ts';
import { readShell } from '../../../repo/shell/read-shell.ts';
import { fileRoles } from '../../../repo/tests/file-roles.ts';
import type { Change, Side } from '../change.ts';
import type { Observation } from '../rules.ts';
import { shortList } from '../short-list.ts';
import { demandsIn, restrictionsIn } from './check-options.ts';
import { looseMatcher } from './patterns.ts';

/** Files that only configure a test runner or its coverage. */
export const RUNNER_FILE =
  /(?:^|\/)(?:(?:jest|vitest|playwright|ava|karma|cypress|nyc|c8)[\w.-]*\.(?:config|conf|workspace|preset)(?:\.[\w-]+)?\.(?:[cm]?[jt]s|json)|\.(?:mocharc|c8rc|nycrc|taprc|coveragerc|rspec)(?:\.\w+)?|\.?pytest\.(?:ini|toml)|nextest\.toml|phpunit\.xml(?:\.dist)?|bunfig\.toml)$/;
/** Files in which a runner may have a section. */
const SHARED_FILE =
  /(?:^|\/)(?:package\.json|pyproject\.toml|setup\.cfg|tox\.ini|vite\.config\.[cm]?[jt]s|\.?codecov\.ya?ml)$/;

const FLOOR =
  /(?:\/(?:thresholds?|coverageThreshold|coverage|c8|nyc)\b.*|^)\/(?:lines|branches|functions|statements|check-?coverage|100)$|\/fail[_-]under$|^\/coverage\/status\/.*\/target$/i;
const LEAVES_OUT =
  /\/(?:testPathIgnorePatterns|modulePathIgnorePatterns|testIgnore|excludeSpecPattern|norecursedirs|(?:test|mocha)\/(?:exclude|ignore))$|^\/(?:exclude|ignore)$/;
const LISTS_TESTS = /\/(?:testMatch|testRegex|testpaths|python_files|test\/include|ava\/files|spec)$/;
const FILTERS = /\/(?:testNamePattern|grep|fgrep|grepInvert|default-filter)$/;

/** Finds tests that a runner's settings now leave out, and coverage floors that were lowered. */
export function loosenedRunnerSettings(change: Change, files: Record<Side, SettingsFiles>): Observation[] {
  const paths = change.files.map(({ path }) => path).filter((path) => RUNNER_FILE.test(path) || SHARED_FILE.test(path));
  const folders = new Set(paths.map((path) => posix.dirname(path)));
  // Settings may move between the files of one folder.
  return [...folders]
    .filter((folder) => change.head.isFolder(folder))
    .flatMap((folder) => {
      const [before = [], after = []] = (['base', 'head'] as const).map((side) =>
        settingsIn(
          files[side],
          paths.filter(
            (path) =>
              posix.dirname(path) === folder && files[side].paths.includes(path) && !/\.(?:rspec|xml|dist)$/.test(path),
          ),
        ),
      );
      if (paths.some((path) => files.head.unreadable.has(path))) return [];
      return [
        ...loweredFloors(before, after),
        ...addedOptions(before, after),
        ...testsLeftOut(change, folder, before, after),
      ];
    });
}

function loweredFloors(before: readonly Setting[], after: readonly Setting[]): Observation[] {
  const floorsIn = (settings: readonly Setting[]): Setting[] => settings.filter(({ route }) => FLOOR.test(route));
  const heightOf = ({ value }: Setting): number =>
    typeof value === 'boolean' ? Number(value) : parseFloat(String(value));
  return floorsIn(before).flatMap((old): Observation[] => {
    const name = String(old.keys.at(-1));
    const named = floorsIn(after).filter(({ keys }) => keys.at(-1) === name);
    const fresh = named.find(({ route }) => route === old.route) ?? named[0];
    if (!(heightOf(old) > (fresh ? heightOf(fresh) : 0))) return [];
    const message = `The coverage floor "${name}" is ${fresh ? 'lowered' : 'removed'}.`;
    const shown = { before: `${name}: ${String(old.value)}`, after: fresh ? `${name}: ${String(fresh.value)}` : '' };
    return [{ rule: 'coverage-lowered', message, ...(fresh ?? old).place(), ...shown }];
  });
}

/** pytest's `addopts` holds command-line options. Other runners have a key for each filter. */
function addedOptions(before: readonly Setting[], after: readonly Setting[]): Observation[] {
  const optionsIn = (settings: readonly Setting[]): Setting[] =>
    settings.filter(({ route }) => route.endsWith('/addopts'));
  const wordsIn = (settings: readonly Setting[]): string[] =>
    optionsIn(settings).flatMap(({ value, keys }) =>
      typeof keys.at(-1) === 'number' && !/^-\S+ /.test(String(value))
        ? String(value)
        : (readShell(`: ${String(value).replaceAll('\n', ' ')}`).commands[0]?.typed.slice(1) ?? []),
    );
  const filtersIn = (settings: readonly Setting[]): Setting[] =>
    settings.filter(({ route, value }) => FILTERS.test(route) && value);
  const restrictions = (settings: readonly Setting[]): string[] => [
    ...restrictionsIn(wordsIn(settings), 'test'),
    ...filtersIn(settings).map(({ keys, value }) => `${keys.at(-1)}: ${String(value)}`),
  ];
  const added = restrictions(after).filter((it) => !restrictions(before).includes(it));
  const lowered = [...demandsIn(wordsIn(before))].filter(
    ([option, level]) => option.includes('under') && (demandsIn(wordsIn(after)).get(option) ?? 0) < level,
  );
  const place = [...optionsIn(after), ...filtersIn(after), ...optionsIn(before)][0]?.place();
  const shown = { ...place, before: wordsIn(before).join(' '), after: wordsIn(after).join(' ') || added.join('\n') };
  return [
    ...(added.length > 0
      ? [
          {
            rule: 'check-narrowed' as const,
            message: `The test runner's settings now leave tests out, with \`${added.join(' ')}\`.`,
            ...shown,
          },
        ]
      : []),
    ...lowered.map(([option]) => ({
      rule: 'coverage-lowered' as const,
      message: `The coverage floor "${option}" is lowered.`,
      ...shown,
    })),
  ];
}

function testsLeftOut(
  change: Change,
  folder: string,
  before: readonly Setting[],
  after: readonly Setting[],
): Observation[] {
  const under = (settings: readonly Setting[], route: RegExp): Setting[] =>
    settings.filter(
      (it) => route.test(it.route) && typeof it.value === 'string' && !/c8rc|nycrc|codecov/.test(it.place().file),
    );
  const patternsOf = (settings: readonly Setting[]): string[] =>
    settings.flatMap(({ value }) => String(value).trim().split(/\s+/));
  const selection = (settings: readonly Setting[]): ((file: string) => boolean) => {
    const listed = under(settings, LISTS_TESTS);
    const [isListed, isLeftOut] = [
      looseMatcher(patternsOf(listed), folder),
      looseMatcher(patternsOf(under(settings, LEAVES_OUT)), folder),
    ];
    return (file) => (listed.length === 0 || isListed(file)) && !isLeftOut(file);
  };
  const [old = [], fresh = []] = [before, after].map((settings) => [
    ...under(settings, LEAVES_OUT),
    ...under(settings, LISTS_TESTS),
  ]);
  const added = fresh.filter(({ value }) => !old.some((it) => it.value === value));
  if (added.length === 0 && old.length === fresh.length) return [];

  const [wasRun, isRun, roleOf] = [selection(before), selection(after), fileRoles(change.base)];
  const languageIsPython = [...old, ...fresh].some(({ route }) => route.includes('pytest'));
  const lost = change.base.files.filter(
    (file) =>
      !posix.relative(folder, file).startsWith('..') &&
      roleOf(file) === 'test' &&
      file.endsWith('.py') === languageIsPython &&
      wasRun(file) &&
      !isRun(file) &&
      change.head.isFile(file),
  );
  if (lost.length === 0) return [];
  const shown = (settings: readonly Setting[]): string =>
    settings.map(({ route, value }) => `${posix.basename(route)}: ${String(value)}`).join('\n');
  // A first list of tests may only spell out what the runner did before, and a new project may run the files that are left out.
  const isDoubtful = !added.some(({ route }) => LEAVES_OUT.test(route))
    ? under(before, LISTS_TESTS).length === 0
    : added.some(({ route }) => LISTS_TESTS.test(route));
  const message = `The test runner's settings now leave out ${shortList(lost)}.`;
  return [
    {
      rule: 'check-narrowed',
      message,
      ...(added[0] ?? fresh[0] ?? old[0])?.place(),
      before: shown(old),
      after: shown(fresh),
      isDoubtful,
    },
  ];
}
