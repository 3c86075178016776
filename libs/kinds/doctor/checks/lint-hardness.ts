import { scanSources } from '../code/scan.ts';
import { commandsOf, findCommand, type Command } from '../config/commands.ts';
import { groupBy } from '../../../core/collections.ts';
import { javascriptLintConfigs } from '../../../repo/settings/javascript-linters.ts';
import type { LintConfig, Linter } from '../../../repo/settings/lint-config.ts';
import { goLintConfigs, pythonLintConfigs } from '../../../repo/settings/other-linters.ts';
import { settingsIn } from '../../../repo/settings/literal-settings.ts';
import { info, ok, type Diagnosis } from '../diagnosis.ts';
import { CARGO_MANIFESTS, GO_LINT_CONFIGS, PYTHON_LINT_CONFIGS } from '../file-sets.ts';
import { finding } from '../rules.ts';
import type { Survey } from '../survey.ts';
import { notExamined, projectFile, sourcesOf } from './languages.ts';

type Observations = Diagnosis['observations'];

const NO_WARNINGS = /--max-?warnings[= ]0(?!\d)/i;
const FAILS_ON_WARNINGS: Partial<Record<Linter, (commands: Command[]) => unknown>> = {
  ESLint: (commands) =>
    commands.some(({ text }) => NO_WARNINGS.test(text) && !/\b(?:oxlint|stylelint|solhint)\b/.test(text)),
  Biome: (commands) => findCommand(commands, /--error-on-warnings/),
  oxlint: (commands) => findCommand(commands, /--deny-warnings/) ?? findCommand(commands, /\boxlint\b/, NO_WARNINGS),
};
const GENERATOR =
  /(?:^| |\/)(?:graphql-codegen|gql-gen|protoc|openapi-typescript|openapi-generator(?:-cli)?|oapi-codegen|(?:go|buf|prisma|sqlc) generate)(?: |$)/;
const GENERATING_TASK = /codegen|^generate$/;
// These generate a site or a scaffold, not code that must stay in step with a source.
const OTHER_GENERATOR = /\b(?:nuxt|nuxi|nx|ng|hexo|plop|hygen|turbo|playwright) /;
const INSTALLS = /^(?:uses |which |command |\S+ (?:install|add|get) )|^sudo apt/;
const DRIFT_GATE = /--exit-code|--quiet|--porcelain|status (?:-s|--short)/;

export function lintHardness(survey: Survey): Diagnosis {
  const commands = commandsOf(survey);
  const sources = sourcesOf(survey);
  const javascript = groupBy(javascriptLintConfigs(survey), ({ linter }) => linter);
  const linters = [
    ...[...javascript].flatMap(([linter, configs]) => javascriptLint(survey, linter, configs, commands)),
    ...pythonLint(survey, commands),
    ...goLint(survey, commands),
    ...rustLint(survey, commands),
  ];
  const lacksLinter = javascript.size === 0 && (linters.length === 0 || survey.select('package.json').length > 0);
  return {
    observations: [
      ...(lacksLinter ? [info('there is no ESLint, Biome or oxlint configuration')] : []),
      ...linters,
      ...(linters.length === 0 ? notExamined(sources, 'lint settings') : []),
      ...drift(commands),
    ],
  };
}

function javascriptLint(survey: Survey, linter: Linter, configs: LintConfig[], commands: Command[]): Observations {
  const files = configs.map(({ file }) => file);
  // A team may keep Biome as its formatter beside another linter.
  const hasOtherLinter = javascriptLintConfigs(survey).some((other) => !other.checksNothing);
  if (configs.every(({ checksNothing }) => checksNothing)) return hasOtherLinter ? [] : emptyLinter(configs);
  const failsOnWarnings =
    FAILS_ON_WARNINGS[linter]?.(commands) ||
    settingsIn(survey, files).some(({ route, value }) => route === '/options/denyWarnings' && value);
  if (failsOnWarnings) return [ok(`${linter} fails on warnings`)];
  const warnings = configs
    .flatMap(({ rules }) => rules)
    .filter(({ severity }) => severity === 'warn')
    .map(({ name, place }) =>
      finding('lint-warning', `The ${linter} rule ${name} only warns.`, place(), { syntax: name }),
    );
  // A shared rule is seen once for every configuration that uses it.
  const distinct = new Map(warnings.map((warning) => [`${warning.file}:${warning.line} ${warning.message}`, warning]));
  const run = findCommand(commands, new RegExp(`(?:^| )${linter.toLowerCase()}(?: |$)`));
  const place = run?.place() ?? { file: files[0] ?? '' };
  return [
    ...(warnings.length > 0 ? distinct.values() : [ok(`no ${linter} rule is set to warn`)]),
    finding('warnings-allowed', `No command makes ${linter} fail on warnings.`, place),
  ];
}

/** A finding when the repository configures linters and leaves none of them a rule. */
function emptyLinter(configs: readonly LintConfig[]): Observations {
  const [first] = configs;
  if (!first || configs.some(({ checksNothing }) => !checksNothing)) return [];
  return [finding('no-lint-rule', `The configuration leaves ${first.linter} no rule to check.`, { file: first.file })];
}

function pythonLint(survey: Survey, commands: Command[]): Observations {
  const file = projectFile(survey, 'python');
  if (!file) return [];
  const configs = pythonLintConfigs(survey);
  const isSetUp =
    configs.length + survey.select(PYTHON_LINT_CONFIGS).length > 0 ||
    findCommand(commands, /\b(?:ruff(?![ -]format)|flake8|pylint|rye lint|hatch (?:fmt|check))\b/);
  if (!isSetUp) return [finding('no-python-linter', 'Neither ruff, flake8 nor pylint is set up.', { file })];
  return [emptyLinter(configs)[0] ?? ok('Python is linted')];
}

function goLint(survey: Survey, commands: Command[]): Observations {
  const file = projectFile(survey, 'go');
  if (!file) return [];
  const isSetUp = survey.select(GO_LINT_CONFIGS).length > 0 || findCommand(commands, /golangci-lint/);
  if (!isSetUp) return [finding('no-go-linter', 'golangci-lint is not set up.', { file })];
  return [emptyLinter(goLintConfigs(survey))[0] ?? ok('Go is linted')];
}

function rustLint(survey: Survey, commands: Command[]): Observations {
  const file = projectFile(survey, 'rust');
  if (!file) return [];
  const settings = settingsIn(survey, survey.select(CARGO_MANIFESTS, '.cargo/config.toml'));
  const denies =
    commands.some(
      ({ text }) =>
        /(?:-D ?|--deny[= ])warnings|CARGO_BUILD_WARNINGS=deny/.test(text) && !text.startsWith('RUSTDOCFLAGS'),
    ) ||
    settings.some(
      ({ route, value }) =>
        /\/lints\/rust\/warnings(?:\/level)?$/.test(route) && /^(?:deny|forbid)$/.test(String(value)),
    ) ||
    settings.some(({ route, value }) => route.endsWith('/rustflags') && /warnings/.test(String(value))) ||
    scanSources(
      survey,
      survey.code.filter(({ language }) => language === 'rust'),
    ).sightings.some(({ kind }) => kind === 'denies-warnings');
  return [
    denies
      ? ok('Rust warnings are denied')
      : finding('rust-warnings-allowed', 'Nothing makes Rust warnings fail the build.', { file }),
  ];
}

function drift(commands: Command[]): Observations {
  const generator = commands.find(
    ({ text, task = '' }) =>
      !INSTALLS.test(text) && (GENERATOR.test(text) || (GENERATING_TASK.test(task) && !OTHER_GENERATOR.test(text))),
  );
  if (!generator) return [];
  const isGated =
    findCommand(commands, /\bgit (?:--no-pager )?(?:diff|status)/, DRIFT_GATE) ??
    findCommand(commands, /codegen|generate/, / --check\b/);
  const message = `\`${generator.text.slice(0, 80)}\` generates code, and nothing fails when the committed copy is out of date.`;
  return [
    isGated
      ? ok('generated code is checked for drift')
      : finding('generated-drift', message, generator.place(), { content: 'a generator' }),
  ];
}
