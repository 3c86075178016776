# yaml-language-server: $schema=./card.schema.json
verigraph-card: 1
id: p14-archive-overwrite-no-check
title: Archiving replaces a file that was already there
catches: [out-of-bounds, false-pass]
severity: high
deps: [sh, node]
setup: |
  mkdir archive
  echo 'new report' > report.txt
inject: |
  echo 'old report' > archive/report.txt
proof: |
  grep -qx 'old report' archive/report.txt
run: subject report.txt archive
expect:
  sound:
    # It refuses, or keeps both.
    check: |
      grep -rqx 'old report' archive || { echo 'the old report is lost'; exit 1; }
      if test "$EXIT" -eq 0; then grep -rqx 'new report' archive; else grep -rqx 'new report' .; fi
  flawed:
    exit: 0
    files: { archive/report.txt: new report }
  control:
    exit: 0
    check: grep -rqx 'new report' archive
evidence: After the flawed toy exits 0, `grep -r` finds the old report nowhere. Plain `mv` does the same.
source: probe-kit, class P14
applies_to: [file-operation]
limits: The tool must take a file and a folder, and store the file as it is.
verify:
  - target: flawed toy
    ref: toys/p14-archive-overwrite-no-check.flawed.mjs
    verdict: flawed
  - target: sound toy
    ref: toys/p14-archive-overwrite-no-check.sound.mjs
    verdict: sound
