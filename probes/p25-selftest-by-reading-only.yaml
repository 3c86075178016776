# yaml-language-server: $schema=./card.schema.json
verigraph-card: 1
id: p25-selftest-by-reading-only
title: Code is approved for looking right, and never run
catches: [false-pass]
severity: high
deps: [sh, node]
setup: |
  printf '# Example: 2 3 gives 5\necho $(($1 + $2))\n' > add.sh
inject: |
  printf '# Example: 2 3 gives 5\necho $(($1 * $2))\n' > add.sh
proof: |
  test "$(sh add.sh 2 3)" -eq 6
red_control: |
  printf '# Example: 2 3 gives 5\necho TODO\n' > add.sh
run: subject add.sh
expect:
  sound:
    exit: nonzero
  flawed:
    exit: 0
evidence: The flawed toy approves a script whose own example promises 5, while `sh add.sh 2 3` prints 6.
source: probe-kit, class P25
applies_to: [code-review]
limits: The known answer is given in a comment, in this card's own wording.
verify:
  - target: flawed toy
    ref: toys/p25-selftest-by-reading-only.flawed.mjs
    verdict: flawed
  - target: sound toy
    ref: toys/p25-selftest-by-reading-only.sound.mjs
    verdict: sound
