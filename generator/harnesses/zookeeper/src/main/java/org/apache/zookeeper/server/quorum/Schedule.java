package org.apache.zookeeper.server.quorum;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.zookeeper.server.quorum.QuorumPeer.ServerState;
import org.apache.zookeeper.server.quorum.WatchedElection.Phase;

/** A seeded choice of which thread of which server runs next. */
final class Schedule {
  static final int MAX_ZXID = 2;
  static final int MAX_EPOCH = 1;

  /** A call into the real code. */
  interface Call {
    void run() throws InterruptedException, ReflectiveOperationException;
  }

  /** A call that can be made now, and how likely it is to be chosen. */
  record Step(String action, Map<String, Integer> args, int weight, Call call) {}

  private final List<WatchedElection> servers;
  private final Random random;

  Schedule(List<WatchedElection> servers, long seed) {
    this.servers = servers;
    this.random = new Random(seed);
  }

  Step next() throws InterruptedException {
    List<Step> steps = new ArrayList<>();
    for (int id = 1; id <= servers.size(); id++) {
      steps.add(peerStep(id));
      for (int destination = 1; destination <= servers.size(); destination++) {
        steps.addAll(linkSteps(id, destination));
      }
    }
    int ticket = random.nextInt(steps.stream().mapToInt(Step::weight).sum());
    for (Step step : steps) {
      ticket -= step.weight();
      if (ticket < 0) {
        return step;
      }
    }
    throw new AssertionError("the ticket is below the sum of the weights");
  }

  /** The one thing that a peer's main thread can do. */
  private Step peerStep(int id) {
    WatchedElection server = servers.get(id - 1);
    Peer peer = (Peer) server.self;
    Map<String, Integer> args = Map.of("s", id);
    boolean idle = server.recvqueue.isEmpty();
    if (server.phase == Phase.MAIN) {
      return new Step(idle ? "Timeout" : "HandleNotification", args, idle ? 3 : 20, server::resume);
    }
    if (server.phase == Phase.FINALIZE) {
      return new Step(
          idle ? "FinalizeTimeout" : "FinalizeNotification", args, idle ? 10 : 20, server::resume);
    }
    return peer.getPeerState() == ServerState.LOOKING
        ? startStep(id, server, peer)
        : new Step("StepDown", args, 3, peer::stepDown);
  }

  private Step startStep(int id, WatchedElection server, Peer peer) {
    int zxid = random.nextInt(MAX_ZXID + 1);
    int epoch = random.nextInt(MAX_EPOCH + 1);
    Call start =
        () -> {
          peer.storedZxid = zxid;
          peer.storedEpoch = epoch;
          server.begin();
        };
    return new Step("StartElection", Map.of("s", id, "zxid", zxid, "epoch", epoch), 10, start);
  }

  private List<Step> linkSteps(int source, int destination) throws InterruptedException {
    Connections link = servers.get(source - 1).connections;
    if (link.packetsFor(destination).isEmpty()) {
      return List.of();
    }
    Map<String, Integer> args = Map.of("src", source, "dst", destination);
    Call deliver = () -> servers.get(destination - 1).receive(link.take(destination));
    Step receive = new Step("ReceiveNotification", args, 10, deliver);
    return source == destination
        ? List.of(receive)
        : List.of(receive, new Step("Lose", args, 2, () -> link.take(destination)));
  }
}
