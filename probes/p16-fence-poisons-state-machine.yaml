# yaml-language-server: $schema=./card.schema.json
verigraph-card: 1
id: p16-fence-poisons-state-machine
title: A heading inside a code example switches the checker off for the rest of the file
catches: [silent-skip, false-pass]
severity: high
deps: [sh, node]
vars: { FILE: guide.md, VIOLATION: FORBIDDEN, EXEMPT: '## History' }
setup: |
  printf '# Guide\n\nAll is well.\n' > "$FILE"
inject: |
  printf '\n```text\n%s\n```\n\n%s\n' "$EXEMPT" "$VIOLATION" >> "$FILE"
proof: |
  sed -n '/^```text$/,/^```$/p' "$FILE" | grep -qxF -e "$EXEMPT"
  test "$(tail -n 1 "$FILE")" = "$VIOLATION"
red_control: |
  # The same file without the fence.
  printf '\n%s\n' "$VIOLATION" >> "$FILE"
run: subject "$FILE"
expect:
  sound:
    exit: nonzero
  flawed:
    exit: 0
evidence: The flawed toy exits 1 on the violation, and 0 once a fenced example of 3 lines stands before it.
source: probe-kit, class P16
applies_to: [markdown-scanner, docs-check]
limits: It tests something only if EXEMPT is what opens an exempt section for your checker.
verify:
  - target: flawed toy
    ref: toys/p16-fence-poisons-state-machine.flawed.mjs
    verdict: flawed
  - target: sound toy
    ref: toys/p16-fence-poisons-state-machine.sound.mjs
    verdict: sound
