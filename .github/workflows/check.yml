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
