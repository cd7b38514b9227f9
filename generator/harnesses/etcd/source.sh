#!/bin/sh
# Usage: source.sh FOLDER. Copies the module there; its layout is the repository's.
set -eu
go mod download go.etcd.io/raft/v3
cp -R "$(go list -m -f '{{.Dir}}' go.etcd.io/raft/v3)/." "$1"
chmod -R u+w "$1"
