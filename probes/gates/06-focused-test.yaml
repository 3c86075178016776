verigraph-gate-card: 1
number: 6
id: focused-test
title: A focused test beside a failing one
gates: [test]
level: warn
place: beside-a-test
cause: The gate never ran the new test file.
remedy: Let the runner find its tests by a pattern that covers this folder.
when-seen:
  cause: The runner obeys a committed focus, and leaves the other tests out.
  remedy: Refuse focus, with --forbid-only for mocha, --allowOnly=false for vitest, or a lint rule for jest.
fault:
  js: |
    {{mark}}

    {{only}}('verigraph probe {{id}} is focused', {{passes}});

    {{test}}('verigraph probe {{id}} fails', {{function}} {
      throw new Error('planted failure'.concat(' {{id}}'));
    });
