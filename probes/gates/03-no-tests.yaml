verigraph-gate-card: 1
number: 3
id: no-tests
title: Every test file removed
gates: [test]
level: warn
place: no-tests
cause: The runner passes when it finds no tests.
remedy: Drop --passWithNoTests, or fail the gate below a least number of tests or a coverage threshold.
