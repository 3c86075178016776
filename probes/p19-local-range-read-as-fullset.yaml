# yaml-language-server: $schema=./card.schema.json
verigraph-card: 1
id: p19-local-range-read-as-fullset
title: A rule reads every range as a claim about the whole set, and raises false alarms
catches: [false-alarm]
severity: low
deps: [sh, node]
setup: |
  printf 'Item %s\n' 1 2 3 4 5 6 > list.md
  echo 'This list holds items 1-6.' > summary.md
inject: |
  echo 'Start with items 2-3.' >> summary.md
proof: |
  grep -q 'items 2-3' summary.md
  test "$(grep -c '^Item [23]$' list.md)" -eq 2
red_control: |
  echo 'Finish with items 5-9.' >> summary.md
run: subject summary.md list.md
expect:
  sound:
    exit: 0
  flawed:
    exit: 1
    output: [items 2-3]
    not_output: [items 1-6]
evidence: Items 2 and 3 both exist, yet the flawed toy flags "items 2-3" and exits 1. Both toys flag "items 5-9".
source: probe-kit, class P19
applies_to: [docs-check]
limits: The wording of a range is this card's own.
verify:
  - target: flawed toy
    ref: toys/p19-local-range-read-as-fullset.flawed.mjs
    verdict: flawed
  - target: sound toy
    ref: toys/p19-local-range-read-as-fullset.sound.mjs
    verdict: sound
