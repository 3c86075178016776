import { BIOME_CONFIGS, ESLINT_CONFIGS, OXLINT_CONFIGS } from '../file-sets.ts';
import type { Place } from '../rules.ts';
import type { Survey } from '../survey.ts';
import { settingsIn, type Setting } from './settings-in.ts';

export type Linter = 'ESLint' | 'Biome' | 'oxlint';

export interface LintRule {
  name: string;
  severity: 'off' | 'warn' | 'error';
  place(): Place;
}

export interface LintConfig {
  linter: Linter;
  files: string[];
  settings: Setting[];
  rules: LintRule[];
}

const SEVERITIES = new Map<unknown, LintRule['severity']>([
  ...[0, 'off', 'allow'].map((value) => [value, 'off'] as const),
  ...[1, 'warn', 'info'].map((value) => [value, 'warn'] as const),
  ...[2, 'error', 'deny', 'on'].map((value) => [value, 'error'] as const),
]);

/** The JavaScript linters that the repository configures, with the rules that it sets itself. */
export function lintConfigs(survey: Survey): LintConfig[] {
  const embedded = settingsIn(survey, survey.select('package.json')).filter(({ keys }) => keys[0] === 'eslintConfig');
  const config = (linter: Linter, globs: string[], more: Setting[] = []): LintConfig => {
    const settings = [...settingsIn(survey, survey.select(globs)), ...more];
    const files = [...survey.select(globs), ...(more.length > 0 ? ['package.json'] : [])];
    return { linter, files, settings, rules: settings.flatMap((setting) => ruleOf(setting, linter) ?? []) };
  };
  return [
    config('ESLint', ESLINT_CONFIGS, embedded),
    config('Biome', BIOME_CONFIGS),
    config('oxlint', OXLINT_CONFIGS),
  ].filter(({ files }) => files.length > 0);
}

/** A severity stands directly after the rule's name. The same word deeper down is one of the rule's options. */
function ruleOf({ keys, value, place }: Setting, linter: Linter): LintRule | undefined {
  const severity = SEVERITIES.get(typeof value === 'string' ? value.toLowerCase() : value);
  const start = keys.findIndex((key) => key === 'rules' || (linter === 'oxlint' && key === 'categories'));
  if (!severity || start === -1) return undefined;
  const after = keys.slice(start + 1);
  const names = after.at(-1) === 0 || after.at(-1) === 'level' ? after.slice(0, -1) : after;
  const isRule = names.length === 1 || (linter === 'Biome' && names.length === 2);
  return isRule && typeof names.at(-1) === 'string' ? { name: names.join('/'), severity, place } : undefined;
}
