package org.apache.zookeeper.server.quorum;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.apache.zookeeper.server.quorum.QuorumPeer.ServerState;

/** Reads the contract's variables from the real objects, in the ITF encoding. */
final class Observation {
  private record Stored(long zxid, long epoch) {}

  private record Proposal(long leader, long zxid, long peerEpoch) {}

  private record Result(long leader, long zxid, long peerEpoch, long round) {}

  private record Note(
      long sid, ServerState state, long leader, long zxid, long peerEpoch, long round) {}

  private Observation() {}

  /** Each variable, as a list with one value a server. */
  static Map<String, List<Object>> of(List<WatchedElection> servers) throws InterruptedException {
    Map<String, List<Object>> state = new LinkedHashMap<>();
    for (WatchedElection server : servers) {
      read(server, servers.size())
          .forEach((name, value) -> state.computeIfAbsent(name, k -> new ArrayList<>()).add(value));
    }
    return state;
  }

  static Map<String, List<?>> set(List<?> elements) {
    return Map.of("#set", elements);
  }

  private static Map<String, Object> read(WatchedElection server, int servers)
      throws InterruptedException {
    Peer peer = (Peer) server.self;
    Vote proposal = server.getVote();
    Vote vote = peer.getCurrentVote();
    Map<String, Object> values = new LinkedHashMap<>();
    values.put("state", peer.getPeerState());
    values.put("phase", server.phase.name().toLowerCase(Locale.ROOT));
    values.put("stored", new Stored(peer.getLastLoggedZxid(), peer.getCurrentEpoch()));
    values.put("logicalClock", server.getLogicalClock());
    values.put(
        "proposal", new Proposal(proposal.getId(), proposal.getZxid(), proposal.getPeerEpoch()));
    values.put(
        "currentVote",
        new Result(vote.getId(), vote.getZxid(), vote.getPeerEpoch(), vote.getElectionEpoch()));
    values.put("recvset", votes(server.recvset));
    values.put("outofelection", votes(server.outofelection));
    values.put("recvqueue", server.recvqueue.stream().map(Observation::note).toList());
    List<List<Note>> links = new ArrayList<>();
    for (int destination = 1; destination <= servers; destination++) {
      List<ByteBuffer> packets = server.connections.packetsFor(destination);
      links.add(packets.stream().map(packet -> note(peer.getMyId(), packet)).toList());
    }
    values.put("network", links);
    return values;
  }

  private static Object votes(Map<Long, Vote> votes) {
    return set(
        new TreeMap<>(votes).entrySet().stream().map(e -> note(e.getKey(), e.getValue())).toList());
  }

  private static Note note(long sid, Vote v) {
    return new Note(
        sid, v.getState(), v.getId(), v.getZxid(), v.getPeerEpoch(), v.getElectionEpoch());
  }

  private static Note note(FastLeaderElection.Notification n) {
    return new Note(n.sid, n.state, n.leader, n.zxid, n.peerEpoch, n.electionEpoch);
  }

  /** Decodes what buildMsg wrote. */
  private static Note note(long sid, ByteBuffer packet) {
    ByteBuffer fields = packet.duplicate().clear();
    ServerState state = ServerState.values()[fields.getInt()];
    long leader = fields.getLong();
    long zxid = fields.getLong();
    long round = fields.getLong();
    return new Note(sid, state, leader, zxid, fields.getLong(), round);
  }
}
