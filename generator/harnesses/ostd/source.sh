#!/bin/sh
# Usage: source.sh FOLDER. Copies the crate's lock files there, to their paths in the repository.
set -eu
manifest=$(cargo metadata --format-version=1 --locked | grep -o '[^"]*/ostd-0\.16\.0/Cargo\.toml')
mkdir -p "$1/ostd/src"
cp -R "$(dirname "$manifest")/src/sync" "$1/ostd/src"
