# Attaches an archive for each system to the release of a tag such as v0.3.0.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  package:
    strategy:
      matrix:
        include:
          # The oldest on offer, so that the binary runs with an older C library too.
          - os: ubuntu-22.04
          - os: ubuntu-22.04-arm
          - os: macos-15
          - os: macos-15-intel
          # Otherwise it would need Visual C++'s runtime.
          - os: windows-2025
            flags: -C target-feature=+crt-static
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/rust
      - name: The tag names this version
        run: grep -qxF "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: cargo xtask package
      - run: .ci/try target/"sysmobench-${GITHUB_REF_NAME#v}"-*.tar.gz
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: target/sysmobench-*.tar.gz

  publish:
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: sha256sum sysmobench-*.tar.gz >SHA256SUMS
      - name: Make the release, unless it was made with the tag
        run: |
          gh release view "$GITHUB_REF_NAME" >/dev/null ||
            gh release create "$GITHUB_REF_NAME" --verify-tag --notes "CHANGELOG.md has the steps to upgrade."
      - run: gh release upload "$GITHUB_REF_NAME" --clobber sysmobench-*.tar.gz SHA256SUMS
