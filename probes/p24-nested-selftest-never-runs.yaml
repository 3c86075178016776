# yaml-language-server: $schema=./card.schema.json
verigraph-card: 1
id: p24-nested-selftest-never-runs
title: A runner finds no test at the top level, and passes
catches: [silent-skip, false-pass]
severity: high
deps: [sh, node]
vars: { FOLDER: tests, FILE: sum.test.sh, PASSING: test 2 -eq 2, FAILING: test 2 -eq 3, INTERPRETER: sh }
setup: |
  mkdir -p "$FOLDER"
  printf '%s\n' "$PASSING" > "$FOLDER/$FILE"
inject: |
  rm "$FOLDER/$FILE"
  mkdir -p "$FOLDER/unit/deep"
  printf '%s\n' "$FAILING" > "$FOLDER/unit/deep/$FILE"
proof: |
  test -f "$FOLDER/unit/deep/$FILE"
  command -v "${INTERPRETER%% *}"
  ! $INTERPRETER "$FOLDER/unit/deep/$FILE"
red_control: |
  printf '%s\n' "$FAILING" > "$FOLDER/$FILE"
run: subject "$FOLDER"
expect:
  sound:
    exit: nonzero
  flawed:
    exit: 0
evidence: The only test lies 2 folders down and fails when run alone. The flawed toy prints "all tests passed" and exits 0.
source: probe-kit, class P24
applies_to: [test-runner]
limits: For another language, set FILE, PASSING, FAILING and INTERPRETER, which runs one test file alone.
verify:
  - target: flawed toy
    ref: toys/p24-nested-selftest-never-runs.flawed.mjs
    verdict: flawed
  - target: sound toy
    ref: toys/p24-nested-selftest-never-runs.sound.mjs
    verdict: sound
