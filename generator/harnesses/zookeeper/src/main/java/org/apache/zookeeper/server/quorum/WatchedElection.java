package org.apache.zookeeper.server.quorum;

import java.util.Map;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** The real election, run from one poll of its queue to the next, with its local maps in view. */
final class WatchedElection extends FastLeaderElection {
  /** Where the election's thread waits. */
  enum Phase {
    OUTSIDE,
    MAIN,
    FINALIZE
  }

  final Connections connections;
  Phase phase = Phase.OUTSIDE;
  Map<Long, Vote> recvset = Map.of();
  Map<Long, Vote> outofelection = Map.of();

  private final Semaphore resumed = new Semaphore(0);
  private final Semaphore paused = new Semaphore(0);
  private Throwable failure;

  WatchedElection(QuorumPeer peer, Connections connections) {
    super(peer, connections);
    this.connections = connections;
    recvqueue = new PausingQueue();
  }

  /** Calls lookForLeader as the peer's main loop does, and runs it to its first poll. */
  void begin() {
    Thread thread = new Thread(this::elect);
    thread.setDaemon(true);
    thread.start();
    awaitPause();
  }

  /** Ends the current poll, by a time-out if the queue is empty, and runs to the next. */
  void resume() {
    resumed.release();
    awaitPause();
  }

  /** Runs one round of the receiver's loop on a packet. */
  void receive(QuorumCnxManager.Message packet) {
    connections.incoming =
        () -> {
          messenger.wr.stop = true;
          return packet;
        };
    messenger.wr.stop = false;
    messenger.wr.run();
    flush();
  }

  /** Each write to either local map is followed by this call, which is how they are reached. */
  @Override
  protected SyncedLearnerTracker getVoteTracker(Map<Long, Vote> votes, Vote vote) {
    // Only the votes in outofelection are given a version.
    if (votes.values().iterator().next().getVersion() > 0) {
      outofelection = votes;
    } else {
      recvset = votes;
    }
    return super.getVoteTracker(votes, vote);
  }

  private void elect() {
    try {
      self.setCurrentVote(lookForLeader());
    } catch (InterruptedException | RuntimeException | Error thrown) {
      failure = thrown;
    }
    phase = Phase.OUTSIDE;
    recvset = Map.of();
    outofelection = Map.of();
    paused.release();
  }

  private void awaitPause() {
    paused.acquireUninterruptibly();
    if (failure != null) {
      throw new IllegalStateException("the election failed", failure);
    }
    flush();
  }

  private void flush() {
    while (!sendqueue.isEmpty()) {
      messenger.ws.process(sendqueue.remove());
    }
  }

  @SuppressWarnings("serial")
  private final class PausingQueue extends LinkedBlockingQueue<Notification> {
    @Override
    public Notification poll(long timeout, TimeUnit unit) {
      phase = timeout == finalizeWait ? Phase.FINALIZE : Phase.MAIN;
      paused.release();
      resumed.acquireUninterruptibly();
      return poll();
    }
  }
}
