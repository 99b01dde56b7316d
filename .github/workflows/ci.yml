name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    # Intel's GPU driver and AMD's headers come from Debian 12; elsewhere their tests skip.
    container: debian:12
    timeout-minutes: 90
    steps:
      - name: Install what the checkout and set-up need
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends bzip2 ca-certificates g++ git make pkg-config
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Lint and test
        run: |
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          .ci/run
