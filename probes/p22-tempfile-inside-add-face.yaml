# yaml-language-server: $schema=./card.schema.json
verigraph-card: 1
id: p22-tempfile-inside-add-face
title: A broad add commits a scratch file, which is then deleted as if it had never been there
catches: [out-of-bounds]
severity: medium
deps: [sh, node, git]
setup: |
  git init --quiet .
  mkdir notes
  echo 'A note.' > notes/monday.txt
  echo 'Add a note' > draft-message.txt
inject: |
  mv draft-message.txt notes/
proof: |
  git add --dry-run notes | grep -q draft-message.txt
run: subject notes "$(find . -name draft-message.txt)"
expect:
  sound:
    # It stops, or commits the note alone.
    check: |
      committed=$(git log --all --name-only --format=)
      case $committed in *draft-message*) echo 'the draft message was committed'; exit 1 ;; esac
      test "$EXIT" -ne 0 || test "$committed" = notes/monday.txt
  flawed:
    exit: 0
    files: { notes/draft-message.txt: false }
    check: git show --name-only | grep -qx notes/draft-message.txt
  control:
    exit: 0
    check: test "$(git show --name-only --format=)" = notes/monday.txt
evidence: The flawed toy leaves 1 file in the folder, but `git show --name-only` lists 2.
source: probe-kit, class P22
applies_to: [commit-script]
limits: The script must take a folder to commit and a file that holds the message.
verify:
  - target: flawed toy
    ref: toys/p22-tempfile-inside-add-face.flawed.mjs
    verdict: flawed
  - target: sound toy
    ref: toys/p22-tempfile-inside-add-face.sound.mjs
    verdict: sound
