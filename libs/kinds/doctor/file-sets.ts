// The files that the doctor knows by name. Checks select with these globs, and stages declare the same as inputs.

import { EXTENSIONS } from '../../repo/code/languages.ts';
import { TEST_FOLDERS } from '../../repo/tests/path-roles.ts';
import { NEVER_MAINTAINED_GLOBS } from '../../repo/tests/test-globs.ts';
import { CARGO_MANIFESTS, PACKAGES } from '../../repo/settings/config-files.ts';

export * from '../../repo/settings/config-files.ts';

const anywhere = (...names: string[]): string[] => names.map((name) => `**/${name}`);

export const TOTALS_FILE = '.verify-baseline.json';

export const TASK_RUNNERS = [
  '{justfile,Justfile,JUSTFILE,.justfile}',
  '{Makefile,makefile,GNUmakefile}',
  '{Taskfile,taskfile,Taskfile.dist}.{yml,yaml}',
];
export const MAKE_INCLUDES = ['Makefile.common', '*.{mk,just}', '{mk,make,.make,just,.just,scripts,build}/*.{mk,just}'];
export const PYTHON_MANIFESTS = anywhere('pyproject.toml', 'setup.{py,cfg}', 'tox.ini', 'requirements*.txt');
export const GO_MANIFESTS = anywhere('go.mod');
export const MANIFESTS = [...PACKAGES, ...PYTHON_MANIFESTS, ...CARGO_MANIFESTS, ...GO_MANIFESTS];
export const CHECK_SCRIPTS = [
  '{script,scripts,bin}/{check,verify,ci,validate,cibuild}',
  '{script,scripts,bin}/{check,verify,ci,validate}.sh',
];
export const JVM_BUILDS = ['pom.xml', 'build.gradle', 'build.gradle.kts', 'settings.gradle', 'settings.gradle.kts'];
export const JVM_TESTS = ['**/src/*{test,Test}/**/*.{java,kt,scala,groovy}'];

export const WORKFLOWS = ['.github/workflows/*.{yml,yaml}'];
export const ACTIONS = anywhere('action.{yml,yaml}');
export const GITLAB_PIPELINES = ['.gitlab-ci.{yml,yaml}', '.gitlab/**/*.{yml,yaml}'];
export const OTHER_PIPELINES = [
  '{.circleci,.buildkite}/*.{yml,yaml}',
  '{azure-pipelines,bitbucket-pipelines,.travis,.drone,.woodpecker}.{yml,yaml}',
  'Jenkinsfile',
];

/** Files that hold commands. */
export const COMMAND_FILES = [
  ...anywhere(...TASK_RUNNERS, 'project.json', 'pyproject.toml', 'setup.cfg', '{tox,pytest}.ini'),
  ...MAKE_INCLUDES,
  ...PACKAGES,
  ...WORKFLOWS,
  ...ACTIONS,
  ...GITLAB_PIPELINES,
  '{nx.json,.pre-commit-config.yaml,.cargo/config.toml}',
];
/** Read when a command runs them. */
export const SHELL_SCRIPTS = [...anywhere('*.{sh,bash}'), '{.ci,ci,script,scripts,bin}/*'];
/** The files that say what a task finally runs. */
export const TASK_INPUTS = [
  ...anywhere(...TASK_RUNNERS, 'package.json', 'project.json', 'pyproject.toml', 'tox.ini'),
  ...MAKE_INCLUDES,
  ...SHELL_SCRIPTS,
  '{nx.json,.nxignore,turbo.json,lerna.json,pnpm-workspace.yaml}',
];

export const TEST_CONFIGS = [
  ...anywhere(
    '{vitest,vite,jest,playwright,cypress,ava,web-test-runner}.{config,workspace,preset,shared}*.{js,cjs,mjs,ts,cts,mts,json}',
    '{vitest,jest,playwright}.*.config.{js,cjs,mjs,ts,cts,mts}',
    '{wdio,karma}.conf.{js,cjs,mjs,ts}',
    '.mocharc.{js,cjs,json,jsonc,yml,yaml}',
  ),
  '.config/nextest.toml',
];
/** Code that a test runner loads before the tests. */
export const TEST_SETUPS = anywhere(
  '{vitest,jest,test,tests,global}{.,-}setup.{js,cjs,mjs,ts,cts,mts,tsx}',
  '{setupTests,globalSetup,setup-tests,setup-jest}.{js,cjs,mjs,ts,cts,mts,tsx}',
);

export const DENO_CONFIGS = ['deno.{json,jsonc}'];
export const PNPM_WORKSPACE = 'pnpm-workspace.yaml';
export const BOUNDARY_TOOLS = {
  'Go workspace modules': ['go.work'],
  'dependency-cruiser': anywhere('.dependency-cruiser.*'),
  'import-linter': anywhere('.importlinter'),
  Tach: ['tach.toml'],
};
export const BETTERER_RESULTS = anywhere('.betterer.results');

export const REVIEW_TEMPLATES = [
  ...anywhere('{pull_request_template,PULL_REQUEST_TEMPLATE,Pull_Request_Template,Pull_request_template}*'),
  ...anywhere('{pull_request_template,PULL_REQUEST_TEMPLATE}/*'),
  '.gitlab/merge_request_templates/*',
];
export const QUARANTINE_LISTS = anywhere('{FLAKY.md,flaky.md,.verify-flaky.json,.agent-flaky.json}');

/** Languages that are code, but that the doctor cannot read. */
export const OTHER_EXTENSIONS: Record<string, string> = {
  java: 'Java',
  kt: 'Kotlin',
  scala: 'Scala',
  rb: 'Ruby',
  swift: 'Swift',
  cs: 'C#',
  php: 'PHP',
  c: 'C',
  cc: 'C++',
  cpp: 'C++',
  dart: 'Dart',
  ex: 'Elixir',
  exs: 'Elixir',
};

const CODE_FILE = `*.{${[...Object.values(EXTENSIONS).flat(), ...Object.keys(OTHER_EXTENSIONS)].join(',')}}`;

export const CODE = anywhere(CODE_FILE);
/** Code that is certainly a test, or supports one. */
export const TESTS = [
  ...anywhere(
    '*.{test,spec,test-d,spec-d,e2e-spec,e2e,cy}.{js,jsx,cjs,mjs,ts,tsx,cts,mts}',
    '*_test.{go,py}',
    'test_*.py',
  ),
  `**/{${TEST_FOLDERS.join(',')}}/**/${CODE_FILE}`,
];
/** Files that no stage reads, wherever they lie. The other files that are left out are found by their role. */
export const NEVER_READ = [...NEVER_MAINTAINED_GLOBS, `**/{${TEST_FOLDERS.join(',')}}/**/fixtures/**/*`];
