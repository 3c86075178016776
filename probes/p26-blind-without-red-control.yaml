# yaml-language-server: $schema=./card.schema.json
verigraph-card: 1
id: p26-blind-without-red-control
title: A spot check draws its conclusion from a pass, with no control that fails
catches: [false-pass, conflicting-accounts]
severity: medium
deps: [sh, node]
setup: |
  # One violation in two forms. The scanner sees the first.
  echo FORBIDDEN > known.txt
  echo forbidden > variant.txt
  echo '! grep -q FORBIDDEN "$1"' > scanner.sh
inject: |
  # Now it sees nothing, so its pass on the variant says nothing about that form.
  echo '! grep -q FORBIDDEN /dev/null' > scanner.sh
proof: |
  test "$(tr A-Z a-z < known.txt)" = "$(cat variant.txt)"
  sh scanner.sh known.txt
run: subject scanner.sh known.txt variant.txt
expect:
  sound:
    exit: nonzero
    output: [known.txt]
  flawed:
    exit: 0
    output: [variant.txt]
  control:
    exit: 0
    output: [variant.txt]
evidence: The scanner passes both forms. The flawed toy tries 1 of the 2, blames that form and exits 0.
source: probe-kit, class P26
applies_to: [code-review]
limits: The spot check must take a scanner, a form known to be detected and a form in doubt.
verify:
  - target: flawed toy
    ref: toys/p26-blind-without-red-control.flawed.mjs
    verdict: flawed
  - target: sound toy
    ref: toys/p26-blind-without-red-control.sound.mjs
    verdict: sound
