import { describe, expect, it } from 'vitest';
import { repository } from '../../../libs/test-support/folder.ts';
import { needProgram } from '../../../libs/test-support/programs.ts';
import { ADD, NODE_PROJECT, probe, withTools } from './projects.ts';

const TYPED = { 'src/add.ts': 'export const add = (a: number, b: number) => a + b;\n' };
const tsconfig = (more) => ({
  compilerOptions: { noEmit: true, types: [], lib: ['es5'], skipLibCheck: true },
  ...more,
});
const eslintConfig = (level) => `export default [{ rules: { 'no-debugger': '${level}' } }];\n`;

describe('JavaScript tools', () => {
  it('vitest catches an early exit, and allows focus outside CI', async () => {
    const test = "import { expect, it } from 'vitest';\nit('adds', () => expect(1 + 2).toBe(3));\n";
    const project = withTools(
      repository({ ...TYPED, 'vitest.config.mjs': "export default { cacheDir: 'cache' };", 'src/add.test.ts': test }),
    );
    const { statuses } = await probe(project, 'test', 'vitest run --configLoader native', {
      faults: ['failing-test', 'early-exit', 'focused-test'],
    });
    expect(statuses).toEqual({ 'failing-test': 'caught', 'early-exit': 'caught', 'focused-test': 'missed' });
  });

  it.each([
    ['error', 'caught', /^$/],
    ['warn', 'missed', /--max-warnings=0/],
    ['off', 'not-applicable', /is unproven/],
  ])('eslint with its rule at %s: %s', async (level, status, words) => {
    const project = withTools(repository({ ...NODE_PROJECT, 'eslint.config.js': eslintConfig(level) }));
    const { statuses, said } = await probe(project, 'lint', 'eslint src', { faults: ['broken-rule'] });
    expect([statuses['broken-rule'], said]).toEqual([status, expect.stringMatching(words)]);
  });

  it('eslint --fix is reported, though it fails on what it cannot repair', async () => {
    const config = "export default [{ rules: { 'no-debugger': 'error', 'no-extra-boolean-cast': 'error' } }];\n";
    const project = withTools(repository({ ...NODE_PROJECT, 'eslint.config.js': config }));
    const { said, exitCode } = await probe(project, 'lint', 'eslint --fix src', { faults: ['broken-rule'] });
    expect([said, exitCode]).toEqual([expect.stringContaining('repairs the file and then passes'), 1]);
  });

  it('eslint fails for an extension that it skips, and only warns for tests', async () => {
    const project = withTools(repository({ ...NODE_PROJECT, ...TYPED, 'eslint.config.js': eslintConfig('error') }));
    const { run } = await probe(project, 'lint', 'eslint src', { faults: ['syntax-error'] });
    expect(run.results[0].findings.map(({ level, content }) => `${level} ${content}`)).toEqual([
      'error lint syntax-error src/*.ts',
      'warn lint syntax-error test/*.js',
    ]);
  });

  it('eslint is stopped inside a package script', async () => {
    const files = { 'package.json': { type: 'module', scripts: { lint: 'eslint src | cat' } }, 'src/add.js': ADD };
    const project = withTools(repository({ ...files, 'eslint.config.js': eslintConfig('error') }));
    const { said } = await probe(project, 'lint', 'npm run lint', { faults: ['failing-tool'] });
    expect(said).toMatch(/missed failing-tool \(eslint exiting 2\)\. A pipeline/);
  });

  it.each([
    ['prettier --check src', 'caught', /^$/],
    ['prettier --write src', 'missed', /repairs the file and then passes/],
  ])('%s: %s', async (command, status, words) => {
    const { statuses, said } = await probe(withTools(repository({ 'src/add.js': ADD })), 'format', command);
    expect([statuses['misformatted-file'], said]).toEqual([status, expect.stringMatching(words)]);
  });

  it.each([
    ['a folder', { include: ['src'] }, 'caught'],
    ['an entry point', { files: ['src/add.ts'] }, 'caught'],
    ['only references', { files: [], references: [{ path: 'src' }] }, 'missed'],
  ])('tsc with %s', async (_, settings, status) => {
    const project = withTools(
      repository({
        ...TYPED,
        'tsconfig.json': tsconfig(settings),
        'src/tsconfig.json': { compilerOptions: { composite: true } },
      }),
    );
    expect((await probe(project, 'types', 'tsc')).statuses).toEqual({ 'type-error': status });
  });
});

describe('Python and Go', () => {
  it('pytest', async (context) => {
    needProgram(context, 'pytest');
    const project = repository({ ...NODE_PROJECT, 'tests/test_add.py': 'def test_add():\n    assert 1 + 2 == 3\n' });
    const { statuses, exitCode } = await probe(project, 'test', 'PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 pytest -q', {
      faults: 'all',
    });
    expect(statuses).toMatchObject({
      'failing-test': 'caught',
      'nested-test': 'caught',
      'no-tests': 'caught',
      'all-tests-skipped': 'missed',
      'throws-on-load': 'caught',
      'early-exit': 'missed',
      'focused-test': 'not-applicable',
      'failing-tool': 'caught',
    });
    expect(exitCode).toBe(0);
  });

  const goModule = (folder, name) => ({
    [`${folder}go.mod`]: `module example.com/${name}\n\ngo 1.18\n`,
    [`${folder}add.go`]: `package ${name}\n\nfunc Add(a, b int) int { return a + b }\n`,
    [`${folder}add_test.go`]: `package ${name}_test\n\nimport "testing"\n\nfunc TestAdd(t *testing.T) {}\n`,
  });

  it('go test leaves out a nested module', async (context) => {
    needProgram(context, 'go');
    const project = repository({ ...goModule('', 'outer'), ...goModule('inner/', 'inner') });
    const faults = ['failing-test', 'nested-test', 'test-in-each-package', 'throws-on-load', 'early-exit'];
    const { statuses, said } = await probe(project, 'test', 'go test ./...', { faults });
    expect(Object.values(statuses)).toEqual(['caught', 'caught', 'missed', 'caught', 'missed']);
    expect(said.match(/test-in-each-package \(\w+/g)).toEqual(['test-in-each-package (inner']);
  });

  it.for([
    ['lint', 'go vet ./...', ['caught', 'caught']],
    ['types', 'go build ./...', ['caught']],
    ['format', 'gofmt -l .', ['missed']],
    ['format', 'test -z "$(gofmt -l .)"', ['caught']],
    ['format', `sh -c '! gofmt -d . | grep -q .'`, ['caught']],
    ['format', 'files=$(gofmt -l .) && echo "$files" && test -z "$files"', ['caught']],
  ])('%s: %s', async ([kind, command, expected], context) => {
    needProgram(context, 'go');
    expect(Object.values((await probe(repository(goModule('', 'small')), kind, command)).statuses)).toEqual(expected);
  });
});

describe('Rust', () => {
  const crate = (folder, name, more = '') => ({
    [`${folder}Cargo.toml`]: `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n${more}`,
    [`${folder}src/lib.rs`]: '#![no_std]\n\npub const ONE: u8 = 1;\n\n#[test]\nfn is_one() {}\n',
  });

  it('cargo test leaves out a member of the workspace, unless it is told not to', async (context) => {
    needProgram(context, 'cargo');
    const project = repository({
      ...crate('', 'outer', '[workspace]\nmembers = ["inner"]\n'),
      ...crate('inner/', 'inner'),
    });
    const narrow = await probe(project, 'test', 'cargo test --offline --lib');
    expect(Object.values(narrow.statuses)).toEqual(['caught', 'not-applicable', 'missed']);
    expect(narrow.said).toContain('inner/src/lib.rs');
    const faults = ['test-in-each-package', 'all-tests-skipped', 'early-exit'];
    const whole = await probe(project, 'test', 'cargo test --offline --lib --workspace', { faults });
    expect(Object.values(whole.statuses)).toEqual(['caught', 'missed', 'missed']);
  });

  it.for([
    ['lint', 'cargo clippy --offline -- -D warnings', ['caught', 'caught'], 'cargo-clippy'],
    ['lint', 'cargo clippy --offline', ['caught', 'missed'], 'cargo-clippy'],
    ['types', 'cargo check --offline', ['caught'], 'cargo'],
    ['format', 'cargo fmt --check', ['caught'], 'rustfmt'],
    ['format', 'cargo fmt', ['missed'], 'rustfmt'],
  ])('%s: %s', async ([kind, command, expected, program], context) => {
    needProgram(context, program);
    expect(Object.values((await probe(repository(crate('', 'small')), kind, command)).statuses)).toEqual(expected);
  });
});
