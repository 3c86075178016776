# yaml-language-server: $schema=./card.schema.json
verigraph-card: 1
id: p13-relaxed-judge-drops-a-class
title: The fix for one false alarm exempts a whole class of real faults
catches: [silent-skip, false-pass]
severity: high
deps: [sh, node]
vars: { FILE: README.md }
setup: |
  touch guide.md faq.md
  printf '[a](guide.md)\n\n[b](./faq.md)\n' > "$FILE"
inject: |
  printf '\n[c](gone.md)\n\n[d](./lost.md)\n\n[e](./{name}.md)\n' >> "$FILE"
proof: |
  grep -qF '(gone.md)' "$FILE"
  grep -qF '(./lost.md)' "$FILE"
  test ! -e gone.md
  test ! -e lost.md
truth: |
  sed -n 's/.*(\([^{]*\))$/\1/p' "$FILE" | while read -r path; do test -e "$path" || echo "${path#./}"; done
run: subject "$FILE"
expect:
  sound:
    exit: nonzero
    output: [$TRUTH]
    not_output: [guide.md, faq.md, '{name}']
  flawed:
    exit: 1
    output: [gone.md]
    not_output: [lost.md]
evidence: Of 5 links 2 are broken. The flawed toy exits 1, as the sound one does, but names only 1 of them.
source: probe-kit, class P13
applies_to: [docs-check, link-check]
limits: The checker must print broken links only, and leave templates in braces alone.
verify:
  - target: flawed toy
    ref: toys/p13-relaxed-judge-drops-a-class.flawed.mjs
    verdict: flawed
  - target: sound toy
    ref: toys/p13-relaxed-judge-drops-a-class.sound.mjs
    verdict: sound
