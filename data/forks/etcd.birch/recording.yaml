format: 1
source: "b89da5818511cf1d"
starts:
  "split-vote":
    - {trace: "seed-90.ndjson", line: 45}
    - {trace: "seed-1.ndjson", line: 41}
    - {trace: "seed-100.ndjson", line: 14}
  "recovery":
    - {trace: "seed-85.ndjson", line: 51}
    - {trace: "seed-79.ndjson", line: 22}
    - {trace: "seed-103.ndjson", line: 70}
    - {trace: "seed-103.ndjson", line: 98}
  "lossless-replication":
    - {trace: "seed-89.ndjson", line: 34}
