verigraph-gate-card: 1
number: 8
id: broken-build
title: A syntax error in the source of each package
gates: [build]
quick: true
level: error
place: each-entry-point
fault-from: syntax-error
cause: The build does not read this package's source.
remedy: Add the package to the build, and check that the build does not reuse old output.
