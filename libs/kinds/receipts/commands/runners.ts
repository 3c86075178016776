import type { CheckKind } from '../claims/claim.ts';

/** A program that runs a check, as a pack describes it. The built-in ones come from `libs/repo/tasks/tools.ts`. */
export interface Runner {
  /** The program and its subcommand, as typed: `go test`. */
  command: string;
  runs: readonly (CheckKind | 'verigraph')[];
  /** Checks that it may perform on the way, as a test run compiles the code. */
  implies?: readonly CheckKind[];
  /** Text in its output that shows a failure, for when a pipe hides its exit status. */
  failed?: readonly string[];
}

/** The programs that matter to a claim, although they are not among the shared tools. */
export const OTHER_RUNNERS: Runner[] = [
  { command: 'verigraph', runs: ['verigraph'] },
  { command: 'php -l', runs: ['lint'] },
  ...['pdflatex', 'xelatex', 'lualatex', 'latexmk', 'tectonic'].map((command): Runner => ({
    command,
    runs: [],
    implies: ['build'],
  })),
  ...['go', 'cargo', 'dotnet'].map((name): Runner => ({
    command: `${name} run`,
    runs: [],
    implies: ['build', 'types'],
  })),
];

const words = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

/** Programs that run no check and change no file, unless their output is redirected. */
export const READERS = words(
  `ls cat head tail less grep egrep rg ag fd find tree wc sort uniq cut tr awk sed jq yq diff cmp echo printf pwd cd pushd popd
   which type command true false test [ [[ sleep date stat file du df ps lsof export set unset exit read nl basename
   dirname realpath readlink printenv whoami uname column bat kill pkill wait mkdir chmod source . :
   Get-Content Get-ChildItem Get-Item Get-Location Select-Object Select-String Test-Path Write-Host Write-Output`,
);

/** Programs that run no check, but may change the files that they are given. */
export const WRITERS = words(
  'rm rmdir mv cp touch tee ln patch perl truncate unlink trash install tar unzip curl wget',
);

/** Task runners that `taskCallOf` does not read, because their tasks are written as code. */
export const OTHER_TASK_RUNNERS = words('moon rake gradle gradlew mvn mvnw nox');

/** Subcommands of a package manager or a toolchain that run no check. */
export const HOUSEKEEPING = {
  programs: 'npm|pnpm|yarn|bun|pip|pip3|uv|poetry|cargo|go|bundle|gem|composer|brew|apt|apt-get|mise',
  verbs:
    'i|ci|install|add|remove|uninstall|update|upgrade|get|mod|sync|lock|ls|list|view|show|info|why|outdated|audit|' +
    'version|init|pip|tree|env|doc|freeze|pkg|trust|tasks',
};

/** What a task's name says that it runs. The first match counts. */
export const TASK_NAMES: [CheckKind, RegExp][] = [
  ['types', /^(?:type-?check|types?|tsc|check[-:_]?types|mypy|pyright)(?![a-z])|^build[.:]types$/i],
  ['tests', /^(?:t$|(?:run[-_]?)?(?:tests?|spec|e2e|unit|coverage)(?![a-z]))/],
  ['lint', /^(?:lint|eslint|clippy|vet|ktlint|checkstyle|detekt)(?![a-z])/],
  ['build', /^(?:build|compile|assemble|bundle)(?![a-z])/],
];

/** A task or a script with one of these words in its name may run any check, whatever it prints. */
export const GENERAL_NAME =
  /(?<![a-z])(?:checks?|verif[a-z]*|validat[a-z]*|ci|all|qa|quality|gates?|pre-?(?:commit|push|flight)|prepublish[a-z]*|release|tox|nox)(?![a-z])/i;

/** With one of these, a runner only lists or describes. */
export const DRY_RUN =
  '--collect-only|--co|--list|-list|--listTests|--list-tests|--no-run|--dry-run|--help|--version|--showConfig|--init';

/** With one of these, a test runner runs only the tests that match. */
export const TEST_FILTER =
  /^(?:-k|-t|-g|-run|--grep|--testNamePattern|--test-name-pattern|--testPathPatterns?|--tests|--lf|--last-failed|--onlyChanged|--changed|-Dtest)(?:=|$)/;

/** Flags that filter tests in one runner, and mean something else in others. */
export const OWN_TEST_FILTER =
  /^(?:(?:dotnet|phpunit|pest|artisan|swift|deno) --filter|rspec (?:-e|--example)|ctest -R)(?:=|$)/;
