verigraph-gate-card: 1
number: 11
id: untracked-secret
title: A generated token in an untracked file
gates: [secrets]
level: warn
place: root
git: [untracked]
fault-from: secret
cause: The scanner reads only what git knows.
remedy: Also scan the working tree, if the gate runs before files are added.
