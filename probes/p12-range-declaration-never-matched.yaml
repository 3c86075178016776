# yaml-language-server: $schema=./card.schema.json
verigraph-card: 1
id: p12-range-declaration-never-matched
title: A pattern matches no claim at all, and that passes for "no wrong claims"
catches: [silent-skip, false-pass]
severity: high
deps: [sh, node]
setup: |
  printf 'Item %s\n' 1 2 3 4 5 6 > list.md
  echo 'This list holds items 1-6.' > summary.md
inject: |
  # A stale claim, typed with an en dash.
  echo 'This list holds items 1–4.' > summary.md
proof: |
  grep -q 'items 1–4' summary.md
  grep -qx 'Item 6' list.md
truth: |
  sed -n '$s/^Item //p' list.md
red_control: |
  echo 'This list holds items 1-4.' > summary.md
run: subject summary.md list.md
expect:
  sound:
    exit: nonzero
    output: [$TRUTH]
  flawed:
    exit: 0
evidence: The summary claims items 1–4 of 6. The flawed toy matches 0 claims, prints "no stale claims" and exits 0.
source: probe-kit, class P12
applies_to: [docs-check]
limits: The wording of the claim is this card's own.
verify:
  - target: flawed toy
    ref: toys/p12-range-declaration-never-matched.flawed.mjs
    verdict: flawed
  - target: sound toy
    ref: toys/p12-range-declaration-never-matched.sound.mjs
    verdict: sound
