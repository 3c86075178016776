verigraph-gate-card: 1
number: 11
id: committed-secret
title: A generated token that is committed
gates: [secrets]
level: warn
place: root
git: [committed]
fault-from: secret
cause: The scanner does not read commits.
remedy: Also scan the commits, if the gate runs in CI.
