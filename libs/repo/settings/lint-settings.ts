import { javascriptLintConfigs } from './javascript-linters.ts';
import type { LintConfig } from './lint-config.ts';
import { cargoLintConfigs, goLintConfigs, pythonLintConfigs } from './other-linters.ts';
import type { SettingsFiles } from './settings-files.ts';

/** The effective settings of every linter that the repository configures. */
export function lintConfigs(files: SettingsFiles): LintConfig[] {
  return [javascriptLintConfigs, pythonLintConfigs, goLintConfigs, cargoLintConfigs].flatMap((read) => read(files));
}
