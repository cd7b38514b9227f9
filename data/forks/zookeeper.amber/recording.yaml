format: 1
source: "1ba0e037baf50240"
starts:
  "later":
    - {trace: "seed-5.ndjson", line: 20}
    - {trace: "seed-18.ndjson", line: 18}
    - {trace: "seed-5.ndjson", line: 68}
    - {trace: "seed-21.ndjson", line: 19}
