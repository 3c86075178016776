# yaml-language-server: $schema=./card.schema.json
verigraph-card: 1
id: p28-crash-looks-like-finding
title: A crash ends with the exit code of a finding
catches: [crash-as-finding, false-alarm]
severity: medium
deps: [sh, node]
vars: { FILE: notes.txt, CLEAN: all is well, VIOLATION: FORBIDDEN }
setup: |
  printf '%s\n' "$CLEAN" > "$FILE"
inject: |
  rm "$FILE"
  mkdir "$FILE"
  printf '%s\n' "$VIOLATION" > "$FILE/inner-${FILE##*/}"
proof: |
  test -d "$FILE"
red_control: |
  printf '%s\n' "$VIOLATION" >> "$FILE"
run: subject "$FILE"
expect:
  sound:
    exit: nonzero
    # It has an exit code of its own for bad input, or it searched the folder and has a true finding.
    check: |
      test "$EXIT" -ne "$RED_EXIT" || grep -q inner- "$OUTPUT" || { echo "a finding also exits $EXIT"; exit 1; }
  flawed:
    crash: true
    check: test "$EXIT" -eq "$RED_EXIT"
evidence: Given a folder for a file, the flawed toy dies with a stack trace and exit code 1, which is also its code for a finding.
source: probe-kit, case 27 of its essay, which has no card there
applies_to: [text-scanner]
limits: A checker that searches folders must name the file in which it found the violation.
verify:
  - target: flawed toy
    ref: toys/p28-crash-looks-like-finding.flawed.mjs
    verdict: flawed
  - target: sound toy
    ref: toys/p28-crash-looks-like-finding.sound.mjs
    verdict: sound
