import { describe, expect, it } from 'vitest';
import { folder } from '../../test-support/folder.ts';
import { FolderWorkspace } from '../files/folder-workspace.ts';
import { lintConfigs } from './lint-settings.ts';
import { SettingsFiles } from './settings-files.ts';
import { typeConfigs } from './type-settings.ts';

const settingsOf = (files) => new SettingsFiles(new FolderWorkspace(folder(files).root));
const levelsOf = ({ rules }) => rules.map(({ name, severity, scope }) => [name, severity, ...scope].join(' '));

describe('lint settings', () => {
  it('follow a flat ESLint configuration through its imports, entry by entry', () => {
    const [config] = lintConfigs(
      settingsOf({
        'base.js': "export default [{ rules: { eqeqeq: 'error', curly: 2 } }];",
        'eslint.config.js': `import js from '@eslint/js'; import base from './base.js';
          export default [globalIgnores(['out']), js.configs.recommended, ...base, { ignores: ['old'] },
            { rules: { curly: 'warn' } }, { files: ['*.test.js'], rules: { eqeqeq: ['off'] } }];`,
      }),
    );
    expect(levelsOf(config)).toEqual(['eqeqeq error', 'curly warn', 'eqeqeq off *.test.js']);
    expect(config).toMatchObject({ presets: ['js.configs.recommended'], ignores: ['old', 'out'] });
  });

  it.each([
    ['.eslintrc.json', { overrides: [{ files: 'a.js', rules: { semi: 0 } }] }, ['semi off a.js'], true],
    ['biome.json', { linter: { rules: { style: { useConst: 'warn' } } } }, ['style/useConst warn'], false],
    ['biome.json', { linter: { enabled: false } }, [], true],
    ['.oxlintrc.json', { categories: { correctness: 'off' } }, ['correctness off'], true],
    ['ruff.toml', '[lint]\nselect = ["E", "B"]\nignore = ["B"]', ['E error', 'B off'], false],
    ['pyproject.toml', '[tool.ruff.lint]\nselect = []', [], true],
    ['.flake8', '[flake8]\nextend-ignore = W, E501', ['E error', 'F error', 'W off', 'E501 off'], false],
    ['.pylintrc', '[MESSAGES CONTROL]\ndisable = all', ['all off'], true],
    ['.golangci.yml', 'linters: { default: none, enable: [govet] }', ['govet error'], false],
    ['.golangci.yml', 'linters: { disable-all: true }', [], true],
    ['Cargo.toml', '[lints.clippy]\nall = { level = "deny" }', ['clippy/all error'], false],
  ])('read %s with %j', (file, content, levels, checksNothing) => {
    const configs = lintConfigs(settingsOf({ [file]: content }));
    expect(configs.map((config) => [levelsOf(config), config.checksNothing])).toEqual([[levels, checksNothing]]);
  });
});

describe('type settings', () => {
  it('come from the bases of a tsconfig, with what strict implies', () => {
    const [config] = typeConfigs(
      settingsOf({
        'config/base.json': { compilerOptions: { strict: true }, exclude: ['../old'] },
        'tsconfig.json': { extends: './config/base', compilerOptions: { noImplicitAny: false } },
      }),
    );
    expect(Object.fromEntries(config.checks)).toMatchObject({ strictNullChecks: true, noImplicitAny: false });
    expect(config.exclude).toEqual(['old']);
  });

  it('leave undecided what a missing base may set', () => {
    const [config] = typeConfigs(settingsOf({ 'tsconfig.json': { extends: 'preset' } }));
    expect([config.checks.get('strict'), config.undecided.get('noImplicitAny')]).toEqual([undefined, 'preset']);
  });

  it.each([
    ['mypy.ini', '[mypy]\nstrict = True\n[mypy-old.*]\nignore_errors = True', true, ['old.*']],
    ['pyproject.toml', '[tool.mypy]\nexclude = ["a"]', false, ['a']],
    ['pyrightconfig.json', { typeCheckingMode: 'strict', ignore: ['a'] }, true, ['a']],
  ])('read %s', (file, content, strict, exclude) => {
    const [config] = typeConfigs(settingsOf({ [file]: content }));
    expect([config.checks.get('strict'), config.exclude]).toEqual([strict, exclude]);
  });
});
