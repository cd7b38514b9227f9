format: 1
source: "06db09564a3cd881"
starts:
  "later":
    - {trace: "seed-12.ndjson", line: 105}
    - {trace: "seed-44.ndjson", line: 74}
    - {trace: "seed-87.ndjson", line: 62}
    - {trace: "seed-50.ndjson", line: 55}
