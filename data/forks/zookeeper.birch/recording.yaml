format: 1
source: "06db09564a3cd881"
starts:
  "later":
    - {trace: "seed-44.ndjson", line: 56}
    - {trace: "seed-21.ndjson", line: 64}
