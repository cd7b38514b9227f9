# A sweep in four shards on GitHub Actions. Put this in .github/workflows/ of a checkout that has
# your models.yaml. Afterwards, unpack the artifact `submissions` into data/submissions/.
on: workflow_dispatch
jobs:
  sweep:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - run: cargo run --release -- batch --all --model mine --shard ${{ matrix.shard }}/4
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
      - if: always()    # an unfinished shard has paid for replies too
        run: mkdir shard && git ls-files -z --modified --others data/submissions | xargs -0r cp --parents -t shard
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: shard/data/submissions
  merge:
    if: always()
    needs: sweep
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          merge-multiple: true
          path: submissions
      - uses: actions/upload-artifact@v4
        with:
          name: submissions
          path: submissions
