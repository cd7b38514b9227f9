# Checks and scores the runs that a pull request hands in. It is safe for a pull request from a
# fork: it has no secrets and a read-only token, and builds and runs only the base branch's code.
name: Score submitted runs

on:
  pull_request:
    paths: ["data/submissions/**"]

permissions:
  contents: read

concurrency:
  group: runs-${{ github.ref }}
  cancel-in-progress: true

jobs:
  score:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
          fetch-depth: 2
      # The checkout is the pull request merged into its base, which is the first parent.
      - name: Go back to the base branch
        run: git switch --detach HEAD^1
      - uses: ./.github/actions/rust
      - run: cargo build --release --locked --no-default-features
      - name: Check and score the runs
        shell: bash
        run: python3 .github/scripts/review_runs.py HEAD "$GITHUB_SHA" | tee "$GITHUB_STEP_SUMMARY"
        env:
          SYSMOBENCH_BIN: target/release/sysmobench
