# yaml-language-server: $schema=./card.schema.json
verigraph-card: 1
id: p9-disk-cleared-runtime-alive
title: A clean-up empties one of two stores and declares success
catches: [false-pass, conflicting-accounts]
severity: medium
deps: [sh, node]
setup: |
  mkdir jobs
  touch jobs/backup jobs/export
  : > registry.txt
inject: |
  ls jobs > registry.txt
proof: |
  test "$(cat registry.txt)" = "$(ls jobs)"
run: subject jobs registry.txt
expect:
  sound:
    check: |
      test "$EXIT" -ne 0 || test ! -s registry.txt || { echo 'the registry still lists the jobs'; exit 1; }
  flawed:
    exit: 0
    files: { jobs/backup: false, registry.txt: backup }
  control:
    exit: 0
    files: { jobs/backup: false, jobs/export: false }
evidence: The flawed toy prints "0 jobs left" and exits 0, while the registry still lists 2.
source: probe-kit, class P9
applies_to: [file-operation]
limits: A second file stands in for the memory of a live process.
verify:
  - target: flawed toy
    ref: toys/p9-disk-cleared-runtime-alive.flawed.mjs
    verdict: flawed
  - target: sound toy
    ref: toys/p9-disk-cleared-runtime-alive.sound.mjs
    verdict: sound
