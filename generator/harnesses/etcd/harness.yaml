format: 1
systems: [etcd]
record: [sh, record.sh]
source: [sh, source.sh]
candidates:
  etcd: {runs: 120, steps: 100}
lint:
  - [sh, -c, 'test -z "$(gofmt -l .)"']
  - [go, vet, .]
