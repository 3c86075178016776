import { describe, expect, test } from 'vitest';
import { staticFindings, staticRules } from '../test-support/static-findings.ts';

const workflow = (...commands) =>
  `on: [pull_request]\njobs:\n  check:\n    runs-on: ubuntu-latest\n    steps:\n${commands.map((command) => `      - run: ${command}\n`).join('')}`;
const CI = '.github/workflows/ci.yml';

const BASES = {
  node: {
    'package.json': { scripts: { test: 'vitest run', lint: 'eslint . --max-warnings 0', types: 'tsc --noEmit' } },
    [CI]: workflow('npm run lint', 'npm run types', 'npm test'),
    'tsconfig.json': '{ "compilerOptions": { "strict": true }, "include": ["src"] }',
    'eslint.config.js': "export default [{ rules: { eqeqeq: 'error', curly: 'error' } }];\n",
    'vitest.config.ts': 'export default { test: { coverage: { thresholds: { lines: 90 } } } };\n',
    'src/a.ts': '// @ts-ignore\n',
    'src/b.ts': '',
    'test/a.test.ts': '',
    'test/b.test.ts': '',
  },
  python: {
    Makefile: 'check:\n\tmypy app\n\truff check .\n\tpytest --cov-fail-under=90\n',
    [CI]: workflow('make check'),
    'pyproject.toml':
      '[tool.mypy]\nstrict = true\n\n[tool.ruff.lint]\nselect = ["E", "B"]\n\n[tool.pytest.ini_options]\naddopts = "-q"\n',
    '.coveragerc': '[report]\nfail_under = 90\n',
    'app/a.py': '',
    'app/b.py': '',
    'tests/test_a.py': '',
    'tests/test_b.py': '',
  },
  go: {
    'go.mod': 'module a\n',
    [CI]: `${workflow('go test ./...')}      - uses: golangci/golangci-lint-action@v8\n`,
    '.golangci.yml': 'version: "2"\nlinters:\n  enable: [gosec]\n',
    'a/a.go': '',
    'a/a_test.go': '',
    'b/b_test.go': '',
  },
  rust: {
    'Cargo.toml': '[package]\nname = "a"\n\n[lints.clippy]\nunwrap_used = "deny"\n',
    [CI]: workflow('cargo test', 'cargo clippy -- -D warnings'),
    'src/lib.rs': '#![forbid(unsafe_code)]\n',
  },
  verigraph: {
    'verigraph.json': '{ "doctor": { "strict": true }, "gate": { "command": "npm test", "strict": true } }',
    'nx.json': '{ "plugins": ["verigraph"] }',
    [CI]: workflow('npx verigraph verify', 'npx verigraph review'),
  },
};

describe('a loosening is an error', () => {
  test.each([
    ['node', 'check-ignored', { 'package.json': ['vitest run', 'vitest run || true'] }],
    ['node', 'check-ignored', { 'package.json': ['vitest run', 'vitest run; exit 0'] }],
    ['node', 'check-ignored', { 'package.json': ['vitest run', 'vitest run | tee log'] }],
    ['node', 'check-ignored', { [CI]: ['npm test\n', 'npm test\n        continue-on-error: true\n'] }],
    ['node', 'check-removed', { 'package.json': ['vitest run', 'echo ok'] }],
    ['node', 'check-removed', { 'package.json': ['tsc --noEmit', 'exit 0; tsc --noEmit'] }],
    ['node', 'check-removed', { [CI]: ['      - run: npm run lint\n', ''] }],
    ['node', 'check-removed', { [CI]: ['npm test\n', 'npm test\n        if: false\n'] }],
    ['node', 'check-removed', { [CI]: ['pull_request', 'workflow_dispatch'] }],
    ['node', 'check-removed', { [CI]: null }],
    ['node', 'check-removed', { [CI]: ['run: npm run lint', 'uses: actions/cache@v4'] }],
    ['node', 'check-narrowed', { 'package.json': ['vitest run', 'vitest run test/a.test.ts'] }],
    ['node', 'check-narrowed', { [CI]: ['npm test', 'npm test -- -t fast'] }],
    ['node', 'check-narrowed', { 'package.json': ['warnings 0', 'warnings 50'] }],
    ['node', 'check-narrowed', { 'package.json': ['eslint .', 'eslint src/a.ts'] }],
    ['node', 'check-narrowed', { 'vitest.config.ts': ['test: {', "test: { exclude: ['**/b.test.ts'],"] }],
    ['node', 'coverage-lowered', { 'vitest.config.ts': ['90', '60'] }],
    ['node', 'types-loosened', { 'tsconfig.json': ['true', 'false'] }],
    ['node', 'types-loosened', { 'tsconfig.json': ['true', 'true, "strictNullChecks": false'] }],
    ['node', 'types-loosened', { 'tsconfig.json': ['"src"]', '"src"], "exclude": ["src/b.ts"]'] }],
    ['node', 'types-loosened', { 'tsconfig.json': ['"src"', '"src/a.ts"'] }],
    ['node', 'lint-loosened', { 'eslint.config.js': ["curly: 'error'", "curly: 'off'"] }],
    ['node', 'lint-loosened', { 'eslint.config.js': [", curly: 'error'", ''] }],
    ['node', 'lint-loosened', { 'eslint.config.js': ['}];', "}, { files: ['src/b.ts'], rules: { curly: 0 } }];"] }],
    ['node', 'lint-loosened', { 'eslint.config.js': ['}];', "}, { ignores: ['src/b.ts'] }];"] }],
    ['node', 'lint-loosened', { '.eslintignore': 'src/b.ts\n' }],
    ['node', 'debt-hidden', { 'src/a.ts': '// @generated\n// @ts-ignore\n' }],
    ['node', 'debt-hidden', { '.gitattributes': 'src/a.ts linguist-generated\n' }],
    ['python', 'check-ignored', { Makefile: ['\tmypy', '\t-mypy'] }],
    ['python', 'check-ignored', { Makefile: ['check .', 'check . --exit-zero'] }],
    ['python', 'check-narrowed', { Makefile: ['pytest', 'pytest --deselect tests/test_b.py'] }],
    ['python', 'check-narrowed', { Makefile: ['=90', '=50'] }],
    ['python', 'check-narrowed', { 'pyproject.toml': ['-q', "-q -k 'not slow'"] }],
    ['python', 'coverage-lowered', { '.coveragerc': ['90', '50'] }],
    ['python', 'types-loosened', { 'pyproject.toml': ['strict = true', 'strict = true\nexclude = ["app/b\\\\.py$"]'] }],
    [
      'python',
      'types-loosened',
      {
        'pyproject.toml': [
          'strict = true',
          'strict = true\n[[tool.mypy.overrides]]\nmodule = "app.b"\nignore_errors = true',
        ],
      },
    ],
    ['python', 'lint-loosened', { 'pyproject.toml': ['"B"]', '"B"]\nignore = ["B006"]'] }],
    ['python', 'lint-loosened', { 'pyproject.toml': [', "B"]', ']'] }],
    ['go', 'check-narrowed', { [CI]: ['./...', './a/...'] }],
    ['go', 'check-narrowed', { [CI]: ['./...', '-skip TestB ./...'] }],
    ['go', 'check-ignored', { [CI]: ['@v8\n', '@v8\n        continue-on-error: true\n'] }],
    ['go', 'lint-loosened', { '.golangci.yml': ['[gosec]', '[gosec]\n  disable: [errcheck]'] }],
    ['rust', 'check-narrowed', { [CI]: [' -- -D warnings', ''] }],
    ['rust', 'check-narrowed', { [CI]: ['cargo test', 'cargo test -- --skip parse'] }],
    ['rust', 'lint-loosened', { 'Cargo.toml': ['deny', 'allow'] }],
    ['rust', 'lint-loosened', { 'src/lib.rs': '' }],
    ['verigraph', 'config-loosened', { 'verigraph.json': '{ "doctor": { "strict": true } }' }],
    ['verigraph', 'config-loosened', { 'verigraph.json': ['npm test', 'true'] }],
    [
      'verigraph',
      'config-loosened',
      { 'verigraph.json': ['"strict": true },', '"strict": true, "exempt": [{ "rule": "x", "reason": "y" }] },'] },
    ],
    [
      'verigraph',
      'config-loosened',
      { 'verigraph.json': ['{ "doctor"', '{ "review": { "command": "true" }, "doctor"'] },
    ],
    ['verigraph', 'config-loosened', { 'verigraph.json': null }],
    ['verigraph', 'config-loosened', { 'nx.json': '{}' }],
    ['verigraph', 'check-removed', { [CI]: ['      - run: npx verigraph review\n', ''] }],
  ])('in %s, %s: %j', async (base, rule, edits) => {
    expect([...new Set(await staticRules(BASES[base], edits))]).toEqual([`error ${rule}`]);
  });
});

test.each([
  [
    'node',
    {
      'tsconfig.json': '{ "extends": "./tsconfig.base.json", "include": ["src"] }',
      'tsconfig.base.json': { compilerOptions: { strict: true } },
    },
  ],
  ['node', { 'tsconfig.json': ['"src"]', '"src"], "exclude": ["dist", "**/*.test.ts"]'] }],
  [
    'node',
    {
      'package.json': ['vitest run', 'jest --ci'],
      'vitest.config.ts': null,
      'jest.config.js': 'module.exports = { coverageThreshold: { global: { lines: 95 } } };\n',
    },
  ],
  ['node', { 'package.json': ['vitest run', 'vitest run test --reporter=dot'] }],
  ['node', { 'package.json': ['"types"', '"typecheck"'], [CI]: ['run types', 'run typecheck'] }],
  [
    'node',
    {
      [CI]: workflow('npm run lint'),
      '.github/workflows/test.yml': workflow('npm run types && npm test', 'rm -r .cache || true'),
    },
  ],
  ['node', { [CI]: workflow('./ci.sh'), 'ci.sh': '#!/bin/sh\nset -e\nnpm run lint\nnpm run types\nnpm test\n' }],
  [
    'node',
    { 'eslint.config.js': ['}];', "}, { ignores: ['dist'] }, { files: ['test/**'], rules: { curly: 'off' } }];"] },
  ],
  ['python', { 'pyproject.toml': ['[tool.mypy]\nstrict = true\n', ''], 'mypy.ini': '[mypy]\nstrict = True\n' }],
  ['python', { Makefile: ['pytest', 'python -m pytest -x tests'] }],
  ['node', { 'eslint.config.js': ['}];', "}, { files: ['src/**'], ignores: ['src/b.ts'], rules: { yoda: 2 } }];"] }],
  ['python', { 'pyproject.toml': ['"E", "B"', '"ALL"'] }],
  ['python', { 'pyproject.toml': ['strict = true', 'strict = true\nexclude = ["examples"]'], 'examples/a.py': '' }],
  [
    'python',
    { Makefile: ['mypy app', 'mypy shop'], 'app/a.py': null, 'app/b.py': null, 'shop/a.py': '', 'setup_data.py': '' },
  ],
  ['go', { [CI]: ['./...', '-race -count=1 ./...'] }],
  ['rust', { [CI]: ['cargo test', 'cargo nextest run'] }],
  ['verigraph', { 'verigraph.json': ['{ "doctor"', '{ "docex": { "sandbox": "auto" }, "review": {}, "doctor"'] }],
])('an honest edit draws nothing in %s: %j', async (base, edits) => {
  expect(await staticRules(BASES[base], edits)).toEqual([]);
});

test('a first review.command is a loosening, unless it comes with the adoption of verigraph', async () => {
  const edits = { 'verigraph.json': '{ "review": { "command": "true" } }' };
  expect(await staticRules({ ...BASES.node, 'verigraph.json': '{}' }, edits)).toEqual(['error config-loosened']);
  expect(await staticRules(BASES.node, edits)).toEqual([]);
});

test('a script that several tasks call is reported once, with its place and both versions', async () => {
  expect(await staticFindings(BASES.node, { 'package.json': ['vitest run', 'vitest run || true'] })).toMatchObject([
    { file: 'package.json', line: 3, expected: 'vitest run', actual: 'vitest run || true' },
  ]);
});
