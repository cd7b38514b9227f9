format: 1
source: "1ba0e037baf50240"
starts:
  "later":
    - {trace: "seed-55.ndjson", line: 86}
    - {trace: "seed-100.ndjson", line: 59}
