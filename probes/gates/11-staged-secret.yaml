verigraph-gate-card: 1
number: 11
id: staged-secret
title: A generated token that is staged
gates: [secrets]
level: warn
place: root
git: [staged]
fault-from: secret
cause: The scanner does not read staged changes.
remedy: Also scan the index, if the gate runs before a commit.
