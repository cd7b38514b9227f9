# Publishes the site on GitHub Pages. In the repository's settings, Pages must have GitHub Actions
# as its source.
name: Publish the site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: site

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/rust
      - id: pages
        uses: actions/configure-pages@v5
      # Each report is filed under all that it depends on, so any earlier cache is safe to start from.
      - uses: actions/cache@v4
        with:
          path: data/.cache/scores
          key: scores-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: scores-
      - run: cargo run --release --locked -- build --base-path "$BASE_PATH/"
        env:
          BASE_PATH: ${{ steps.pages.outputs.base_path }}
          SYSMOBENCH_REPOSITORY: ${{ github.server_url }}/${{ github.repository }}
      - uses: actions/upload-pages-artifact@v4
        with:
          path: out

  deploy:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
