import { describe, expect, it } from 'vitest';
import { SOURCE, TEST, manifest, rowOf, verdictOf, workflow } from './examine.ts';

describe('verify-command', () => {
  const SCRIPTS = manifest({ dev: 'vite', check: 'vitest' });

  it.each([
    ['a runner and scripts', { ...SCRIPTS, justfile: 'dev:\n  a\ncheck *args:\n  b\n' }, 'ok'],
    ['scripts alone', SCRIPTS, 'info'],
    ['targets in place of scripts', { ...manifest({}), Makefile: '.PHONY: ci\nserve ci: build\n\ta\n' }, 'ok'],
    ['a Taskfile', { 'Taskfile.yml': 'tasks:\n  verify:\n    cmds: [a]' }, 'ok'],
    ['a target that needs tests and lint', { Makefile: 'include rules.mk', 'rules.mk': 'all: lint test\n' }, 'ok'],
    ['a target in an included folder', { Makefile: 'include mk/*.mk', 'mk/test.mk': 'check:\n' }, 'ok'],
    ['a script that runs tests and lint', manifest({ dev: 'a', lint: 'eslint', all: 'npm run lint && jest' }), 'info'],
    ['a script that ignores lint', manifest({ dev: 'a', all: 'eslint; jest' }), 'no-check-command'],
    [
      'Nx targets',
      {
        ...manifest({}),
        'nx.json': {},
        'project.json': { targets: { check: {} } },
        'a/project.json': { targets: { serve: {} } },
      },
      'ok',
    ],
    ['Gradle', { 'build.gradle.kts': '' }, 'ok'],
    ['a target that builds a program', { Makefile: 'bin/shop:\n\tgo build' }, 'no-check-command'],
    ['a check script', { 'scripts/check': '#!/bin/sh' }, 'info'],
    ['packages only in folders', { 'web/package.json': SCRIPTS['package.json'] }, 'info'],
    ['a runner with other targets', { Makefile: '# check:\nCHECK := a\nhtml:\n\ta\n' }, 'no-check-command'],
    ['a runner in a folder', { 'docs/Makefile': 'check:\n\ta' }, 'no-task-runner'],
    ['names that are no scripts', manifest({}, { config: { dev: 1, check: 1 } }), 'no-start-command no-check-command'],
  ])('%s', async (_, files, expected) => {
    expect(await verdictOf('verify-command', { ...TEST, ...files })).toBe(expected);
  });

  it('needs tests, which Rust may keep inline', async () => {
    const runner = { Makefile: 'check:\n' };
    expect(await verdictOf('verify-command', { ...runner, ...SOURCE })).toBe('no-tests');
    expect(await verdictOf('verify-command', { ...runner, 'src/a.rs': '// #[test]' })).toBe('no-tests');
    expect(await verdictOf('verify-command', { ...runner, 'src/a.rs': '#[test]\nfn a() {}' })).toBe('ok');
  });
});

describe('failure-artifacts', () => {
  const REPORT = manifest({ test: 'vitest run --reporter=junit' });
  const upload = (condition) => `{ uses: actions/upload-artifact@v4${condition ? `, if: "${condition}"` : ''} }`;
  const uploadOf = (path, condition) => upload(condition).replace(/ }$/, `, with: { path: ${path} } }`);
  const action = (...steps) => ({ '.github/actions/keep/action.yml': `runs:\n  steps: [${steps.join(', ')}]` });
  const LOST = 'artifact-on-success-only';

  it.each([
    ...[
      'always()',
      '${{ always() }}',
      'failure()',
      '${{ !cancelled() }}',
      'success() || failure()',
      'matrix.a && always()',
    ].map((condition) => [condition, workflow('run: npm test', upload(condition)), 'ok']),
    ['no condition', workflow('run: npm test', upload()), LOST],
    ['a condition that excludes failure', workflow(upload('!failure()')), LOST],
    ['the condition on another step', workflow('{ run: a, if: always() }', upload()), LOST],
    ['a step in a comment', workflow(`run: a # ${upload('always()')}`), 'no-artifact'],
    [
      'a composite action that is always called',
      { ...workflow('{ uses: ./.github/actions/keep, if: always() }'), ...action(upload()) },
      'ok',
    ],
    [
      'a composite action that runs the tests',
      { ...workflow('uses: ./.github/actions/keep/'), ...action('{ run: a }', upload('always()')) },
      'ok',
    ],
    [
      'a composite action that is skipped',
      { ...workflow('run: a', 'uses: ./.github/actions/keep'), ...action(upload('always()')) },
      LOST,
    ],
    ['a composite action that nothing calls', { ...workflow('run: a'), ...action(upload('always()')) }, 'no-artifact'],
    [
      "reports beside verigraph's own",
      workflow('run: ./ci', uploadOf('"reports/\\n.verigraph/out"', 'always()')),
      'ok',
    ],
    ['a built package', workflow('run: npm test', uploadOf('shop.tar.gz')), 'no-artifact'],
    [
      'a job that runs no test',
      {
        ...workflow('run: npm test'),
        '.github/workflows/site.yml': `jobs: { site: { steps: [${uploadOf('out', 'always()')}] } }`,
      },
      'no-artifact',
    ],
    [
      'GitLab jobs that share an anchor',
      {
        '.gitlab-ci.yml': `.a: &a { artifacts: { when: always } }\n${Array.from({ length: 120 }, (_, n) => `job${n}: *a`).join('\n')}`,
      },
      'ok',
    ],
    ['GitLab', { '.gitlab-ci.yml': 'test:\n  artifacts: { when: always, paths: [a] }' }, 'ok'],
    [
      'a GitLab template',
      {
        '.gitlab-ci.yml':
          'spec:\n  inputs: {}\n---\n.keep:\n  artifacts: { when: on_failure }\ntest:\n  extends: .keep\n  script: !reference [.a, b]',
      },
      'ok',
    ],
    [
      'a GitLab template that nothing extends',
      { '.gitlab-ci.yml': '.keep:\n  artifacts: { when: always }\ntest:\n  artifacts: { paths: [a] }' },
      LOST,
    ],
    ['another service', { '.circleci/config.yml': 'jobs: {}' }, 'info'],
    [
      'a job that is turned off',
      { '.github/workflows/ci.yml': `jobs:\n  a:\n    if: false\n    steps: [${upload('always()')}]` },
      'no-artifact',
    ],
    ['a status function in a string', workflow(upload("inputs.when == 'always()'")), LOST],
    ['no CI', {}, 'no-ci'],
  ])('%s', async (_, files, expected) => {
    expect(await verdictOf('failure-artifacts', { ...REPORT, ...files })).toBe(expected);
  });

  it.each([
    [{ 'vitest.config.ts': "export default { test: { reporters: ['default', ['junit', {}]] } };" }, 'ok'],
    [{ 'pyproject.toml': '[tool.pytest.ini_options]\naddopts = "--junitxml=out.xml"' }, 'ok'],
    [manifest({ clean: 'rm -f junit.xml' }), 'no-test-report'],
    [{ Makefile: 'test:\n\tgo test -json ./...' }, 'ok'],
    [{ 'vitest.config.ts': "export default { test: { coverage: { reporter: ['json'] } } };" }, 'no-test-report'],
    [manifest({ a: 'gh pr list --format json # junit' }, { devDependencies: { 'jest-junit': '1' } }), 'no-test-report'],
  ])('looks for a report in %j', async (files, expected) => {
    expect(await verdictOf('failure-artifacts', { ...workflow(upload('always()')), ...files })).toBe(expected);
  });

  it('names the line of a broken workflow', async () => {
    const { findings } = await rowOf('failure-artifacts', { '.github/workflows/ci.yml': 'on: push\njobs: a: b\n' });
    expect(findings).toMatchObject([{ rule: 'unreadable-file', line: 2 }]);
  });

  it.each([
    ['Maven writes one by itself', { 'pom.xml': '' }, 'ok'],
    ["verigraph's report is not the tests'", manifest({ report: 'verigraph report --format junit' }), 'no-test-report'],
  ])('a test report: %s', async (_, files, expected) => {
    expect(await verdictOf('failure-artifacts', { ...workflow(upload('always()')), ...files })).toBe(expected);
  });
});

it.each([
  [{ '.github/pull_request_template.md': '## Steps to reproduce\n## Screenshots' }, 'ok'],
  [{ '.github/PULL_REQUEST_TEMPLATE/a.md': '复现命令', 'docs/PULL_REQUEST_TEMPLATE.md': '证据' }, 'ok'],
  [{ '.gitlab/merge_request_templates/Default.md': 'REPRO and EVIDENCE' }, 'ok'],
  [{ 'pull_request_template.md': 'Reprocess for traceability' }, 'weak-review-template'],
  [{ 'pull_request_template.md': 'Evidence' }, 'weak-review-template'],
  [SOURCE, 'no-review-template'],
])('evidence-template: %j', async (files, expected) => {
  expect(await verdictOf('evidence-template', files)).toBe(expected);
});
