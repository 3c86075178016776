verigraph-gate-card: 1
number: 12
id: awkward-name
title: A syntax error in a file whose name has a space and non-ASCII letters
gates: [lint]
level: warn
place: beside-a-source
name-suffix: " é文"
fault-from: syntax-error
only-after: syntax-error
cause: The gate loses a file whose name needs quoting.
remedy: Pass names separated by NUL (git ls-files -z, xargs -0), and quote every variable.
