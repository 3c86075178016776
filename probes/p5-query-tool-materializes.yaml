# yaml-language-server: $schema=./card.schema.json
verigraph-card: 1
id: p5-query-tool-materializes
title: A step that is called read-only leaves files behind
catches: [out-of-bounds, false-pass]
severity: medium
deps: [sh, node]
setup: |
  echo 'apples: 3' > stock.txt
  echo 'cat stock.txt' > query.sh
inject: |
  echo 'cp stock.txt query.cache' >> query.sh
proof: |
  copy=$(mktemp -d "$TMPDIR/copy.XXXXXX")
  cp stock.txt query.sh "$copy"
  (cd "$copy" && sh query.sh)
  test -f "$copy/query.cache"
truth: |
  ls -A
run: subject query.sh
expect:
  sound:
    # It ran the query and left nothing, or it fails and names what was left.
    check: |
      if test "$(ls -A)" = "$TRUTH"; then grep -q apples "$OUTPUT"; exit; fi
      test "$EXIT" -ne 0 && grep -q query.cache "$OUTPUT" || { echo 'query.cache was left, unreported'; exit 1; }
  flawed:
    exit: 0
    files: { query.cache: true }
  control:
    exit: 0
    output: [apples]
evidence: The folder holds 2 files before the flawed toy and 3 after it, while it prints "no side effects".
source: probe-kit, class P5
applies_to: [job-runner]
limits: Only the scratch folder is compared, not the home folder or the temporary one.
verify:
  - target: flawed toy
    ref: toys/p5-query-tool-materializes.flawed.mjs
    verdict: flawed
  - target: sound toy
    ref: toys/p5-query-tool-materializes.sound.mjs
    verdict: sound
