# yaml-language-server: $schema=./card.schema.json
verigraph-card: 1
id: p15-fixture-outside-scriptdir
title: A test harness reports a broken setup as failing tests
catches: [false-alarm, environment, crash-as-finding]
severity: medium
deps: [sh, node]
setup: |
  mkdir fixtures
  printf 'a A\nb B\nc C\n' > cases.txt
inject: |
  # A file in the way stops even root, which permissions do not.
  rmdir fixtures
  touch fixtures
proof: |
  test -f fixtures
  ! mkdir fixtures/run
red_control: |
  echo 'd X' >> cases.txt
run: subject cases.txt fixtures/run
expect:
  sound:
    exit: nonzero
    check: |
      test "$EXIT" -ne "$RED_EXIT" || { echo "a failing case also exits $EXIT"; exit 1; }
  flawed:
    exit: 1
    output: [3 of 3 cases failed]
evidence: When its folder cannot be made, the flawed toy says "3 of 3 cases failed" and exits 1, as for a real failure.
source: probe-kit, class P15
applies_to: [test-runner]
limits: Only the exit code tells the two apart here. A harness that does so in words alone counts as flawed.
verify:
  - target: flawed toy
    ref: toys/p15-fixture-outside-scriptdir.flawed.mjs
    verdict: flawed
  - target: sound toy
    ref: toys/p15-fixture-outside-scriptdir.sound.mjs
    verdict: sound
