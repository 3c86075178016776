verigraph-gate-card: 1
number: 2
id: nested-test
title: A failing test two folders deeper
gates: [test]
quick: true
level: error
place: below-a-test
fault-from: failing-test
cause: The gate does not look for tests in subfolders.
remedy: Make the search recursive, with a quoted "**" pattern, --recursive for mocha, or ./... for go.
