package org.apache.zookeeper.server.quorum;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** The real connection manager and its queues, without its sockets. */
final class Connections extends QuorumCnxManager {
  private final long id;

  /** What the messenger's receiver gets when it next polls. */
  Supplier<Message> incoming;

  Connections(QuorumPeer peer) {
    super(peer, peer.getMyId(), peer.getView(), null, null, 0, false, 3, false);
    id = peer.getMyId();
  }

  @Override
  synchronized void connectOne(long sid) {}

  @Override
  public Message pollRecvQueue(long timeout, TimeUnit unit) {
    return incoming.get();
  }

  /** The packets that wait to go to a server, oldest first. */
  List<ByteBuffer> packetsFor(long destination) throws InterruptedException {
    // These queues have no iterator, so go once round.
    if (destination == id) {
      return rotate(recvQueue).stream().map(message -> message.buffer).toList();
    }
    BlockingQueue<ByteBuffer> queue = queueSendMap.get(destination);
    return queue == null ? List.of() : rotate(queue);
  }

  /** Removes the oldest packet for a server, as the thread that owns its socket would. */
  Message take(long destination) throws InterruptedException {
    return destination == id
        ? recvQueue.take()
        : new Message(queueSendMap.get(destination).take(), id);
  }

  private static <T> List<T> rotate(BlockingQueue<T> queue) throws InterruptedException {
    List<T> items = new ArrayList<>();
    while (!queue.isEmpty()) {
      items.add(queue.take());
    }
    items.forEach(queue::offer);
    return items;
  }
}
