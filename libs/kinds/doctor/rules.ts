import type { Finding, Level } from '../../core/finding.ts';
import type { Place } from '../../repo/settings/settings-files.ts';
import { nativeLink } from './native-links.ts';

export const CHECK_IDS = [
  'verify-command',
  'determinism',
  'failure-artifacts',
  'module-boundary',
  'type-strict',
  'lint-hardness',
  'escape-ratchet',
  'evidence-template',
  'flaky-quarantine',
] as const;

export type CheckId = (typeof CHECK_IDS)[number];

const RECORD = 'Where there is no baseline yet, `verigraph baseline init` records the old ones.';
const NOTE = '`FLAKY: #issue @owner due YYYY-MM-DD`';

/** Each rule's remedy, and the official documentation for it. */
const ADVICE = {
  'no-task-runner': ['Add a justfile, Makefile or Taskfile with a `check` target.', 'https://just.systems/man/en/'],
  'no-start-command': [
    'Add a `dev`, `start` or `serve` script or target that starts the project.',
    'https://docs.npmjs.com/cli/v11/using-npm/scripts',
  ],
  'no-check-command': [
    'Add a `check`, `verify`, `ci` or `validate` script or target that runs types, lint and tests, and use it in CI.',
    'https://docs.npmjs.com/cli/v11/using-npm/scripts',
  ],
  'no-tests': ['Add a first test, and run it from the check command.', 'https://nodejs.org/api/test.html'],
  'fixed-wait': [
    'Wait for the condition itself, or advance a fake clock.',
    'https://playwright.dev/docs/api/class-page#page-wait-for-timeout',
  ],
  'real-clock': ['Pass in a fixed time, or freeze the clock.', 'https://vitest.dev/api/vi#vi-setsystemtime'],
  'unseeded-random': ['Use a fixed value or a seeded generator.', 'https://vitest.dev/api/vi#vi-spyon'],
  'network-call': ['Mock the service, or start one on loopback.', 'https://mswjs.io/docs/'],
  'time-zone': [
    'Set TZ=UTC in the test command, the test configuration or the `env` of the workflow.',
    'https://www.gnu.org/software/libc/manual/html_node/TZ-Variable.html',
  ],
  'no-ci': [
    'Add a workflow that runs the check command on every change.',
    'https://docs.github.com/en/actions/get-started/quickstart',
  ],
  'no-artifact': [
    'Upload reports and logs in a step with `if: ${{ !cancelled() }}`; in GitLab, set `artifacts: when: always`.',
    'https://github.com/actions/upload-artifact',
  ],
  'artifact-on-success-only': [
    'Give the step `if: ${{ !cancelled() }}`, `always()` or `failure()`; in GitLab, set `when: always`.',
    'https://docs.github.com/en/actions/reference/workflows-and-actions/expressions#status-check-functions',
  ],
  'no-test-report': [
    'Have the test runner write JUnit XML or JSON, and upload the file.',
    'https://docs.gitlab.com/ci/testing/unit_test_report_examples/',
  ],
  'no-boundary': [
    'Split the code into workspace packages, or forbid imports between layers with a lint rule.',
    'https://eslint.org/docs/latest/rules/no-restricted-imports',
  ],
  'loose-types': [
    'Turn on `strict` and `noUncheckedIndexedAccess` in tsconfig.json, or in a file that it extends.',
    'https://www.typescriptlang.org/tsconfig/#strict',
  ],
  'loose-python-types': [
    'Set `strict = true` for mypy, or `typeCheckingMode = "strict"` for pyright.',
    'https://mypy.readthedocs.io/en/stable/command_line.html#cmdoption-mypy-strict',
  ],
  'lint-warning': [
    'Make the rule an error, and record the old violations as suppressions.',
    'https://eslint.org/docs/latest/use/suppressions',
  ],
  'warnings-allowed': [
    'Run ESLint with `--max-warnings=0`, Biome with `--error-on-warnings`, and oxlint with `--deny-warnings`.',
    'https://eslint.org/docs/latest/use/command-line-interface#--max-warnings',
  ],
  'no-lint-rule': ["Turn on the linter's recommended rules.", 'https://eslint.org/docs/latest/use/configure/rules'],
  'no-python-linter': ['Run `ruff check` from the check command.', 'https://docs.astral.sh/ruff/linter/'],
  'no-go-linter': ['Run `golangci-lint run` from the check command.', 'https://golangci-lint.run/'],
  'rust-warnings-allowed': [
    'Run `cargo clippy -- -D warnings` from the check command.',
    'https://doc.rust-lang.org/clippy/continuous_integration/index.html',
  ],
  'generated-drift': [
    'In CI, generate the code and then run `git diff --exit-code`.',
    'https://git-scm.com/docs/git-diff#Documentation/git-diff.txt---exit-code',
  ],
  'eslint-disable': [
    `Fix what the rule reports. ${RECORD}`,
    'https://eslint.org/docs/latest/use/configure/rules#disabling-rules',
  ],
  'ts-ignore': [`Fix the type error. ${RECORD}`, 'https://typescript-eslint.io/rules/ban-ts-comment/'],
  'any-type': [
    `Name the type, or use \`unknown\` and narrow it. ${RECORD}`,
    'https://www.typescriptlang.org/docs/handbook/2/everyday-types.html#any',
  ],
  'py-type-ignore': [
    `Fix what the checker reports. ${RECORD}`,
    'https://mypy.readthedocs.io/en/stable/error_codes.html',
  ],
  'go-nolint': [`Fix what the linter reports. ${RECORD}`, 'https://golangci-lint.run/docs/linters/false-positives/'],
  'rust-unwrap': [
    `Return the error with \`?\`, or handle it. ${RECORD}`,
    'https://doc.rust-lang.org/book/ch09-02-recoverable-errors-with-result.html',
  ],
  'rust-unsafe': [`Use a safe abstraction. ${RECORD}`, 'https://doc.rust-lang.org/reference/unsafe-keyword.html'],
  'rust-allow': [
    `Fix what the lint reports. ${RECORD}`,
    'https://doc.rust-lang.org/reference/attributes/diagnostics.html',
  ],
  'over-total': [
    'Remove the additions: the limit only goes down. `git diff` shows what was added.',
    'https://git-scm.com/docs/git-diff',
  ],
  'no-review-template': [
    'Add a template that asks for the commands to reproduce the result, and for evidence.',
    'https://docs.github.com/en/communities/using-templates-to-encourage-useful-issues-and-pull-requests/creating-a-pull-request-template-for-your-repository',
  ],
  'weak-review-template': [
    'Ask for the commands to reproduce the result, and for evidence such as logs or screenshots.',
    'https://docs.github.com/en/communities/using-templates-to-encourage-useful-issues-and-pull-requests/creating-a-pull-request-template-for-your-repository',
  ],
  'test-only': [
    'Remove the focus: it silently skips the other tests. No baseline excuses it.',
    'https://vitest.dev/config/allowonly',
  ],
  'test-skip': [
    `Mend the test, or put a current ${NOTE} note above it and name the issue in FLAKY.md.`,
    'https://vitest.dev/guide/filtering#skipping-suites-and-tests',
  ],
  'test-retry': [
    'Remove the retry, which hides a flaky test, and quarantine the test instead.',
    'https://playwright.dev/docs/test-retries',
  ],
  'unreadable-file': [
    'Mend the file, or mark it `linguist-generated` or `linguist-vendored` in .gitattributes if it is not yours.',
    'https://docs.github.com/en/repositories/working-with-files/managing-files/customizing-how-changed-files-appear-on-github',
  ],
} as const;

export type Rule = keyof typeof ADVICE;

export const RULES = Object.keys(ADVICE) as Rule[];

export type { Place };

/**
 * The findings that have a place, and that a baseline therefore holds. Something missing, such as a template, is not
 * among them, since a baseline would hide the next step. Nor are clocks and random numbers, which are often harmless.
 */
export const RATCHETED_RULES: readonly Rule[] = [
  ...(['eslint-disable', 'ts-ignore', 'any-type', 'py-type-ignore', 'go-nolint'] as const),
  ...(['rust-unwrap', 'rust-unsafe', 'rust-allow', 'over-total', 'unreadable-file'] as const),
  ...(['test-skip', 'test-retry', 'fixed-wait', 'network-call'] as const),
  ...(['loose-types', 'loose-python-types', 'lint-warning', 'warnings-allowed', 'rust-warnings-allowed'] as const),
  ...(['no-lint-rule', 'generated-drift', 'artifact-on-success-only', 'weak-review-template'] as const),
];

/** The check that reports a rule about code. */
export function checkOfRule(rule: string): CheckId {
  if (rule.startsWith('test-')) return 'flaky-quarantine';
  return rule === 'fixed-wait' || rule === 'network-call' ? 'determinism' : 'escape-ratchet';
}

interface FindingOptions extends Pick<Finding, 'content' | 'syntax' | 'alwaysNew' | 'unexamined'> {
  /** Default `warn`. */
  level?: Level;
}

/** A finding with its rule's advice. A signal from a scan can serve as `place`, and brings its identity along. */
export function finding(
  rule: Rule,
  message: string,
  { file, line = 1, declaration, syntax }: Place & Pick<Finding, 'declaration' | 'syntax'>,
  options: FindingOptions = {},
): Finding {
  const [remedy, usualLink] = ADVICE[rule];
  const advice = `${remedy} See ${nativeLink(rule, file) ?? usualLink}`;
  const identity = { ...(declaration && { declaration }), ...(syntax !== undefined && { syntax }) };
  return { rule, level: 'warn', message, advice, file, line, ...identity, ...options };
}
