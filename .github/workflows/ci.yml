name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v4
      # The environments, with the sources that have passed clang-tidy, and the compiler's cache.
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/oriel-dev
            ~/.cache/ccache
          key: ${{ hashFiles('environment*.yml') }}-${{ github.sha }}
          restore-keys: ${{ hashFiles('environment*.yml') }}-
      - run: .ci/run
