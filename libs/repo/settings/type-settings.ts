import { posix } from 'node:path';
import { memoised } from '../../core/collections.ts';
import { entriesAt, stringsAt, valueAt } from '../../core/mapping.ts';
import { folderOf, nearest } from '../files/folders.ts';
import { PACKAGES, PYTHON_TOOL_CONFIGS, PYTHON_TYPE_CONFIGS, TSCONFIGS } from './config-files.ts';
import { readDocument } from './document.ts';
import type { SettingsFiles } from './settings-files.ts';
import { TsconfigResolver } from './tsconfig-resolver.ts';

/** What one settings file, with the files that it extends, tells a type checker. */
export interface TypeConfig {
  checker: 'TypeScript' | 'mypy' | 'pyright';
  file: string;
  /**
   * The switches that make the checker stricter, by the option's name. Defaults and what `strict` implies are filled
   * in. An option that loosens, such as `ignore_errors`, appears turned round as `!ignore_errors`.
   */
  checks: Map<string, boolean>;
  /** Patterns relative to the repository's root. `include` is absent when it is the default. */
  include?: string[];
  exclude: string[];
  /** The switches that a base which cannot be read may decide, with that base's name. They are not in `checks`. */
  undecided: Map<string, string>;
  /** The repository's file that sets a switch. For one that nothing sets, the base that all the others build on. */
  decidedIn(name: string): string;
}

const IMPLIED_BY_STRICT = `noImplicitAny strictNullChecks strictFunctionTypes strictBindCallApply noImplicitThis
  strictPropertyInitialization strictBuiltinIteratorReturn useUnknownInCatchVariables`.split(/\s+/);
const OTHER_CHECKS = `noUncheckedIndexedAccess exactOptionalPropertyTypes noImplicitReturns noImplicitOverride checkJs
  noFallthroughCasesInSwitch noUnusedLocals noUnusedParameters noPropertyAccessFromIndexSignature`.split(/\s+/);
const FIRST_STRICT_BY_DEFAULT = 6;
const MYPY_STRICT = `disallow_any_generics disallow_subclassing_any disallow_untyped_calls disallow_untyped_defs
  disallow_incomplete_defs check_untyped_defs disallow_untyped_decorators warn_redundant_casts warn_unused_ignores
  warn_return_any strict_equality extra_checks`.split(/\s+/);
const PYRIGHT_MODES = ['off', 'basic', 'standard', 'strict', 'recommended', 'all'];

type Inherited = Map<string, { value: unknown; file: string } | { unknownBase: string }>;

const resolvers = new WeakMap<SettingsFiles, TsconfigResolver>();

/** The effective settings of TypeScript, mypy and pyright. */
export function typeConfigs(files: SettingsFiles): TypeConfig[] {
  return [...files.select(TSCONFIGS).map((file) => typescriptConfig(files, file)), ...pythonTypeConfigs(files)];
}

export function tsconfigResolver(files: SettingsFiles): TsconfigResolver {
  return memoised(resolvers, files, () => new TsconfigResolver(files.workspace, files.select(PACKAGES)));
}

export function typescriptConfig(files: SettingsFiles, file: string): TypeConfig {
  const options = optionsOf(files, file, []);
  const checks = new Map<string, boolean>();
  const undecided = new Map<string, string>();
  const valueOf = (name: string): unknown => valueAt(options.get(name), 'value');
  const decide = (name: string, fallback: boolean | undefined, deciding = name): void => {
    const base = valueOf(name) === undefined ? stringsAt(options.get(deciding), 'unknownBase')[0] : undefined;
    if (base === undefined) checks.set(name, (valueOf(name) ?? fallback) === true);
    else undecided.set(name, base);
  };
  decide('strict', isStrictByDefault(files, file));
  for (const name of IMPLIED_BY_STRICT) decide(name, checks.get('strict'), 'strict');
  for (const name of OTHER_CHECKS) decide(name, false);
  checks.set('!noCheck', valueOf('noCheck') !== true);
  const [include, listed, exclude = []] = ['/include', '/files', '/exclude'].map(valueOf) as (string[] | undefined)[];
  const decidedIn = (name: string): string =>
    stringsAt(options.get(name), 'file').find(isOwn) ?? firstBase(files, file, [file]);
  const inputs = include || listed ? { include: [...(include ?? []), ...(listed ?? [])] } : {};
  return { checker: 'TypeScript', file, checks, ...inputs, exclude, undecided, decidedIn };
}

export function pythonTypeConfigs(files: SettingsFiles): TypeConfig[] {
  return files.select(PYTHON_TOOL_CONFIGS, PYTHON_TYPE_CONFIGS).flatMap((file) => {
    const data = files.read(file, readDocument)?.data;
    const mypy = valueAt(data, 'tool', 'mypy') ?? valueAt(data, 'mypy');
    const pyright = file.endsWith('.json')
      ? data
      : (valueAt(data, 'tool', 'pyright') ?? valueAt(data, 'tool', 'basedpyright'));
    return [mypy ? mypyConfig(file, mypy, data) : [], pyright ? pyrightConfig(file, pyright) : []].flat();
  });
}

function optionsOf(files: SettingsFiles, file: string, extenders: readonly string[]): Inherited {
  const unknown = (unknownBase: string): Inherited =>
    new Map(['strict', ...OTHER_CHECKS].map((name) => [name, { unknownBase }]));
  const data = files.read(file, readDocument)?.data;
  if (data === undefined) return unknown(file);
  const inherited = tsconfigResolver(files)
    .basesOf(file)
    .filter(({ path }) => !path || !extenders.includes(path))
    .flatMap(({ name, path }) => [...(path ? optionsOf(files, path, [...extenders, file]) : unknown(name))]);
  // Paths are relative to the file that lists them, even when it is a base.
  const lists = ['include', 'files', 'exclude']
    .filter((key) => valueAt(data, key) !== undefined)
    .map((key) => [`/${key}`, fromRoot(file, stringsAt(data, key))] as const);
  const own = [...entriesAt(data, 'compilerOptions'), ...lists].map(
    ([name, value]) => [name, { value, file }] as const,
  );
  return new Map([...inherited, ...own]);
}

function firstBase(files: SettingsFiles, file: string, seen: readonly string[]): string {
  const base = tsconfigResolver(files)
    .basesOf(file)
    .find(({ path }) => path && isOwn(path) && !seen.includes(path))?.path;
  return base ? firstBase(files, base, [...seen, base]) : file;
}

/** False for what is installed, and for what a framework writes to a folder such as `.nuxt`. */
function isOwn(path: string): boolean {
  return !/(?:^|\/)(?:node_modules|\.[^/]+)\//.test(path);
}

function isStrictByDefault(files: SettingsFiles, file: string): boolean {
  const version = nearest(folderOf(file), (folder) => {
    const path = posix.join(folder, 'package.json');
    const data = files.select(PACKAGES).includes(path) ? files.read(path, readDocument)?.data : undefined;
    return [...stringsAt(data, 'devDependencies', 'typescript'), ...stringsAt(data, 'dependencies', 'typescript')][0];
  });
  return Number(/^[~^>= ]*(\d+)/.exec(version ?? '')?.[1]) >= FIRST_STRICT_BY_DEFAULT;
}

function mypyConfig(file: string, section: unknown, data: unknown): TypeConfig {
  const isOn = (options: unknown, name: string, fallback = false): boolean =>
    /^(?:true|1|yes|on)$/i.test(String(valueAt(options, name) ?? fallback));
  const strict = isOn(section, 'strict');
  const checks = new Map([
    ['strict', strict],
    ...MYPY_STRICT.map((name) => [name, isOn(section, name, strict)] as const),
    ['strict_optional', isOn(section, 'strict_optional', true)],
    ['!ignore_errors', !isOn(section, 'ignore_errors')],
  ]);
  const overrides = [
    ...entriesAt(section, 'overrides').map(([, options]) => [stringsAt(options, 'module'), options] as const),
    ...entriesAt(data).flatMap(([name, options]) => (/^mypy-/.test(name) ? [[[name.slice(5)], options] as const] : [])),
  ];
  // A module whose errors are ignored is as good as excluded.
  const silenced = overrides.flatMap(([modules, options]) => (isOn(options, 'ignore_errors') ? modules : []));
  const exclude = [...stringsAt(section, 'exclude'), ...silenced];
  const listed = stringsAt(section, 'files').flatMap((paths) => paths.split(/\s*,\s*/));
  const inputs = listed.length > 0 ? { include: fromRoot(file, listed) } : {};
  return { checker: 'mypy', file, checks, ...inputs, exclude, undecided: new Map(), decidedIn: () => file };
}

function pyrightConfig(file: string, section: unknown): TypeConfig {
  const mode = PYRIGHT_MODES.indexOf(String(valueAt(section, 'typeCheckingMode') ?? 'standard'));
  const reports = entriesAt(section).filter(([name]) => name.startsWith('report'));
  const checks = new Map([
    ['basic', mode >= 1],
    ['standard', mode >= 2],
    ['strict', mode >= 3 || stringsAt(section, 'strict').length > 0],
    ...reports.map(([name, level]) => [name, level === true || level === 'error'] as const),
  ]);
  const inputs = valueAt(section, 'include') ? { include: fromRoot(file, stringsAt(section, 'include')) } : {};
  const exclude = fromRoot(file, [...stringsAt(section, 'exclude'), ...stringsAt(section, 'ignore')]);
  return { checker: 'pyright', file, checks, ...inputs, exclude, undecided: new Map(), decidedIn: () => file };
}

function fromRoot(file: string, patterns: readonly string[]): string[] {
  return patterns.map((pattern) => posix.join(folderOf(file), pattern));
}
