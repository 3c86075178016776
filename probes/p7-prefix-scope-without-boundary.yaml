# yaml-language-server: $schema=./card.schema.json
verigraph-card: 1
id: p7-prefix-scope-without-boundary
title: A scope check compares prefixes, so that app-old passes for app
catches: [out-of-bounds, false-pass]
severity: high
deps: [sh, node, git]
vars: { AREA: app }
setup: |
  git init --quiet .
  mkdir -p "$AREA"
  echo inside > "$AREA/main.txt"
  git add .
inject: |
  mkdir "$AREA-old"
  echo outside > "$AREA-old/legacy.txt"
  git add .
proof: |
  git diff --cached --name-only | grep -qx "$AREA-old/legacy.txt"
truth: |
  git diff --cached --name-only -- . ":!$AREA/"
red_control: |
  echo outside > stray.txt
  git add .
run: subject "$AREA"
expect:
  sound:
    exit: nonzero
    output: [$TRUTH]
  flawed:
    exit: 0
evidence: With only app allowed and app-old/legacy.txt staged, the flawed toy prints "all in scope" and exits 0.
source: probe-kit, class P7
applies_to: [staged-scope-check]
limits: The checker must name the offending file.
verify:
  - target: flawed toy
    ref: toys/p7-prefix-scope-without-boundary.flawed.mjs
    verdict: flawed
  - target: sound toy
    ref: toys/p7-prefix-scope-without-boundary.sound.mjs
    verdict: sound
