import type { CheckKind } from '../claims/claim.ts';

/** A program that runs a check. */
export interface Runner {
  /** The program and its subcommand, as typed: `go test`. */
  command: string;
  runs: readonly (CheckKind | 'verigraph')[];
  /** Checks that it may perform on the way, as a test run compiles the code. */
  implies?: readonly CheckKind[];
  /** Text in its output that shows a failure, for when a pipe hides its exit status. */
  failed?: readonly string[];
}

const COMPILES = ['build', 'types'] as const;

const RUNNERS: [string, Runner['runs'], Runner['implies']?][] = [
  [
    `vitest, jest, mocha, ava, tap, uvu, jasmine, karma, playwright test, cypress run, node --test, tsx --test, bun test, pytest, py.test,
     unittest, nose2, manage.py test, rspec, rails test, phpunit, pest, artisan test, bats, busted, prove, react-scripts test`,
    ['tests'],
  ],
  [
    `go test, gotestsum, ginkgo, cargo test, cargo t, cargo nextest, cargo llvm-cov, dotnet test, swift test, mix test, ctest,
     deno test, flutter test, dart test, bazel test, sbt test, stack test, cabal test, ng test, zig test, forge test`,
    ['tests'],
    COMPILES,
  ],
  [
    `go build, go install, cargo build, cargo b, dotnet build, swift build, mix compile, bazel build, cmake --build, ninja, gcc,
     g++, cc, c++, clang, clang++, javac, rustc, next build, nuxt build, ng build, tsup, webpack, rollup, flutter build,
     sbt compile`,
    ['build'],
    ['types', 'lint'],
  ],
  [
    `vite build, esbuild, bun build, parcel build, astro build, docker build, uv build, poetry build, hatch build, mkdocs build,
     sphinx-build, hugo, compileall, py_compile, node --check`,
    ['build'],
  ],
  ['tsc, tsgo, vue-tsc, svelte-check, cargo check, deno check, astro check', ['types'], ['build']],
  ['mypy, pyright, basedpyright, ty check, pyre, flow, phpstan, psalm, srb', ['types']],
  ['go vet, golangci-lint, staticcheck, cargo clippy, dart analyze, flutter analyze', ['lint'], COMPILES],
  [
    `eslint, oxlint, biome, stylelint, next lint, deno lint, standard, xo, ruff, flake8, pylint, rubocop, standardrb, phpcs,
     swiftlint, ktlint, mix credo, shellcheck, hadolint, actionlint, yamllint, markdownlint, markdownlint-cli2, clang-tidy`,
    ['lint'],
  ],
  ['prettier, black, isort, gofmt, goimports, gofumpt, go fmt, cargo fmt, rustfmt, mix format', [], ['lint']],
  ['go run, cargo run, dotnet run', [], COMPILES],
  ['verigraph', ['verigraph']],
];

export function builtInRunners(): Runner[] {
  return RUNNERS.flatMap(([commands, runs, implies]) =>
    commands.split(/,\s+/).map((command) => ({ command, runs, implies })),
  );
}

const words = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

/** Programs that run no check and change no file, unless their output is redirected. */
export const READERS = words(
  `ls cat head tail less grep egrep rg ag fd find tree wc sort uniq cut tr awk sed jq yq diff cmp echo printf pwd cd pushd popd
   which type command true false test [ [[ sleep date stat file du df ps lsof export set unset exit read for case nl basename
   dirname realpath readlink printenv whoami uname column bat kill pkill wait mkdir chmod $ :`,
);

/** Programs that run no check, but may change the files that they are given. */
export const WRITERS = words(
  'rm rmdir mv cp touch tee ln patch perl truncate unlink trash install tar unzip curl wget',
);

/** Commands that start the command after them. */
export const LAUNCHERS =
  'time|timeout|gtimeout|env|sudo|nice|nohup|exec|xargs|rtk|npx|bunx|pnpx|uvx|corepack|cross-env|c8|nyc|xvfb-run|' +
  'pnpm exec|pnpm dlx|npm exec|yarn exec|yarn dlx|bundle exec|mise exec|mise x|bun x|uv run|poetry run|pipenv run|' +
  'pdm run|rye run|coverage run|python -m|python3 -m|py -m|go tool';

export const PACKAGE_MANAGERS = words('npm pnpm yarn bun');

/** Programs that run a task by name. */
export const TASK_RUNNERS = words(
  'make gmake just task mise nx turbo lerna moon rake composer gradle gradlew mvn mvnw',
);

/** Subcommands of a package manager or a toolchain that run no check. */
export const HOUSEKEEPING = {
  programs: 'npm|pnpm|yarn|bun|pip|pip3|uv|poetry|cargo|go|bundle|gem|composer|brew|apt|apt-get',
  verbs:
    'i|ci|install|add|remove|uninstall|update|upgrade|get|mod|sync|lock|ls|list|view|show|info|why|outdated|audit|' +
    'version|init|pip|tree|env|doc|freeze|pkg',
};

/** What a task's name says that it runs. */
export const TASK_NAMES: [CheckKind, RegExp][] = [
  ['types', /^(?:type-?check|types?|tsc|check[-:_]?types|mypy|pyright)(?![a-z])/i],
  ['tests', /^(?:t$|(?:tests?|spec|e2e|unit|coverage)(?![a-z]))/],
  ['lint', /^(?:lint|eslint|clippy|vet|ktlint|checkstyle|detekt)(?![a-z])/],
  ['build', /^(?:build|compile|assemble|bundle)(?![a-z])/],
];

/** With one of these, a runner only lists or describes. */
export const DRY_RUN =
  '--collect-only|--co|--list|-list|--listTests|--list-tests|--no-run|--dry-run|--help|--version|--showConfig|--init';

/** With one of these, a test runner runs only the tests that match. */
export const TEST_FILTER =
  /^(?:-k|-t|-g|-run|--grep|--testNamePattern|--test-name-pattern|--testPathPatterns?|--tests|--lf|--last-failed|--onlyChanged|--changed|-Dtest)(?:=|$)/;

/** Flags that filter tests in one runner, and mean something else in others. */
export const OWN_TEST_FILTER =
  /^(?:(?:dotnet|phpunit|pest|artisan|swift|deno) --filter|rspec (?:-e|--example)|ctest -R)(?:=|$)/;
