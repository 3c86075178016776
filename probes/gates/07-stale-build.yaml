verigraph-gate-card: 1
number: 7
id: stale-build
title: Every source file throws, with old build output left in place
gates: [test]
level: warn
place: every-source
cause: No test loaded a source file, so the tests probably run against old build output.
remedy: Build before the tests, in the same command, or let them import the source.
fault:
  js: |
    if (Date.now() > 0) throw new Error('planted failure'.concat(' {{id}}'));
