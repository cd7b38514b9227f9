format: 1
systems: [zookeeper]
record: [sh, record.sh]
source: [sh, source.sh]
candidates:
  zookeeper: {runs: 100, steps: 110}
lint:
  - [mvn, --batch-mode, --quiet, fmt:check, compile]
