verigraph-gate-card: 1
number: 8
id: syntax-error
title: A syntax error in each source folder and extension
gates: [lint]
quick: true
level: error
place: each-folder-and-extension
cause: The gate does not read these files.
remedy: Add the folder or the extension to the linter's paths, or take it off the ignore list.
fault:
  js: |
    const verigraphProbe{{id}} = = );
  python: |
    verigraph_probe_{{id}} = = )
  go: |
    var verigraphProbe{{id}} = = )
  rust: |
    const VERIGRAPH_PROBE_{{id}}: u8 = = 1;
