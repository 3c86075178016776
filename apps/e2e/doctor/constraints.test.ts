import { describe, expect, it } from 'vitest';
import { SOURCE, manifest, rowOf, verdictOf, workflow } from './examine.ts';

const eslint = (rules) => ({ 'eslint.config.js': `export default [{ rules: { ${rules} } }];` });

it.each([
  [{ 'package.json': { workspaces: ['packages/*'] } }, 'ok'],
  [{ 'package.json': { workspaces: { packages: ['packages/*'] } } }, 'ok'],
  [{ 'pnpm-workspace.yaml': 'packages: [packages/*]' }, 'ok'],
  [{ 'Cargo.toml': '[workspace]\nmembers = ["a"]' }, 'ok'],
  [{ 'internal/a/a.go': 'package a' }, 'ok'],
  [{ 'a.rs': 'pub(crate) fn a() {}\npub(crate) fn b() {}\npub(crate) fn c() {}' }, 'ok'],
  [{ '.dependency-cruiser.cjs': '' }, 'ok'],
  [{ 'setup.cfg': '[importlinter]\nroot_package = a' }, 'ok'],
  [eslint("'@nx/enforce-module-boundaries': ['error', {}]"), 'ok'],
  [{ '.eslintrc.yml': 'rules:\n  no-restricted-imports: 2' }, 'ok'],
  [{ 'biome.json': { linter: { rules: { style: { noRestrictedImports: { level: 'error' } } } } } }, 'ok'],
  [eslint("'no-restricted-imports': 'off' /* 'no-restricted-imports': 2 */"), 'no-boundary'],
  [
    { 'pnpm-workspace.yaml': 'shellEmulator: true', 'package.json': { workspaces: [], keywords: ['workspaces'] } },
    'no-boundary',
  ],
  [{ 'A.java': '', 'B.java': '' }, 'info'],
])('module-boundary: %j', async (files, expected) => {
  expect(await verdictOf('module-boundary', { ...SOURCE, ...files })).toBe(expected);
});

describe('type-strict', () => {
  const STRICT = { compilerOptions: { strict: true, noUncheckedIndexedAccess: true } };
  const HALF = { compilerOptions: { noUncheckedIndexedAccess: true } };

  it.each([
    [
      'comments, a BOM and trailing commas',
      {
        'tsconfig.json':
          '\uFEFF{ // a\r\n"compilerOptions": { "paths": { "@/*": ["*/"] }, "strict": true, "noUncheckedIndexedAccess": true, }, }',
      },
      'ok',
    ],
    [
      'a chain',
      {
        'tsconfig.json': { extends: './config/app' },
        'config/app.json': { extends: './base.json', ...HALF },
        'config/base.json': { compilerOptions: { strict: true } },
      },
      'ok',
    ],
    [
      'a list of bases, the last of which wins',
      {
        'tsconfig.json': { extends: ['./a', './b'] },
        'a.json': STRICT,
        'b.json': { compilerOptions: { strict: false } },
      },
      'loose-types',
    ],
    [
      'an installed base',
      { 'tsconfig.json': { extends: '@tsconfig/strictest' }, 'node_modules/@tsconfig/strictest/tsconfig.json': STRICT },
      'ok',
    ],
    [
      'a base in the workspace',
      {
        'tsconfig.json': { extends: '@a/config/base' },
        'config/package.json': { name: '@a/config', exports: { './base': './b.json' } },
        'config/b.json': STRICT,
      },
      'ok',
    ],
    ['a base that is not installed', { 'tsconfig.json': { extends: '@tsconfig/strictest' } }, 'info'],
    ['a base that is missing', { 'tsconfig.json': { extends: './tsconfig.base.json' } }, 'loose-types'],
    ['a base that a framework generates', { 'tsconfig.json': { extends: './.svelte-kit/tsconfig.json' } }, 'info'],
    [
      'a package of components',
      { 'tsconfig.json': STRICT, 'ui/tsconfig.json': {}, 'ui/A.vue': '' },
      'loose-types loose-types',
    ],
    [
      'a cycle',
      { 'tsconfig.json': { extends: './a' }, 'a.json': { extends: './tsconfig' } },
      'loose-types loose-types',
    ],
    [
      'a solution that holds no code',
      { 'tsconfig.json': { files: [], references: [{ path: './tsconfig.app.json' }] }, 'tsconfig.app.json': STRICT },
      'ok',
    ],
    [
      'a solution of generated projects',
      { 'tsconfig.json': { files: [], references: [{ path: './.nuxt/tsconfig.app.json' }] } },
      'info',
    ],
    ["a fixture's", { 'tsconfig.json': STRICT, 'a/fixtures/tsconfig.json': {}, 'a/fixtures/a.ts': '' }, 'ok'],
    [
      "TypeScript 6's default",
      { 'tsconfig.json': HALF, 'package.json': { devDependencies: { typescript: '~6.0' } } },
      'ok',
    ],
    [
      "TypeScript 5's default",
      { 'tsconfig.json': HALF, 'package.json': { devDependencies: { typescript: '^5.9' } } },
      'loose-types',
    ],
    [
      'an option in a comment',
      { 'tsconfig.json': '{ "compilerOptions": { "strict": true /* , "noUncheckedIndexedAccess": true */ } }' },
      'loose-types',
    ],
    [
      'strict undone',
      { 'tsconfig.json': { compilerOptions: { ...STRICT.compilerOptions, noImplicitAny: false } } },
      'loose-types',
    ],
    ['no tsconfig', {}, 'loose-types'],
    ['a broken tsconfig', { 'tsconfig.json': '{ "compilerOptions": ' }, 'unreadable-file'],
  ])('%s', async (_, files, expected) => {
    expect(await verdictOf('type-strict', { ...SOURCE, ...files })).toBe(expected);
  });

  it('names the loose package among strict ones', async () => {
    const loose = { compilerOptions: { target: 'es2022', strict: false } };
    const files = {
      'a/tsconfig.json': STRICT,
      'a/a.ts': '',
      'b/tsconfig.json': loose,
      'b/b.ts': '',
      'tsconfig.json': {},
    };
    expect((await rowOf('type-strict', files)).findings).toMatchObject([
      { file: 'b/tsconfig.json', line: 4, message: 'strict is off.' },
      { file: 'b/tsconfig.json', message: 'noUncheckedIndexedAccess is off.' },
    ]);
  });

  it.each([
    [{ 'a.py': '', 'pyproject.toml': '[tool.mypy]\nstrict = true' }, 'ok'],
    [{ 'a.py': '', 'mypy.ini': '[mypy]\nstrict = True' }, 'ok'],
    [{ 'a.py': '', 'pyrightconfig.json': { typeCheckingMode: 'strict' } }, 'ok'],
    [{ 'a.py': '', 'pyrightconfig.json': { strict: ['.'] } }, 'ok'],
    [{ 'a.py': '', Makefile: 'check:\n\tmypy --strict .' }, 'ok'],
    [
      { 'a.py': '', 'pyproject.toml': '[tool.mypy]\n# strict = true\n[tool.other]\nstrict = true' },
      'loose-python-types',
    ],
    [{ 'a.go': '', 'b.go': '', 'tool.py': '' }, 'info'],
  ])('beyond TypeScript: %j', async (files, expected) => {
    expect(await verdictOf('type-strict', files)).toBe(expected);
  });
});

describe('lint-hardness', () => {
  const HARD = manifest({ lint: 'eslint . --max-warnings 0' });
  const GENERATES = { ...eslint('a: 2'), ...manifest({ lint: 'eslint --max-warnings=0', types: 'graphql-codegen' }) };

  it.each([
    ['errors only', { ...HARD, ...eslint("a: 'error'") }, 'ok'],
    ['warn as an option', { ...HARD, ...eslint("'no-console': ['error', { allow: ['warn'] }], b: [2, 1]") }, 'ok'],
    [
      'every spelling of warn',
      eslint("a: 'warn', b: 1, c: ['warn', {}]"),
      'lint-warning lint-warning lint-warning warnings-allowed',
    ],
    [
      'rules in a constant',
      {
        'eslint.config.mjs':
          "const W = 'warn';\nconst shared = { a: W };\nexport default [{ rules: { ...shared } }, { rules: shared }];",
      },
      'lint-warning warnings-allowed',
    ],
    [
      'the limit of another linter',
      { ...eslint('a: 2'), ...manifest({ css: 'stylelint --max-warnings 0' }) },
      'warnings-allowed',
    ],
    [
      'warnings that pass',
      { ...eslint('a: 2'), ...manifest({ lint: 'eslint . # --max-warnings=0' }) },
      'warnings-allowed',
    ],
    [
      'the limit in an Nx target',
      { ...eslint('a: 2'), 'nx.json': { targetDefaults: { lint: { options: { maxWarnings: 0 } } } } },
      'ok',
    ],
    [
      'Biome',
      {
        'biome.json': { linter: { rules: { style: { a: 'warn' } } } },
        ...manifest({ lint: 'biome ci' }),
      },
      'lint-warning warnings-allowed',
    ],
    ['oxlint', { '.oxlintrc.json': { rules: { a: 'deny' } }, ...manifest({ lint: 'oxlint --deny-warnings' }) }, 'ok'],
    ['a warning that fails the command', { ...HARD, ...eslint("a: 'warn'") }, 'ok'],
    ['ESLint with every rule off', { ...HARD, ...eslint("a: 'off'") }, 'no-lint-rule'],
    ['Biome as a formatter only', { ...HARD, ...eslint('a: 2'), 'biome.json': { linter: { enabled: false } } }, 'ok'],
    [
      'golangci-lint with only a formatter',
      { 'a.go': '', '.golangci.yml': 'linters: { default: none }\nformatters: { enable: [gofmt] }' },
      'no-lint-rule',
    ],
    ['golangci-lint with no linter', { 'a.go': '', '.golangci.yml': 'linters: { default: none }' }, 'no-lint-rule'],
    ['ruff with no rule', { 'a.py': '', 'ruff.toml': 'lint.select = []' }, 'no-lint-rule'],
    ['no linter', SOURCE, 'info'],
    ['generated code with no gate', GENERATES, 'generated-drift'],
    ['generated code with a gate', { ...GENERATES, ...workflow('run: npm run types && git diff --exit-code') }, 'ok'],
    [
      'words that generate no code',
      {
        ...eslint('a: 2'),
        ...manifest({ lint: 'eslint --max-warnings=0', generate: 'nuxt generate', a: 'gh api graphql' }),
      },
      'ok',
    ],
    ['Python with ruff', { 'a.py': '', 'pyproject.toml': '[tool.ruff.lint]\nselect = ["E"]' }, 'ok'],
    ['Python with an empty ruff table', { 'a.py': '', 'pyproject.toml': '[tool.ruff]\n' }, 'ok'],
    ['Python without', { 'a.py': '' }, 'no-python-linter'],
    ['Go with the action', { 'a.go': '', ...workflow('uses: golangci/golangci-lint-action@v6') }, 'ok'],
    ['Go without', { 'a.go': '' }, 'no-go-linter'],
    ['Rust with clippy', { 'a.rs': '', ...workflow('run: cargo clippy -- -D warnings') }, 'ok'],
    ['Rust with an attribute', { 'a.rs': '#![deny(missing_docs, warnings)]' }, 'ok'],
    ['Rust that denies one lint', { 'a.rs': '#![deny(missing_docs)]' }, 'rust-warnings-allowed'],
  ])('%s', async (_, files, expected) => {
    expect(await verdictOf('lint-hardness', files)).toBe(expected);
  });
});
