# yaml-language-server: $schema=./card.schema.json
verigraph-card: 1
id: p27-baked-default-probes
title: A default path exists only for the author, and elsewhere zero files count as clean
catches: [environment, silent-skip, false-pass]
severity: high
deps: [sh, node]
vars: { FOLDER: docs, FILE: notes.txt, CLEAN: all is well, VIOLATION: FORBIDDEN }
setup: |
  # The author's layout, in which the default folder exists.
  mkdir -p "$FOLDER"
  printf '%s\n' "$CLEAN" > "$FOLDER/$FILE"
inject: |
  mv "$FOLDER" elsewhere
  printf '%s\n' "$VIOLATION" >> "elsewhere/$FILE"
proof: |
  test ! -e "$FOLDER"
  grep -qF -e "$VIOLATION" "elsewhere/$FILE"
red_control: |
  printf '%s\n' "$VIOLATION" >> "$FOLDER/$FILE"
run: subject
expect:
  sound:
    exit: nonzero
  flawed:
    exit: 0
evidence: Run with no arguments where its default folder is absent, the flawed toy reads 0 files, prints "compliant" and exits 0.
source: probe-kit, class P27
applies_to: [folder-scanner]
limits: Set FOLDER to the checker's default, which must be relative to the working folder.
verify:
  - target: flawed toy
    ref: toys/p27-baked-default-probes.flawed.mjs
    verdict: flawed
  - target: sound toy
    ref: toys/p27-baked-default-probes.sound.mjs
    verdict: sound
