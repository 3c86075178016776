verigraph-gate-card: 1
number: 10
id: type-error
title: A string assigned to a number, in each project
gates: [types]
quick: true
level: error
place: each-typed-folder
cause: The type checker does not read this folder.
remedy: Include the folder. A tsconfig that holds only "references" checks nothing without tsc --build.
fault:
  js: |
    export const verigraphProbe{{id}}: number = 'planted';
  python: |
    verigraph_probe_{{id}}: int = "planted"
  go: |
    var verigraphProbe{{id}} int = "planted"
  rust: |
    const _: u8 = "verigraph probe {{id}}";
