import type { Place } from './settings-files.ts';

export type Linter = 'ESLint' | 'Biome' | 'oxlint' | 'ruff' | 'flake8' | 'pylint' | 'golangci-lint' | 'Cargo';
export type Severity = 'off' | 'warn' | 'error';

export interface LintRule {
  /** A rule, a group of rules such as ruff's `E`, or for golangci-lint a linter. */
  name: string;
  severity: Severity;
  /** The patterns of the files that this entry is limited to. Empty when it holds everywhere. */
  scope: string[];
  place(): Place;
}

/** What one settings file, with the repository's files that it extends, tells a linter. */
export interface LintConfig {
  linter: Linter;
  file: string;
  /** One entry for each rule and scope: the one that takes effect. */
  rules: LintRule[];
  /** The shared rule sets that it turns on. Their contents are not read. */
  presets: string[];
  /** The patterns of the files that are not linted. */
  ignores: string[];
  /** The file turns the linter off, or leaves it no rule. */
  checksNothing: boolean;
}

/** A later entry for the same rule and scope replaces an earlier one. */
export function effectiveRules(rules: readonly LintRule[]): LintRule[] {
  return [...new Map(rules.map((rule) => [JSON.stringify([rule.name, rule.scope]), rule])).values()];
}
