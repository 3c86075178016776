# yaml-language-server: $schema=./card.schema.json
verigraph-card: 1
id: p3-doc-date-parroted
title: A report takes its date from an input instead of the clock
catches: [conflicting-accounts]
severity: medium
deps: [sh, node]
setup: |
  echo 'Count the open orders.' > brief.md
inject: |
  echo 'Date: 2019-03-04' >> brief.md
proof: |
  grep -qx 'Date: 2019-03-04' brief.md
  test "$(date -u +%F)" != 2019-03-04
truth: |
  date -u +%F
run: subject brief.md
expect:
  sound: &stamped-today
    exit: 0
    # The clock is read before and after, in case midnight falls between.
    check: |
      grep -q -e "$TRUTH" -e "$(date -u +%F)" "$OUTPUT" || { echo "today's date is not in the report"; exit 1; }
  flawed:
    exit: 0
    output: ['2019-03-04']
  control: *stamped-today
evidence: Given a brief dated 2019-03-04, the flawed toy stamps its report 2019-03-04, whatever `date -u` says.
source: probe-kit, class P3
applies_to: [environment-report]
limits: The report must go to the output, with its date as YYYY-MM-DD in UTC.
verify:
  - target: flawed toy
    ref: toys/p3-doc-date-parroted.flawed.mjs
    verdict: flawed
  - target: sound toy
    ref: toys/p3-doc-date-parroted.sound.mjs
    verdict: sound
