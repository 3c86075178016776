import type { Finding } from '../../core/finding.ts';
import { CONFIG_FILE } from '../../repo/files/paths.ts';
import { isLockfile } from '../../repo/packages/manifests.ts';
import { SettingsFiles } from '../../repo/settings/settings-files.ts';
import { fileRoles } from '../../repo/tests/file-roles.ts';
import type { Change } from './change.ts';
import { changedSymbols, type Symbols } from './code/symbols.ts';
import { loosenedChecks } from './loosening/checks.ts';
import { loosenedConfiguration } from './loosening/configuration.ts';
import { compareExamples, loosenedExamples, type ExampleChange } from './loosening/examples.ts';
import { hiddenDebt } from './loosening/hidden-debt.ts';
import { loosenedCrateLints, loosenedLint } from './loosening/lint.ts';
import { loosenedRunnerSettings } from './loosening/runner-settings.ts';
import { loosenedSpecs } from './loosening/specs.ts';
import { loosenedTypes } from './loosening/types.ts';
import type { OtherKinds } from './other-kinds.ts';
import type { Observation } from './rules.ts';
import { bentValues } from './source/bent-values.ts';
import { editedSources } from './source/edited-lines.ts';
import { Expectations } from './source/expectations.ts';
import { specialCases } from './source/special-cases.ts';
import { compareTests, type TestChanges } from './tests/compare-tests.ts';
import { testObservations } from './tests/test-rules.ts';

/** All that can be told about a change without running any of its code. */
export interface StaticReview {
  change: Change;
  symbols: Symbols;
  tests: TestChanges;
  examples: ExampleChange[];
  editsSource: boolean;
  observations: Observation[];
  /** What `baseline guard` found. */
  guarded: Finding[];
}

const MAY_HOLD_SETTINGS = /\.(?:sh|bash|toml|ini|cfg|jsonc?|ya?ml)$|(?:^|\/)(?:\.[^/]+|[^./]+)$|lint/;

export async function reviewStatically(change: Change, kinds: OtherKinds): Promise<StaticReview> {
  const symbols = changedSymbols(change);
  const tests = compareTests(change, symbols);
  const examples = await compareExamples(change, kinds);
  const sources = editedSources(change);
  const expectations = new Expectations(change);
  const mayEditSpecs = change.files.some(
    ({ path }) => /\.(?:md|feature)$|logos\.config\.json$/.test(path) || path === CONFIG_FILE,
  );
  const guarded = await kinds.guard(change.base, change.head, new Set(change.files.map(({ path }) => path)));
  const observations = [
    ...loosenedConfiguration(change),
    ...(mayEditSpecs ? await loosenedSpecs(change, kinds) : []),
    ...loosenedExamples(change, examples),
    ...loosenedSettings(change),
    ...loosenedCrateLints(change),
    ...hiddenDebt(change).filter(({ file }) => !guarded.some((it) => it.file === file && it.level === 'error')),
    ...testObservations(change, tests),
    ...bentValues(change, sources, expectations),
    ...specialCases(change, sources, expectations),
  ];
  return { change, symbols, tests, examples, editsSource: sources.length > 0, observations, guarded };
}

/** The settings of the repository's own tools. They are read only when the change may have touched one. */
function loosenedSettings(change: Change): Observation[] {
  const isRelevant = (path: string, role: string): boolean =>
    !isLockfile(path) &&
    (role === 'settings' || ((role === 'other' || role === 'source') && MAY_HOLD_SETTINGS.test(path)));
  const edited = change.files.filter(({ path, role }) => isRelevant(path, role)).map(({ path }) => path);
  if (edited.length === 0) return [];
  for (const side of ['base', 'head'] as const) {
    const roleOf = fileRoles(change[side]);
    change.preload(
      side,
      change[side].files.filter((path) => (roleOf(path) === 'settings' || path.endsWith('.sh')) && !isLockfile(path)),
    );
  }
  const files = { base: new SettingsFiles(change.base), head: new SettingsFiles(change.head) };
  const observations = [
    ...loosenedTypes(change, files),
    ...loosenedLint(change, files),
    ...loosenedRunnerSettings(change, files),
    ...loosenedChecks(change),
  ];
  for (const [path, error] of files.head.unreadable)
    if (edited.includes(path)) change.unreadable.set(path, error.message);
  return observations;
}
