verigraph-gate-card: 1
number: 11
id: deleted-secret
title: A generated token, committed and then deleted
gates: [secrets]
level: warn
place: root
git: [deleted]
fault-from: secret
cause: The scanner does not read the history, where the token remains.
remedy: Scan every commit of the change, not only its last state.
