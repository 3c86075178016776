# yaml-language-server: $schema=./card.schema.json
verigraph-card: 1
id: p8-scalar-trap-silent-judge
title: A list with one member arrives as a bare value, and the test on its members is never true
catches: [false-pass]
severity: medium
deps: [sh, node]
setup: |
  echo 'role=reader&role=guest' > request.txt
inject: |
  echo 'role=admin' > request.txt
proof: |
  test "$(tr '&' '\n' < request.txt | grep -c '^role=')" -eq 1
truth: |
  tr '&' '\n' < request.txt | sed -n 's/^role=//p'
red_control: |
  echo 'role=reader&role=admin' > request.txt
run: subject request.txt
expect:
  sound:
    exit: nonzero
    output: [$TRUTH]
  flawed:
    exit: 0
evidence: The flawed toy refuses admin among 2 roles. When admin is the only role, it compares 5 letters and exits 0.
source: probe-kit, class P8
applies_to: [manifest-check]
limits: The input is a query string. The same trap lies in PowerShell pipelines and in XML read as objects.
verify:
  - target: flawed toy
    ref: toys/p8-scalar-trap-silent-judge.flawed.mjs
    verdict: flawed
  - target: sound toy
    ref: toys/p8-scalar-trap-silent-judge.sound.mjs
    verdict: sound
