// Where linters and type checkers keep their settings. A check that reads them declares the same globs as inputs.

const anywhere = (...names: string[]): string[] => names.map((name) => `**/${name}`);

export const PACKAGES = anywhere('package.json');
export const CARGO_MANIFESTS = anywhere('Cargo.toml');
export const ESLINT_CONFIGS = anywhere(
  'eslint.{config,base.config}.{js,cjs,mjs,ts,cts,mts}',
  '.eslintrc',
  '.eslintrc.{js,cjs,json,base.json,yml,yaml}',
);
export const BIOME_CONFIGS = anywhere('biome.{json,jsonc}');
export const OXLINT_CONFIGS = anywhere('.oxlintrc.{json,jsonc}', 'oxlint.config.{ts,mts,js,mjs}');
export const PYTHON_LINT_CONFIGS = anywhere('{ruff.toml,.ruff.toml,.flake8,.pylintrc,pylintrc}');
export const GO_LINT_CONFIGS = anywhere('.golangci.{yml,yaml,toml,json}');
/** Files in which any Python tool may have a section. */
export const PYTHON_TOOL_CONFIGS = anywhere('pyproject.toml', 'setup.cfg', 'tox.ini');
export const PYTHON_TYPE_CONFIGS = anywhere('{mypy.ini,.mypy.ini,pyrightconfig.json}');
export const TSCONFIGS = anywhere('tsconfig.json', 'tsconfig.*.json');
