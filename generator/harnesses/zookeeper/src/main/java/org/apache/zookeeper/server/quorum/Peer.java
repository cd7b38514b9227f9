package org.apache.zookeeper.server.quorum;

import java.io.IOException;
import java.lang.reflect.Method;
import java.util.Properties;
import org.apache.zookeeper.server.quorum.QuorumPeerConfig.ConfigException;
import org.apache.zookeeper.server.quorum.flexible.QuorumMaj;

/** A real QuorumPeer that is never started, with two numbers in place of its disk. */
final class Peer extends QuorumPeer {
  long storedZxid;
  long storedEpoch;

  Peer(int id, int servers) throws IOException, ConfigException {
    // A configuration must have addresses. Nothing binds or connects to them.
    Properties members = new Properties();
    for (int member = 1; member <= servers; member++) {
      members.put("server." + member, "127.0.0.1:%d:%d".formatted(2880 + member, 3880 + member));
    }
    setMyid(id);
    setElectionType(3);
    setQuorumVerifier(new QuorumMaj(members), false);
    startLeaderElection();
  }

  @Override
  public long getLastLoggedZxid() {
    return storedZxid;
  }

  @Override
  public long getCurrentEpoch() {
    return storedEpoch;
  }

  /** The original opens the election port and starts the messenger's threads. */
  @Override
  protected Election createElectionAlgorithm(int algorithm) {
    return new WatchedElection(this, new Connections(this));
  }

  /** Makes the call with which the main loop ends a spell of leading or following. */
  void stepDown() throws ReflectiveOperationException {
    Method update = QuorumPeer.class.getDeclaredMethod("updateServerState");
    update.setAccessible(true);
    update.invoke(this);
  }
}
