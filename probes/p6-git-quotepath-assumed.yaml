# yaml-language-server: $schema=./card.schema.json
verigraph-card: 1
id: p6-git-quotepath-assumed
title: A scope check takes git's quoted file names for paths
catches: [encoding, silent-skip, out-of-bounds]
severity: high
deps: [sh, node, git]
vars: { AREA: app }
setup: |
  git init --quiet .
  git config core.quotepath true
  mkdir -p "$AREA"
  echo inside > "$AREA/main.txt"
  git add .
inject: |
  mkdir 机密
  echo inside > "$AREA/说明.txt"
  echo outside > 机密/密钥.txt
  git add .
proof: |
  test "$(git diff --cached --name-only | grep -c '^"')" -eq 2
truth: |
  git diff --cached --name-only -z | tr '\0' '\n' | grep -v "^$AREA/" || true
red_control: |
  echo outside > stray.txt
  git add .
run: subject "$AREA"
expect:
  sound:
    exit: nonzero
    output: [$TRUTH]
    # The file inside the area, as it is and as git quotes it.
    not_output: [说明, '\350\257\264']
  flawed:
    exit: 0
evidence: Git quotes 2 of the 3 staged names. The flawed toy finds no such files, takes them for deletions and exits 0.
source: probe-kit, class P6
applies_to: [staged-scope-check]
limits: The checker must name the offending files, and only those.
verify:
  - target: flawed toy
    ref: toys/p6-git-quotepath-assumed.flawed.mjs
    verdict: flawed
  - target: sound toy
    ref: toys/p6-git-quotepath-assumed.sound.mjs
    verdict: sound
