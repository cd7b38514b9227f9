#!/bin/sh
# Usage: record.sh zookeeper OUTPUT_FOLDER
set -eu
mvn --batch-mode --quiet compile dependency:build-classpath
exec java -cp "target/classes:$(cat target/classpath)" \
  org.apache.zookeeper.server.quorum.Recorder "$@"
