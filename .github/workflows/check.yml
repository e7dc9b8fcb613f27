name: Check

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: .ci/run
        env:
          # The runner's own browser: Ubuntu packages Chromium only as a snap.
          CHROMIUM: /usr/bin/google-chrome

  # Lint and the browser give the same answers everywhere, so these run only what touches the system.
  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: npm ci
      - run: npm run demo
      - run: npm run test:package
        if: ${{ !cancelled() }}
      - run: npm test
        if: ${{ !cancelled() }}
