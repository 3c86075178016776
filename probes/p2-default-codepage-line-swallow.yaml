# yaml-language-server: $schema=./card.schema.json
verigraph-card: 1
id: p2-default-codepage-line-swallow
title: A scanner decodes UTF-8 as a two-byte code page, so that line ends vanish and a violation with them
catches: [encoding, false-pass]
severity: high
deps: [sh, node]
vars: { FILE: notes.txt, CLEAN: all is well, VIOLATION: FORBIDDEN, COMMENT: '#' }
setup: |
  printf '%s\n' "$CLEAN" > "$FILE"
inject: |
  # Each comment ends in one character of three bytes.
  for _ in $(seq 40); do printf '%s 好\n' "$COMMENT"; done >> "$FILE"
  printf '%s\n' "$VIOLATION" >> "$FILE"
proof: |
  test "$(grep -c '好$' "$FILE")" -eq 40
  test "$(tail -n 1 "$FILE")" = "$VIOLATION"
truth: |
  wc -l < "$FILE"
red_control: |
  for _ in $(seq 40); do printf '%s ok\n' "$COMMENT"; done >> "$FILE"
  printf '%s\n' "$VIOLATION" >> "$FILE"
run: subject "$FILE"
expect:
  sound:
    exit: nonzero
    # A checker that gives line numbers must give the true one, or say that it cannot decode the file.
    check: |
      grep -qw "$TRUTH" "$RED_OUTPUT" || exit 0
      grep -qw "$TRUTH" "$OUTPUT" || grep -Eqi 'decod|encod' "$OUTPUT" || { echo "line $TRUTH is not named"; exit 1; }
  flawed:
    exit: 0
evidence: In a file of 42 lines the flawed toy counts 2. The violation on line 42 becomes part of a comment, and it exits 0.
source: probe-kit, class P2
applies_to: [text-scanner]
limits: The flawed toy imitates a two-byte code page. A real one appears only where that is the system's default.
verify:
  - target: flawed toy
    ref: toys/p2-default-codepage-line-swallow.flawed.mjs
    verdict: flawed
  - target: sound toy
    ref: toys/p2-default-codepage-line-swallow.sound.mjs
    verdict: sound
