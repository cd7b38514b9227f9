format: 1
source: "76e1e20cd202f848"
starts:
  "split-vote":
    - {trace: "seed-79.ndjson", line: 2}
    - {trace: "seed-119.ndjson", line: 6}
  "recovery":
    - {trace: "seed-79.ndjson", line: 60}
    - {trace: "seed-119.ndjson", line: 18}
    - {trace: "seed-63.ndjson", line: 56}
    - {trace: "seed-119.ndjson", line: 97}
  "lossless-replication":
    - {trace: "seed-87.ndjson", line: 17}
