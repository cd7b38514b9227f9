format: 1
source: "b89da5818511cf1d"
starts:
  "split-vote":
    - {trace: "seed-45.ndjson", line: 3}
    - {trace: "seed-79.ndjson", line: 30}
  "recovery":
    - {trace: "seed-71.ndjson", line: 63}
    - {trace: "seed-3.ndjson", line: 87}
    - {trace: "seed-79.ndjson", line: 44}
    - {trace: "seed-90.ndjson", line: 90}
    - {trace: "seed-71.ndjson", line: 71}
    - {trace: "seed-50.ndjson", line: 78}
    - {trace: "seed-79.ndjson", line: 56}
    - {trace: "seed-3.ndjson", line: 95}
  "lossless-replication":
    - {trace: "seed-50.ndjson", line: 15}
