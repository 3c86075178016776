# yaml-language-server: $schema=./card.schema.json
verigraph-card: 1
id: p10-declared-delivery-path-unused
title: A delivery check prints the declared folder but never looks in it
catches: [false-pass, conflicting-accounts]
severity: medium
deps: [sh, node]
setup: |
  mkdir outbox drafts
  echo '{ "deliverTo": "outbox", "files": ["report.md"] }' > manifest.json
  echo 'The report.' > outbox/report.md
inject: |
  mv outbox/report.md drafts/
proof: |
  test -z "$(ls -A outbox)"
  test -f drafts/report.md
red_control: |
  rm outbox/report.md
run: subject manifest.json
expect:
  sound:
    exit: nonzero
    output: [outbox]
  flawed:
    exit: 0
evidence: With 0 files in outbox and the report in drafts, the flawed toy prints "delivered to outbox" and exits 0.
source: probe-kit, class P10
applies_to: [manifest-check]
limits: The manifest's shape is this card's own. Rewrite setup for yours.
verify:
  - target: flawed toy
    ref: toys/p10-declared-delivery-path-unused.flawed.mjs
    verdict: flawed
  - target: sound toy
    ref: toys/p10-declared-delivery-path-unused.sound.mjs
    verdict: sound
