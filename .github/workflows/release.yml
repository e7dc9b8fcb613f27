name: Release

on:
  push:
    tags: ['[0-9]+.[0-9]+.[0-9]+']

permissions: {}

jobs:
  release:
    runs-on: ubuntu-latest
    permissions:
      contents: write
      # These two sign the record of how the files were built.
      id-token: write
      attestations: write
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - name: Check that the tag is the manifest's version
        run: test "$GITHUB_REF_NAME" = "$(node -p 'require("./manifest.json").version')"
      - run: npm ci
      - run: npm test
      - run: npm run test:package
      # Packing builds afresh, so the package and the loose files are one build.
      - run: npm pack
      # Without a version in its name, `releases/latest/download/vault-signoff.tgz` is always the newest.
      - run: mv "vault-signoff-$GITHUB_REF_NAME.tgz" vault-signoff.tgz
      - uses: actions/attest-build-provenance@v3
        with:
          subject-path: |
            main.js
            manifest.json
            styles.css
            vault-signoff.tgz
      # Obsidian and BRAT take the three loose files, once the draft is published.
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: >-
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes --title "$GITHUB_REF_NAME"
          main.js manifest.json styles.css vault-signoff.tgz
