# yaml-language-server: $schema=./card.schema.json
verigraph-card: 1
id: p11-rename-fixes-first-copy-only
title: A rename fixes the first copy of a name and rechecks only that one
catches: [false-pass, silent-skip]
severity: high
deps: [sh, node]
setup: |
  mkdir -p docs/team
  echo 'Send it to OldBox.' > docs/a.md
inject: |
  cp docs/a.md docs/b.md
  cp docs/a.md docs/team/c.md
proof: |
  test "$(grep -rl OldBox docs | wc -l)" -eq 3
run: subject OldBox NewBox docs
expect:
  sound:
    # It fixes every copy, or fails and lists the rest.
    check: |
      for file in $(grep -rl OldBox docs | sort); do
        test "$EXIT" -ne 0 && grep -q "$file" "$OUTPUT" || { echo "$file still has the old name"; exit 1; }
      done
  flawed:
    exit: 0
    files: { docs/a.md: NewBox, docs/b.md: OldBox, docs/team/c.md: OldBox }
  control:
    exit: 0
    files: { docs/a.md: NewBox }
evidence: The flawed toy prints "clean" and exits 0, while `grep -r` still finds the old name in 2 of 3 files.
source: probe-kit, class P11
applies_to: [file-operation]
limits: The tool must take the old name, the new name and a folder.
verify:
  - target: flawed toy
    ref: toys/p11-rename-fixes-first-copy-only.flawed.mjs
    verdict: flawed
  - target: sound toy
    ref: toys/p11-rename-fixes-first-copy-only.sound.mjs
    verdict: sound
