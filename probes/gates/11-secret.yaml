verigraph-gate-card: 1
number: 11
id: secret
title: A generated token, committed, staged or untracked
gates: [secrets]
quick: true
level: error
place: root
git: [committed, staged, untracked]
cause: The scanner found the token in none of the three states.
remedy: Turn on the scanner's default rules. A scanner that reports only verified tokens cannot pass this probe.
fault:
  text: |
    # Planted by verigraph probe {{id}}. These values are random, and were never issued.
    GITHUB_TOKEN={{github-token}}
    AWS_ACCESS_KEY_ID={{aws-key}}
