name: CI

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  verify:
    runs-on: ubuntu-24.04
    # .ci/run installs Debian's packages, and bubblewrap needs to make namespaces.
    container:
      image: node:20-bookworm
      options: --privileged
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@d23441a48e516b6c34aea4fa41551a30e30af803 # v6.1.0
        with:
          # The review needs the merge base.
          fetch-depth: 0
          persist-credentials: false
      - name: Let git read the checkout, which the container's user does not own
        run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@d7c9bd84e824b79d2af72a2d4196c7f4300d3476 # v3.0.0
        with:
          init-shell: none
      - run: .ci/run
      - name: Refuse weakened tests and checks
        if: github.event_name == 'pull_request'
        run: node dist/verigraph.cjs review --base "origin/$GITHUB_BASE_REF"
      - name: Keep the reports
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: reports
          path: |
            reports/
            .verigraph/out/
          include-hidden-files: true
          if-no-files-found: ignore
