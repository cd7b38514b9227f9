format: 1
systems: [etcd]
record: [go, run, .]
lint:
  - [sh, -c, 'test -z "$(gofmt -l .)"']
  - [go, vet, .]
