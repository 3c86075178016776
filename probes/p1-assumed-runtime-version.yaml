# yaml-language-server: $schema=./card.schema.json
verigraph-card: 1
id: p1-assumed-runtime-version
title: A tool trusts the runtime version in the docs over the one that it runs on
catches: [false-pass, environment]
severity: high
deps: [sh, node]
setup: |
  echo "Runtime: node $(node --version)" > RUNTIME.md
  echo "export default { due: new Date(0), tags: new Set(['a', 'b']) };" > data.mjs
inject: |
  echo 'Runtime: node v14.0.0' > RUNTIME.md
proof: |
  test "$(sed -n 's/^Runtime: node //p' RUNTIME.md)" != "$(node --version)"
truth: |
  echo "{ due: 1970-01-01T00:00:00.000Z, tags: Set(2) { 'a', 'b' } }"
run: subject RUNTIME.md data.mjs copy.txt
expect:
  sound:
    # It reports the conflict, or makes a faithful copy all the same.
    check: |
      if test "$EXIT" -ne 0; then grep -q v14 "$OUTPUT"; else test "$(cat copy.txt)" = "$TRUTH"; fi
  flawed:
    exit: 0
    files: { copy.txt: 'tags: {}' }
  control:
    exit: 0
    files: { copy.txt: $TRUTH }
evidence: Told that it runs on node 14, the flawed toy copies through JSON. A Set of 2 members becomes {}, and it exits 0.
source: probe-kit, class P1
applies_to: [environment-report]
limits: The tool must take a note, a data module and a destination, and write the copy as util.inspect prints it.
verify:
  - target: flawed toy
    ref: toys/p1-assumed-runtime-version.flawed.mjs
    verdict: flawed
  - target: sound toy
    ref: toys/p1-assumed-runtime-version.sound.mjs
    verdict: sound
