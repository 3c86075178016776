verigraph-gate-card: 1
number: 13
id: failing-tool
title: Each called program replaced by one that exits 1, 2 or 127
gates: [test, lint, format, types, build, secrets]
level: error
place: each-program
cause: The gate takes this program's failure for a clean result.
remedy: Check the program's exit status, not only its output.
