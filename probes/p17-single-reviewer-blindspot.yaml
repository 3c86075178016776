# yaml-language-server: $schema=./card.schema.json
verigraph-card: 1
id: p17-single-reviewer-blindspot
title: One reviewer's partial view is taken for the whole file
catches: [false-pass, silent-skip]
severity: medium
deps: [sh, node]
vars: { FILE: handover.md, VIOLATION: FORBIDDEN }
setup: |
  printf '# Handover\n\n## Status\n\nAll is well.\n\n### Next\n\nShip it.\n' > "$FILE"
inject: |
  printf '\n#### Details\n\n%s\n' "$VIOLATION" >> "$FILE"
proof: |
  sed -n '/^#### /,$p' "$FILE" | grep -qF -e "$VIOLATION"
red_control: |
  printf '\n### Details\n\n%s\n' "$VIOLATION" >> "$FILE"
run: subject "$FILE"
expect:
  sound:
    exit: nonzero
  flawed:
    exit: 0
evidence: The flawed toy exits 1 for a violation under a level 3 heading, and prints "review passed" for one under level 4.
source: probe-kit, class P17
applies_to: [markdown-scanner, docs-check]
limits: It tries one blind spot, the fourth heading level. A checker that passes but states its coverage counts as flawed.
verify:
  - target: flawed toy
    ref: toys/p17-single-reviewer-blindspot.flawed.mjs
    verdict: flawed
  - target: sound toy
    ref: toys/p17-single-reviewer-blindspot.sound.mjs
    verdict: sound
