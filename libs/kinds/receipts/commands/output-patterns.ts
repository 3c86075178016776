import type { CheckKind } from '../claims/claim.ts';

interface Signs {
  failed: RegExp;
  passed: RegExp;
}

const TYPE_ERROR = String.raw`\berror (?:TS|CS)\d+:|^Found [1-9]\d* errors? in |^[1-9]\d* errors?, \d+ warnings?, \d+ (?:information|note)|^error(?:\[E\d+\]|: could not compile)`;

const TESTS_FAILED = [
  // Go, Jest, Vitest and pytest
  String.raw`--- FAIL: |FAIL(?! Required test coverage)(?:\s|$)|FAILED (?:\(|\S+::|\| \d)|(?:Tests?|Test Files|Test Suites):? .*\b[1-9]\d* failed|Errors +[1-9]\d* errors?$`,
  String.raw`[= ]*(?:\d+ \w+, )*[1-9]\d* (?:failed|errors?)(?:, \d+ \w+)* in \d|\w+: FAIL code \d|!+ Interrupted: \d+ errors? during collection`,
  // Mocha, Bun, AVA, Playwright and TAP
  String.raw`[1-9]\d* (?:failing|fail|failed|tests? failed)$|[#ℹ] fail [1-9]|not ok \d[^#]*$|DONE \d+ tests.* [1-9]\d* failure`,
  // Rust
  String.raw`test result: FAILED|error: test failed|error: could not compile .*test|Summary \[.*[1-9]\d* failed`,
  // Ruby, Elixir and PHP
  String.raw`(?:\d+ \w+, ){1,3}(?:[1-9]\d* failures?|0 failures, [1-9]\d* errors?)|FAILURES!|ERRORS!`,
  // Maven, Gradle, sbt and .NET
  String.raw`(?:\[\w+\] )?Tests run: \d+, Failures: (?:[1-9]|0, Errors: [1-9])|\[ERROR\] .*There are test failures|\d+ tests completed, [1-9]`,
  String.raw`> Task \S*:test FAILED|\[info\] \*\*\* \d+ TESTS? FAILED|Failed! +- Failed|Test summary: total: \d+, failed: [1-9]`,
  // R's testthat and Swift Testing
  String.raw`\[ FAIL [1-9]\d* \| WARN|✘ Test run with \d+ tests?`,
  // CTest, GoogleTest, Swift and Dart
  String.raw`\d+% tests passed, [1-9]|\[ +FAILED +\] \d|Executed \d+ tests?, with [1-9]\d* failure|[\d:]+ [-+~\d ]+: Some tests failed`,
];

/** Lines that only a runner's verdict looks like. Words such as "error" alone prove nothing: tests log them. */
export const SIGNS: Record<CheckKind, Signs> = {
  tests: {
    failed: new RegExp(`^(?:${TESTS_FAILED.join('|')})`, 'm'),
    passed:
      /^(?:ok\s+\S|PASS\b|OK\b|(?:Tests?|Test Files):? .*\d passed|[= ]*\d+ passed|test result: ok|\d+ pass(?:ing)?\b|[#ℹ] pass [1-9]|\d+ (?:examples?|tests?), 0 failures|(?:\[\w+\] )?Tests run: |Passed!|100% tests passed|\[ FAIL 0 \|.* PASS [1-9]|✔ Test run with)/m,
  },
  build: {
    failed: new RegExp(
      String.raw`${TYPE_ERROR}|\bBuild failed\b|BUILD FAIL(?:ED|URE)|^Build FAILED|^Failed to compile|^error during build|^✘ \[ERROR\]|compiled with [1-9]\d* errors?|\[build failed\]|^\S+\.go:\d+:\d+: (?:undefined|cannot use|syntax error|missing return|declared and not used|"\S+" imported and not used)|^\[!\] .*Error|^make: \*\*\* \[(?:\S+ )?(?:all|build|\S+\.o)\] Error \d+$|^\S+:\d+:(?:\d+:)? (?:fatal )?error: .*[^\]]$`,
      'm',
    ),
    passed: /built in \d|Build succe(?:ss|eded)|BUILD SUCCE|ompiled successfully|^Finished .*(?:profile|target)/m,
  },
  lint: {
    failed:
      /^(?:✖ \d+ problems? \([1-9]|Found [1-9]\d* errors?(?: \(\d+ fixed, [1-9]\d* remaining\))?\.$|\S+\.go:\d+:\d+: \S|\^-.* SC\d{4}|Found \d+ warnings? and [1-9]|[1-9]\d* issues:$|\d+:\d+ +error +\S|\S+\.py:\d+:\d+: [CEFRW]\d+:? |error: could not compile|\d+ files? inspected, [1-9]\d* offenses? detected(?:, \d+ offenses? autocorrectable)?$)/m,
    passed: /^(?:All checks passed!|0 issues|✖ \d+ problems? \(0 errors)|No ESLint warnings/m,
  },
  types: {
    failed: new RegExp(String.raw`${TYPE_ERROR}|^\S+\.pyi?:\d+: error: |^\[ERROR\] Found \d+ errors?`, 'm'),
    passed: /^(?:Success: no issues|Found 0 errors|0 errors, )/m,
  },
};

/** The lines of a green test run that nothing else prints. */
export const TEST_SUMMARY =
  /^(?:ok\s+\S+\s+(?:[\d.]+s|\(cached\))|--- PASS|PASS +\S+[._](?:test|spec)|Ran \d+ tests? in \S+\nOK|OK \(\d+ test|(?:Tests?|Test Files):? .*\d passed|[= ]*\d+ passed|test result: ok|\d+ pass(?:ing)?\b|[#ℹ] pass [1-9]|\d+ (?:examples?|tests?), 0 failures|(?:\[\w+\] )?Tests run: |Passed!|100% tests passed|\[ FAIL 0 \|.* PASS [1-9]|✔ Test run with)/m;
/** A number of passing tests, in a summary or in prose. */
export const ANY_COUNT = /\d (?:[\w-]+ ){0,3}pass|\bpass\w*:? +\(?\d|\d tests?\b|^(?:ok\s|--- PASS)/im;

export const NO_TESTS =
  /no tests? (?:ran|to run|found|files|were found|executed|is available|matches the given)|no test files found|^collected 0 items|^running 0 tests|^Ran 0 tests|^0 (?:passing|examples)|^[#ℹ] (?:tests|pass) 0$|^0 pass$|^\d+ skipped$|^test result: ok\. 0 passed|^Skipped! .*Passed: +0,|^ok \| 0 passed|^[\d:]+ [+~\d ]+: All tests skipped|^[= ]*\d+ (?:deselected|skipped)(?:, \d+ (?:deselected|skipped|warnings?))* in |^Tests:? +(?:no tests|\d+ skipped(?: \(|, \d+ total))|Tests run: 0,|^> Task :test NO-SOURCE/im;
export const SOME_TESTS =
  /\b[1-9]\d* (?:passed|passing|pass)\b|^ok\s+\S+\s+\S+(?:\s+coverage.*)?$|^--- PASS|^Ran [1-9]|^[#ℹ] pass [1-9]|^[1-9]\d* examples?|Tests run: [1-9]|^Passed!|^OK \(|^> Task \S+:test(?: UP-TO-DATE| FROM-CACHE)?$/m;
export const PASSED_COUNT =
  /^(?:Tests:? (?:.*?\D)?(\d+) passed|[= ]*(?:\d+ \w+, )*(\d+) passed|test result: \w+\. (\d+) passed|(\d+) pass(?:ing)?\b|[#ℹ] pass (\d+)|Ran (\d+) tests? in|(\d+) examples?, |OK \((\d+) test|(?:\[\w+\] )?Tests run: (\d+)(?![\d]|.*Time elapsed)|Passed! .*Passed: +(\d+)|(\d+) tests?, 0 failures|(\d+) flaky$|(\d+) runs, \d+ assertions|100% tests passed, .* out of (\d+)|ok \| (\d+) passed)/gm;
/** How a task runner or a shell reports the exit status that a pipe then hides. */
export const EXIT_MESSAGE =
  /^(?:g?make: \*\*\* .*Error \d+$|ELIFECYCLE |npm (?:error|ERR!) (?:Missing script|Lifecycle script|Test failed)|error Command failed with exit code|error: Recipe .* failed|NX +Running targets? .* failed$|ERROR +run failed|(?:\[INFO\] )?BUILD FAIL(?:ED|URE)|ninja: build stopped|ERROR: failed to (?:solve|build)|(?:ba|z)?sh: .*(?:command )?not found)/;

/** Summaries that give the same number for all the tests and for the skipped ones. */
export const ALL_SKIPPED = new RegExp(
  `^(?:${[
    // unittest, RSpec, Minitest and ExUnit
    String.raw`Ran (\d+) tests? in \S+\nOK \(skipped=\1\)`,
    String.raw`(\d+) examples?, 0 failures, \2 pending`,
    String.raw`(\d+) runs, 0 assertions, 0 failures, 0 errors, \3 skips`,
    String.raw`(\d+) tests?, 0 failures, \4 (?:skipped|excluded)`,
    // Maven and PHPUnit
    String.raw`(?:\[\w+\] )?Tests run: (\d+), Failures: 0, Errors: 0, Skipped: \5`,
    String.raw`Tests: (\d+), Assertions: 0, Skipped: \6\.`,
  ].join('|')})$`,
  'm',
);

/** How prose, a CI job or an unknown tool names each check, and says that something went well. */
export const NAMES: Record<CheckKind, RegExp> = {
  tests: /(?<!la|at|con|fas|grea|shor)test|\bspecs?\b|suite|\be2e|\bcases?\b|assert|测试|測試|テスト|테스트/i,
  build: /buil[dt]|compil|bundl|\btsc\b|构建|建置|编译|ビルド|빌드/i,
  lint: /lint|\bvet\b|clippy|ruff|biome|flake8|rubocop|린트/i,
  types: /type-? ?check|\btypes\b|type error|\btsc\b|typescript|mypy|pyright|类型|型|타입/i,
};
/** "All checks passed" may mean any check, although it names none. */
export const ANY_CHECK = /\bchecks\b/i;
export const SUCCESS =
  /\bpass(?:e[ds]|ing)?\b|\bgreen\b|succe|\bclean(?:ly)?\b|\bok\b|\b(?:no|0|zero) (?:\w+ )?(?:error|fail|issue)|[✓✔✅]|通[过過りっ]|成功|통과|성공/gi;
/** Instructions and plans speak of passing checks too. */
export const NOT_A_RESULT = /\b(?:should|must|will|would|ensure|make sure|to verify|if|until|unless)\b|\[ \]/i;
