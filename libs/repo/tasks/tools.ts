import type { Unwrapped } from '../shell/wrappers.ts';

export type ToolKind = 'test' | 'lint' | 'types' | 'format' | 'build' | 'other';

/** A program that checks or builds code. */
export interface Tool {
  /** The program and its subcommand, as typed: `go test`. */
  name: string;
  /** `other` is a check of something else, such as spelling or unused files. */
  kind: ToolKind;
  /** `any` is for a general tool, whose settings decide what it reads. */
  language: 'js' | 'python' | 'go' | 'rust' | 'other' | 'any';
  /** What it may also do on the way, as `go test` compiles the code. */
  implies: readonly ToolKind[];
}

const COMPILES = ['build', 'types'] as const;

const TABLE: [ToolKind, Tool['implies'], Partial<Record<Tool['language'], string>>][] = [
  [
    'test',
    [],
    {
      js: `vitest, jest, mocha, ava, tap, tape, uvu, jasmine, karma, playwright test, cypress run, node --test, tsx --test,
      bun test, react-scripts test`,
      python: 'pytest, py.test, unittest, nose2, manage.py test',
      other: 'rspec, rails test, phpunit, pest, artisan test, bats, busted, prove',
    },
  ],
  [
    'test',
    COMPILES,
    {
      js: 'deno test, ng test',
      go: 'go test, gotestsum, ginkgo',
      any: 'bazel test',
      rust: 'cargo test, cargo t, cargo nextest, cargo llvm-cov',
      other: `dotnet test, swift test, mix test, ctest, flutter test,
      dart test, sbt test, stack test, cabal test, zig test, forge test, gradle, gradlew, mvn, mvnw`,
    },
  ],
  [
    'build',
    ['types', 'lint'],
    {
      js: 'next build, nuxt build, ng build, tsup, webpack, rollup',
      go: 'go build, go install',
      any: 'bazel build, cmake --build, ninja',
      rust: 'cargo build, cargo b, rustc',
      other: `dotnet build, swift build, mix compile, gcc, g++, cc,
      c++, clang, clang++, javac, flutter build, sbt compile`,
    },
  ],
  [
    'build',
    [],
    {
      js: 'vite build, esbuild, bun build, parcel build, astro build, node --check',
      python: 'uv build, poetry build, hatch build, compileall, py_compile',
      other: 'mkdocs build, sphinx-build, hugo',
      any: 'docker build',
    },
  ],
  ['types', ['build'], { js: 'tsc, tsgo, vue-tsc, svelte-check, deno check, astro check', rust: 'cargo check' }],
  ['types', [], { js: 'flow', python: 'mypy, pyright, basedpyright, ty check, pyre', other: 'phpstan, psalm, srb' }],
  [
    'lint',
    COMPILES,
    { go: 'go vet, golangci-lint, staticcheck', rust: 'cargo clippy', other: 'dart analyze, flutter analyze' },
  ],
  [
    'lint',
    [],
    {
      js: 'eslint, oxlint, biome, next lint, deno lint, standard, xo',
      python: 'ruff, flake8, pylint, pyflakes, pycodestyle',
      other: `stylelint, rubocop, standardrb, phpcs, swiftlint, ktlint, mix credo, shellcheck, hadolint, actionlint, yamllint,
      markdownlint, markdownlint-cli2, clang-tidy`,
    },
  ],
  [
    'format',
    ['lint'],
    {
      js: 'prettier, oxfmt, biome format, deno fmt',
      python: 'black, isort, ruff format',
      go: 'gofmt, goimports, gofumpt, go fmt, golangci-lint fmt',
      rust: 'cargo fmt, rustfmt',
      other: 'mix format, dotnet format',
    },
  ],
  ['other', [], { other: 'commitlint, cspell, codespell, knip, publint' }],
];

const TOOLS: readonly Tool[] = TABLE.flatMap(([kind, implies, byLanguage]) =>
  Object.entries(byLanguage).flatMap(([language, names]) =>
    names.split(/,\s+/).map((name) => ({ name, kind, implies, language: language as Tool['language'] })),
  ),
);

const BY_NAME = new Map(TOOLS.map((tool) => [tool.name, tool]));

/** The tool that a command runs. A bare interpreter is none, because its script may do anything. */
export function toolOf({ program, words }: Pick<Unwrapped, 'program' | 'words'>): Tool | undefined {
  const args = words.slice(1);
  // In `cargo +nightly test` and `go -C api test`, the subcommand is not the first argument.
  const subcommand = args.find((word, at) => !/^[-+]/.test(word) && args[at - 1] !== '-C');
  const names = [subcommand, ...args.filter((word) => word.startsWith('--'))].map((word) => `${program} ${word}`);
  // `node node_modules/jest/bin/jest.js` runs a tool by its file.
  const script =
    program === 'node' ? args.map((word) => /node_modules\/(?:.*\/)?([\w-]+)(?:\.[cm]?js)?$/.exec(word)?.[1]) : [];
  return [...names, program, ...script].map((name) => BY_NAME.get(name ?? '')).find(Boolean);
}
