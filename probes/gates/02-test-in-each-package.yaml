verigraph-gate-card: 1
number: 2
id: test-in-each-package
title: A failing test in each workspace or module
gates: [test]
quick: true
level: error
place: each-package
fault-from: failing-test
cause: The gate leaves this package out.
remedy: Run the tests of every package (npm --workspaces, pnpm -r, cargo test --workspace, one go test for each go.mod).
