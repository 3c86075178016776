import { posix } from 'node:path';
import { namesOf } from '../code/javascript-names.ts';
import { parseScript, walk } from '../code/javascript.ts';
import { folderOf } from '../files/folders.ts';
import { BIOME_CONFIGS, ESLINT_CONFIGS, OXLINT_CONFIGS } from './config-files.ts';
import { effectiveRules, type LintConfig, type Linter, type LintRule, type Severity } from './lint-config.ts';
import { isScript, settingsIn, type Setting } from './literal-settings.ts';
import type { SettingsFiles } from './settings-files.ts';

const SEVERITIES = new Map<unknown, Severity>([
  ...[0, 'off', 'allow'].map((value) => [value, 'off'] as const),
  ...[1, 'warn', 'info'].map((value) => [value, 'warn'] as const),
  ...[2, 'error', 'deny', 'on'].map((value) => [value, 'error'] as const),
]);
const SCOPE_KEY = /^(?:files|includes?)$/;
const IGNORES = /^(?:\/module\/exports|\/eslintConfig|\/files|\/linter)?\/(?:ignores?|ignorePatterns)$/;

/** ESLint, Biome and oxlint. Settings in JavaScript are read, never run. */
export function javascriptLintConfigs(files: SettingsFiles): LintConfig[] {
  const embedded = files
    .select('package.json')
    .filter((file) => settingsIn(files, [file]).some(({ keys }) => keys[0] === 'eslintConfig'));
  return [
    ...[...files.select(ESLINT_CONFIGS), ...embedded].map((file) => configOf(files, 'ESLint', file, [])),
    ...files.select(BIOME_CONFIGS).map((file) => configOf(files, 'Biome', file, [])),
    ...files.select(OXLINT_CONFIGS).map((file) => configOf(files, 'oxlint', file, [])),
  ];
}

function configOf(files: SettingsFiles, linter: Linter, file: string, extenders: readonly string[]): LintConfig {
  const isEmbedded = file === 'package.json';
  const settings = settingsIn(files, [file]).filter(({ keys }) => !isEmbedded || keys[0] === 'eslintConfig');
  const strings = (isWanted: (setting: Setting) => boolean): string[] =>
    settings.flatMap((setting) => (typeof setting.value === 'string' && isWanted(setting) ? setting.value : []));
  const script = isScript(file) ? files.read(file, readScriptReferences) : undefined;
  const extended = strings(({ route }) => route.endsWith('/extends'));
  const bases = [...extended, ...(script?.imports ?? [])]
    .flatMap((name) => localFile(files, file, name) ?? [])
    .filter((base) => base !== file && !extenders.includes(base))
    .map((base) => configOf(files, linter, base, [...extenders, file]));

  const scopes = settings.filter(({ keys }) => keys.some((key) => SCOPE_KEY.test(String(key))));
  const rules = effectiveRules([
    ...bases.flatMap((base) => base.rules),
    ...settings.flatMap((setting) => ruleOf(setting, linter, scopes) ?? []),
  ]);
  const presets = [
    ...bases.flatMap((base) => base.presets),
    ...extended.filter((name) => !localFile(files, file, name)),
    ...(script?.presets ?? []),
  ];
  const ignores = [
    ...bases.flatMap((base) => base.ignores),
    // In a block that also has `files`, ESLint's `ignores` limits only that block.
    ...strings(
      ({ route, group }) => IGNORES.test(route) && !(route === '/ignores' && scopes.some((it) => it.group === group)),
    ),
    ...strings(({ route, value }) => /^\/(?:files|linter)\/includes$/.test(route) && String(value).startsWith('!')),
    ...strings(({ route }) => route === '/globalIgnores'),
  ].map((pattern) => (linter === 'Biome' ? pattern.replace(/^!+/, '') : pattern));

  const isFalse = (route: string): boolean => settings.some((one) => one.route === route && one.value === false);
  // Biome and oxlint have rules of their own by default. A script may take its rules from anything that it imports.
  const hasOtherRules =
    presets.length > 0 ||
    (linter === 'ESLint' && (script?.mayComputeRules || bases.some((base) => !base.checksNothing))) ||
    (linter === 'Biome' && !isFalse('/linter/rules/recommended')) ||
    (linter === 'oxlint' && !rules.some(({ name }) => name === 'correctness'));
  const checksNothing =
    !files.unreadable.has(file) &&
    (isFalse('/linter/enabled') || (!hasOtherRules && rules.every(({ severity }) => severity === 'off')));
  return { linter, file, rules, presets, ignores, checksNothing };
}

/** A severity stands directly after the rule's name. The same word deeper down is one of the rule's options. */
function ruleOf({ keys, value, place, group }: Setting, linter: Linter, scopes: Setting[]): LintRule | undefined {
  const severity = SEVERITIES.get(typeof value === 'string' ? value.toLowerCase() : value);
  const start = keys.findIndex((key) => key === 'rules' || (linter === 'oxlint' && key === 'categories'));
  if (!severity || start === -1) return undefined;
  const after = keys.slice(start + 1);
  const names = after.at(-1) === 0 || after.at(-1) === 'level' ? after.slice(0, -1) : after;
  const isRule = names.length === 1 || (linter === 'Biome' && names.length === 2);
  if (!isRule || typeof names.at(-1) !== 'string') return undefined;
  const holder = keys.slice(0, start).filter((key) => key !== 'linter');
  const scope = scopes
    .filter((other) => other.group === group && holder.every((key, at) => other.keys[at] === key))
    .filter((other) => SCOPE_KEY.test(String(other.keys[holder.length])) && (linter !== 'Biome' || holder.length > 0))
    .map((other) => String(other.value));
  return { name: names.join('/'), severity, scope, place };
}

function localFile(files: SettingsFiles, from: string, name: string): string | undefined {
  const path = posix.join(folderOf(from), name);
  const candidates = ['', '.js', '.cjs', '.mjs', '.ts', '.json'].map((ending) => path + ending);
  return name.startsWith('.') ? candidates.find((candidate) => files.paths.includes(candidate)) : undefined;
}

/** The modules that a configuration script imports, and the presets that it names, such as `js.configs.recommended`. */
function readScriptReferences(
  text: string,
  file: string,
): { imports: string[]; presets: string[]; mayComputeRules: boolean } {
  const imports: string[] = [];
  const presets: string[] = [];
  walk(parseScript(text, file).program, (node) => {
    const [argument] = node.type === 'CallExpression' && namesOf(node.callee)[0] === 'require' ? node.arguments : [];
    const source = 'source' in node ? node.source : argument;
    if (source?.type === 'Literal') imports.push(String(source.value));
    const names = node.type === 'MemberExpression' ? namesOf(node) : [];
    if (names.slice(0, -1).some((name) => /^(?:flatC|c)onfigs$/.test(name))) presets.push(names.join('.'));
    return names.length === 0 || !presets.includes(names.join('.'));
  });
  const mayComputeRules = imports.some((name) => !/^(?:eslint\/config|globals)$/.test(name));
  return { imports, presets, mayComputeRules };
}
