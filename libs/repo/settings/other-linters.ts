import { posix } from 'node:path';
import { entriesAt, stringsAt, valueAt } from '../../core/mapping.ts';
import { folderOf } from '../files/folders.ts';
import { CARGO_MANIFESTS, GO_LINT_CONFIGS, PYTHON_LINT_CONFIGS, PYTHON_TOOL_CONFIGS } from './config-files.ts';
import { readDocument, type Keys } from './document.ts';
import { effectiveRules, type LintConfig, type Linter, type LintRule, type Severity } from './lint-config.ts';
import type { SettingsFiles } from './settings-files.ts';

const RUFF_DEFAULTS = ['E4', 'E7', 'E9', 'F'];
const GOLANGCI_DEFAULTS = ['errcheck', 'govet', 'ineffassign', 'staticcheck', 'unused'];
const CARGO_LEVELS: Record<string, Severity> = { allow: 'off', warn: 'warn', deny: 'error', forbid: 'error' };

/** One tool's part of a settings file. */
interface Section {
  data: unknown;
  /** The items under any of the keys, whether they are a list or one string with commas. */
  list(...keys: string[]): string[];
  rules(names: readonly string[], severity: Severity, scope?: string[]): LintRule[];
}

export function pythonLintConfigs(files: SettingsFiles): LintConfig[] {
  return files.select(PYTHON_LINT_CONFIGS, PYTHON_TOOL_CONFIGS).flatMap((file) => {
    const flake8 = sectionOf(files, file, ['flake8']) ?? sectionOf(files, file, ['tool', 'flake8']);
    return [
      ruffConfig(files, file, []) ?? [],
      flake8 ? flake8Config(file, flake8) : [],
      pylintConfig(files, file),
    ].flat();
  });
}

export function goLintConfigs(files: SettingsFiles): LintConfig[] {
  return files.select(GO_LINT_CONFIGS).flatMap((file) => {
    const section = sectionOf(files, file, []);
    if (!section) return [];
    const { data, list, rules } = section;
    const base = valueAt(data, 'linters', 'default');
    const hasNone = base === 'none' || valueAt(data, 'linters', 'disable-all') === true;
    const hasAll = base === 'all' || valueAt(data, 'linters', 'enable-all') === true;
    const exclusions = [
      ...entriesAt(data, 'linters', 'exclusions', 'rules'),
      ...entriesAt(data, 'issues', 'exclude-rules'),
    ];
    const entries = [
      ...rules([...(hasNone ? [] : GOLANGCI_DEFAULTS), ...list('linters.enable')], 'error'),
      ...rules(list('linters.disable'), 'off'),
      ...exclusions.flatMap(([, entry]) =>
        rules(
          stringsAt(entry, 'linters'),
          'off',
          ['path', 'path-except', 'text', 'source'].flatMap((key) => stringsAt(entry, key)),
        ),
      ),
    ];
    const ignores = list(
      'linters.exclusions.paths',
      'issues.exclude-dirs',
      'issues.exclude-files',
      'run.skip-dirs',
      'run.skip-files',
    );
    const linters = config('golangci-lint', file, entries, ignores, [
      ...(hasAll ? ['all'] : []),
      ...list('linters.presets'),
    ]);
    // Review reports a dropped formatter as it does any rule, but formatters alone must not count as linting.
    return { ...linters, rules: [...linters.rules, ...rules(list('formatters.enable'), 'error')] };
  });
}

/** The `[lints]` tables, which hold the levels of both rustc and Clippy. */
export function cargoLintConfigs(files: SettingsFiles): LintConfig[] {
  return files.select(CARGO_MANIFESTS).flatMap((file) => {
    const sections = [['workspace', 'lints'], ['lints']].flatMap((keys) => sectionOf(files, file, keys) ?? []);
    const entries = sections.flatMap(({ data, rules }) =>
      entriesAt(data).flatMap(([tool, lints]) =>
        entriesAt(lints).flatMap(([name, value]) => {
          const severity = CARGO_LEVELS[String(valueAt(value, 'level') ?? value)];
          return severity ? rules([`${tool}/${name}`], severity) : [];
        }),
      ),
    );
    const presets = sections.some(({ data }) => valueAt(data, 'workspace') === true) ? ['workspace'] : [];
    // The compiler has lints of its own, whatever the tables say.
    return sections.length > 0 ? { ...config('Cargo', file, entries, [], presets), checksNothing: false } : [];
  });
}

function ruffConfig(files: SettingsFiles, file: string, extenders: readonly string[]): LintConfig | undefined {
  const isOwnFile = file.endsWith('.toml') && !file.endsWith('pyproject.toml');
  const section = sectionOf(files, file, isOwnFile ? [] : ['tool', 'ruff']);
  if (!section) return undefined;
  const { data, rules } = section;
  // Each of these keys may stand at the top or in the `lint` table.
  const list = (...keys: string[]): string[] => section.list(...keys, ...keys.map((key) => `lint.${key}`));
  const [extended] = stringsAt(data, 'extend').map((name) => posix.join(folderOf(file), name));
  const canFollow = extended !== undefined && files.paths.includes(extended) && !extenders.includes(extended);
  const base = canFollow ? ruffConfig(files, extended, [...extenders, file]) : undefined;
  const hasSelect = (valueAt(data, 'lint', 'select') ?? valueAt(data, 'select')) !== undefined;
  const perFile = ['per-file-ignores', 'extend-per-file-ignores'].flatMap((key) => [
    ...entriesAt(data, key),
    ...entriesAt(data, 'lint', key),
  ]);
  const entries = [
    ...(hasSelect ? [] : (base?.rules ?? rules(RUFF_DEFAULTS, 'error'))),
    ...rules(list('select', 'extend-select'), 'error'),
    ...rules(list('ignore', 'extend-ignore'), 'off'),
    ...perFile.flatMap(([pattern, names]) => rules(stringsAt(names), 'off', [pattern])),
  ];
  const ruff = config('ruff', file, entries, [...(base?.ignores ?? []), ...list('exclude', 'extend-exclude')]);
  const ignoresAll = list('ignore', 'extend-ignore').includes('ALL') && list('select', 'extend-select').length === 0;
  return { ...ruff, checksNothing: ruff.checksNothing || ignoresAll };
}

function flake8Config(file: string, { data, list, rules }: Section): LintConfig {
  const selected = list('select');
  const perFile = stringsAt(data, 'per-file-ignores').flatMap((text) => [
    ...text.matchAll(/(\S+):[ \t]*([A-Z\d, ]+)/g),
  ]);
  const entries = [
    ...rules([...(selected.length > 0 ? selected : ['E', 'F', 'W']), ...list('extend-select')], 'error'),
    ...rules(list('ignore', 'extend-ignore', 'extend_ignore'), 'off'),
    ...perFile.flatMap(([, pattern = '', names = '']) => rules(itemsOf(names), 'off', [pattern])),
  ];
  return config('flake8', file, entries, list('exclude', 'extend-exclude', 'extend_exclude'));
}

/** Pylint takes an option from any of its sections. */
function pylintConfig(files: SettingsFiles, file: string): LintConfig[] {
  const data = files.read(file, readDocument)?.data;
  const names = entriesAt(data).flatMap(([name]) =>
    file.endsWith('pylintrc') || /^pylint\b/.test(name) ? [[name]] : [],
  );
  const tables = entriesAt(data, 'tool', 'pylint').map(([name]) => ['tool', 'pylint', name]);
  const sections = [...names, ['tool', 'pylint'], ...tables].flatMap((keys) => sectionOf(files, file, keys) ?? []);
  if (sections.length === 0) return [];
  const entries = sections.flatMap(({ list, rules }) => [
    ...rules(list('disable'), 'off'),
    ...rules(list('enable'), 'error'),
  ]);
  const ignores = sections.flatMap(({ list }) => list('ignore', 'ignore-paths', 'ignore-patterns'));
  return [config('pylint', file, entries, ignores, entries.some(({ name }) => name === 'all') ? [] : ['default'])];
}

function config(
  linter: Linter,
  file: string,
  entries: LintRule[],
  ignores: string[],
  presets: string[] = [],
): LintConfig {
  const rules = effectiveRules(entries);
  const checksNothing = presets.length === 0 && rules.every(({ severity }) => severity === 'off');
  return { linter, file, rules, presets, ignores, checksNothing };
}

function sectionOf(files: SettingsFiles, file: string, keys: Keys): Section | undefined {
  const document = files.read(file, readDocument);
  const data = valueAt(document?.data, ...keys);
  if (!document || data === undefined) return undefined;
  return {
    data,
    list: (...paths) =>
      paths.flatMap((path) => {
        const value = valueAt(data, ...path.split('.'));
        return typeof value === 'string' ? itemsOf(value) : stringsAt(value);
      }),
    rules: (names, severity, scope = []) =>
      names.map((name) => ({ name, severity, scope, place: () => ({ file, line: document.lineOf(keys) }) })),
  };
}

function itemsOf(text: string): string[] {
  return text
    .replace(/#.*/g, '')
    .split(/[\s,]+/)
    .filter(Boolean);
}
