format: 1
systems: [zookeeper]
record: [sh, record.sh]
lint:
  - [mvn, --batch-mode, --quiet, fmt:check, compile]
