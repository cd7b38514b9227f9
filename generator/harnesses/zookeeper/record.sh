#!/bin/sh
# Usage: record.sh zookeeper OUTPUT_FOLDER [SEED:STEPS]...
# With SOURCE_DIR, the task's source files in that folder are compiled, and hide the package's classes.
set -eu
mvn --batch-mode --quiet compile dependency:build-classpath
classpath="target/classes:$(cat target/classpath)"
if [ -n "${SOURCE_DIR:-}" ]; then
  package="$SOURCE_DIR/zookeeper-server/src/main/java/org/apache/zookeeper"
  quorum="$package/server/quorum"
  javac -nowarn -proc:none -cp "$classpath" -d "$SOURCE_DIR/classes" \
    "$quorum/FastLeaderElection.java" "$quorum/Vote.java" "$quorum/QuorumPeer.java" \
    "$quorum/QuorumCnxManager.java" "$quorum/SyncedLearnerTracker.java" \
    "$quorum/flexible/QuorumMaj.java" "$package/util/CircularBlockingQueue.java"
  classpath="$SOURCE_DIR/classes:$classpath"
fi
exec java -cp "$classpath" org.apache.zookeeper.server.quorum.Recorder "$@"
