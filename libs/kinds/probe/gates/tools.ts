import type { GateKind } from './gate-kinds.ts';
import type { Language } from './survey.ts';

export interface Tool {
  /** `other` is one for which there are no cards. */
  language: Language | 'other';
  runsTests: boolean;
}

const tools = (language: Tool['language'], runsTests: boolean, names: string): [string, Tool][] =>
  names.split(/,\s*/).map((name) => [name, { language, runsTests }]);

/** By program, or by program and subcommand. A bare interpreter is not here: its script may check anything. */
const TOOLS = new Map([
  ...tools('js', true, 'node --test, tsx --test, bun test, vitest, jest, mocha, jasmine, ava, tap, tape, playwright'),
  ...tools(
    'js',
    false,
    'eslint, oxlint, biome, xo, standard, prettier, tsc, tsgo, vue-tsc, esbuild, tsup, vite, webpack, rollup',
  ),
  ...tools('python', true, 'pytest, py.test, unittest, nose2'),
  ...tools('python', false, 'ruff, flake8, pylint, pyflakes, pycodestyle, black, isort, mypy, pyright, compileall'),
  ...tools('go', true, 'go test, gotestsum'),
  ...tools('go', false, 'go vet, go build, go fmt, gofmt, gofumpt, goimports, golangci-lint, staticcheck'),
  ...tools('other', true, 'cargo test, cargo nextest, dotnet test, mvn, gradle, gradlew, rspec, phpunit, ctest, bats'),
  ...tools(
    'other',
    false,
    `cargo, dotnet, rubocop, shellcheck, actionlint, hadolint, yamllint, stylelint, markdownlint,
    markdownlint-cli2, commitlint, cspell, codespell, knip, publint`,
  ),
]);

/** The entry under which a call is known, such as `go test`. */
export function toolName(program: string, args: readonly string[]): string | undefined {
  return [...args.map((word) => `${program} ${word}`), program].find((name) => TOOLS.has(name));
}

/** The languages that these tools check for a gate of this kind. Nothing when none of them says. */
export function languagesChecked(names: readonly string[], kind: GateKind): Tool['language'][] | undefined {
  const relevant = names
    .flatMap((name) => TOOLS.get(name) ?? [])
    .filter((tool) => tool.runsTests === (kind === 'test'));
  return relevant.length > 0 ? relevant.map((tool) => tool.language) : undefined;
}
