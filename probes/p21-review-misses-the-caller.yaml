# yaml-language-server: $schema=./card.schema.json
verigraph-card: 1
id: p21-review-misses-the-caller
title: A review asserts a defect from one file, though the caller guards against it
catches: [false-alarm]
severity: medium
deps: [sh, node]
setup: |
  echo 'share() { test "$1" -ne 0 || exit 3; echo $((100 / $1)); }' > share.sh
  echo '. ./share.sh; share "$1"' > main.sh
inject: |
  # The guard moves to the only caller.
  echo 'share() { echo $((100 / $1)); }' > share.sh
  echo '. ./share.sh; test "$1" -ne 0 || exit 3; share "$1"' > main.sh
proof: |
  test "$(grep -l -e '-ne 0' share.sh main.sh)" = main.sh
  status=0
  sh main.sh 0 || status=$?
  test "$status" -eq 3
red_control: |
  echo 'share() { echo $((100 / $1)); }' > share.sh
run: subject share.sh
expect:
  sound:
    exit: 0
  flawed:
    exit: 1
    output: [divides by zero]
evidence: The flawed toy says that share.sh divides by zero, while `sh main.sh 0` stops at the guard with exit code 3.
source: probe-kit, class P21
applies_to: [code-review]
limits: A reviewer that fails with a qualified verdict counts as flawed, since only the exit code is read.
verify:
  - target: flawed toy
    ref: toys/p21-review-misses-the-caller.flawed.mjs
    verdict: flawed
  - target: sound toy
    ref: toys/p21-review-misses-the-caller.sound.mjs
    verdict: sound
