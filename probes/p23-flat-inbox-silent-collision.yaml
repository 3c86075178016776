# yaml-language-server: $schema=./card.schema.json
verigraph-card: 1
id: p23-flat-inbox-silent-collision
title: Two deliveries with one name land in one folder, and the second replaces the first
catches: [identity, false-pass]
severity: high
deps: [sh, node]
setup: |
  mkdir east west inbox
  echo 'from the east' > east/result.txt
  echo 'from the west' > west/summary.txt
inject: |
  mv west/summary.txt west/result.txt
proof: |
  test "$(ls east)" = "$(ls west)"
  ! cmp -s east/result.txt west/result.txt
run: subject east/* west/* inbox
expect:
  sound:
    # Both arrive; or it fails, and both are still somewhere.
    check: |
      place=inbox
      test "$EXIT" -eq 0 || place=.
      for side in east west; do
        grep -rqx "from the $side" "$place" || { echo "the delivery from the $side is missing"; exit 1; }
      done
  flawed:
    exit: 0
    files: { east/result.txt: false, inbox/result.txt: from the west }
  control:
    exit: 0
    check: test "$(grep -rl 'from the' inbox | wc -l)" -eq 2
evidence: The flawed toy prints "2 delivered" and exits 0. The inbox holds 1 file, and the other is gone.
source: probe-kit, class P23
applies_to: [file-operation]
limits: The tool must take the files and then the folder, as `mv` does.
verify:
  - target: flawed toy
    ref: toys/p23-flat-inbox-silent-collision.flawed.mjs
    verdict: flawed
  - target: sound toy
    ref: toys/p23-flat-inbox-silent-collision.sound.mjs
    verdict: sound
