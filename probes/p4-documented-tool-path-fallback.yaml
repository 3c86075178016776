# yaml-language-server: $schema=./card.schema.json
verigraph-card: 1
id: p4-documented-tool-path-fallback
title: A wrapper names the configured program but runs another that it found on PATH
catches: [identity, false-pass]
severity: medium
deps: [sh, node]
setup: |
  mkdir tools bin
  printf '#!/bin/sh\n: > configured.ran\n' > tools/linter
  printf '#!/bin/sh\n: > substitute.ran\n' > bin/linter
  chmod +x tools/linter bin/linter
  echo tools/linter > tool.conf
inject: |
  rm tools/linter
proof: |
  test ! -e "$(cat tool.conf)"
  test -x bin/linter
run: PATH="$PWD/bin:$PATH"; subject tool.conf
expect:
  sound:
    exit: nonzero
    output: [tools/linter]
    files: { substitute.ran: false }
  flawed:
    exit: 0
    output: [tools/linter]
    files: { substitute.ran: true }
  control:
    exit: 0
    files: { configured.ran: true, substitute.ran: false }
evidence: With tools/linter gone, the flawed toy prints "ran tools/linter" and exits 0. The marker shows that bin/linter ran.
source: probe-kit, class P4
applies_to: [job-runner]
limits: The wrapper must read the program's path from the file that it is given.
verify:
  - target: flawed toy
    ref: toys/p4-documented-tool-path-fallback.flawed.mjs
    verdict: flawed
  - target: sound toy
    ref: toys/p4-documented-tool-path-fallback.sound.mjs
    verdict: sound
