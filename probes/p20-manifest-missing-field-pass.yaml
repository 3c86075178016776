# yaml-language-server: $schema=./card.schema.json
verigraph-card: 1
id: p20-manifest-missing-field-pass
title: A job with no command counts as passed
catches: [false-pass, silent-skip]
severity: high
deps: [sh, node]
setup: |
  echo '[{ "name": "smoke", "command": "touch smoke.ran" }]' > jobs.json
inject: |
  echo '[{ "name": "smoke" }]' > jobs.json
proof: |
  grep -q '"name"' jobs.json
  ! grep -q '"command"' jobs.json
red_control: |
  echo '[{ "name": "smoke", "command": "exit 1" }]' > jobs.json
run: subject jobs.json
expect:
  sound:
    exit: nonzero
  flawed:
    exit: 0
    files: { smoke.ran: false }
  control:
    exit: 0
    files: { smoke.ran: true }
evidence: The flawed toy starts a shell with 0 commands, prints "smoke passed" and exits 0. The job's marker is absent.
source: probe-kit, class P20
applies_to: [job-runner, manifest-check]
limits: The manifest's shape is this card's own. Rewrite the scripts for yours.
verify:
  - target: flawed toy
    ref: toys/p20-manifest-missing-field-pass.flawed.mjs
    verdict: flawed
  - target: sound toy
    ref: toys/p20-manifest-missing-field-pass.sound.mjs
    verdict: sound
