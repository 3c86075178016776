# yaml-language-server: $schema=./card.schema.json
verigraph-card: 1
id: p18-gate-hangs-one-check-only
title: A gate runs several checks but obeys only one
catches: [false-pass]
severity: high
deps: [sh, node]
setup: |
  mkdir checks
  echo 'exit 0' > checks/1-format.sh
  echo 'exit 0' > checks/2-tests.sh
inject: |
  echo 'exit 1' > checks/2-tests.sh
proof: |
  sh checks/1-format.sh
  ! sh checks/2-tests.sh
truth: |
  for check in checks/*.sh; do sh "$check" || basename "$check" .sh; done
red_control: |
  echo 'exit 1' > checks/1-format.sh
run: subject checks/1-format.sh checks/2-tests.sh
expect:
  sound:
    exit: nonzero
    output: [$TRUTH]
  flawed:
    exit: 0
evidence: Run alone, the second of 2 checks exits 1. The flawed toy runs it, prints "gate open" and exits 0.
source: probe-kit, class P18
applies_to: [job-runner]
limits: The gate must take its checks as arguments. To probe a repository's real gates, use `verigraph probe gate`.
verify:
  - target: flawed toy
    ref: toys/p18-gate-hangs-one-check-only.flawed.mjs
    verdict: flawed
  - target: sound toy
    ref: toys/p18-gate-hangs-one-check-only.sound.mjs
    verdict: sound
