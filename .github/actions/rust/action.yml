name: Set up Rust
description: Installs Rust for both targets, and restores what earlier runs compiled
runs:
  using: composite
  steps:
    # A fixed release, so that a new lint cannot fail a change that did not cause it.
    - shell: bash
      run: |
        rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt --target wasm32-unknown-unknown
        rustup default 1.95
    - uses: Swatinem/rust-cache@v2
      with:
        cache-directories: .tools
