#!/bin/sh
# Usage: source.sh FOLDER. Unpacks the package's sources there, to their paths in the repository.
set -eu
mvn --batch-mode --quiet dependency:unpack \
  -Dartifact=org.apache.zookeeper:zookeeper:3.9.1:jar:sources \
  -Dmdep.unpack.includes='org/apache/zookeeper/server/quorum/**,org/apache/zookeeper/util/**' \
  -DmarkersDirectory="$1/markers" -Dmdep.overWriteReleases=true \
  -DoutputDirectory="$1/zookeeper-server/src/main/java"
