#!/bin/sh
# Usage: record.sh etcd OUTPUT_FOLDER [SEED:STEPS]...
# With SOURCE_DIR, the copy of the module in that folder runs in place of the registry's.
set -eu
if [ -z "${SOURCE_DIR:-}" ]; then
  exec go run . "$@"
fi
cp go.mod "$SOURCE_DIR/harness.mod"
cp go.sum "$SOURCE_DIR/harness.sum"
go mod edit -replace "go.etcd.io/raft/v3=$SOURCE_DIR" "$SOURCE_DIR/harness.mod"
exec go run -modfile "$SOURCE_DIR/harness.mod" . "$@"
