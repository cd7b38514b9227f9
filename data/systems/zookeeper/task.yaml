format: 1
name: ZooKeeper LE
description: Fast leader election, by which ZooKeeper's servers pick a leader.
system_type: distributed
language: Java
public: true
repository:
  url: https://github.com/apache/zookeeper
  commit: 1398af177833412e9ead6b9bb737dc9fd7418a45
  version: 3.9.1
source_files:
  - path: zookeeper-server/src/main/java/org/apache/zookeeper/server/quorum/FastLeaderElection.java
    description: The election and its messenger
    sha256: 8aba1be81cff7733fbf69ca56eb14c8554ba20b91af066caddab2af06aad4a73
    lines: [43-1224]
  - path: zookeeper-server/src/main/java/org/apache/zookeeper/server/quorum/Vote.java
    description: Votes and their equality
    sha256: 89736395cb0ec61d90d2b1a2bcf5875576baed40b8af14383772783f1e55f4f5
    lines: [23-163]
  - path: zookeeper-server/src/main/java/org/apache/zookeeper/server/quorum/QuorumPeer.java
    description: The server's main loop
    sha256: af61bfda57cc4479a8697567ab13b7d76d2597940f54c487c5201a1d24577eec
    lines: [900-908, 1214-1226, 1460-1473, 1519-1620]
  - path: zookeeper-server/src/main/java/org/apache/zookeeper/server/quorum/QuorumCnxManager.java
    description: The queues between servers
    sha256: a7b555bd08055ff129e90b2e5321c27a9fea0f3df1cb885a4d73b53dcd961dd5
    lines: [103-109, 311-318, 685-707, 798-811, 1416-1431]
  - path: zookeeper-server/src/main/java/org/apache/zookeeper/util/CircularBlockingQueue.java
    description: The kind of queue that the connection manager uses
    sha256: 8f53e6007c3b1dc3adf7b887e0a1501d4267df2c81c6747788a7ab1aedae0b25
    lines: [32-93]
  - path: zookeeper-server/src/main/java/org/apache/zookeeper/server/quorum/SyncedLearnerTracker.java
    description: Counts supporters
    sha256: a61b960e7334f59a9134bf01584166eaada27ed098aee039a401c712a60a0ca5
    lines: [25-60]
  - path: zookeeper-server/src/main/java/org/apache/zookeeper/server/quorum/flexible/QuorumMaj.java
    description: What a quorum is
    sha256: a265e7a3f5383ed63ed756b82a2399f4a43c5495fc2199d8b450da1cd08fbb42
    lines: [76-142]
specModule: zookeeper
textbook_gap: >-
  A server keeps only the latest vote of each peer, where a textbook election accumulates votes. A
  quorum does not end the election: a waiting period follows, which a better vote cancels.
trace_origin: >-
  The Maven package org.apache.zookeeper:zookeeper:3.9.1, unmodified. Three servers run the real
  lookForLeader, messenger and connection queues, without sockets, under seeded schedules.
compare:
  - {Servers: "{1, 2, 3, 4}", MaxZxid: "1"}
  - {Servers: "{1, 2, 3, 4, 5}", MaxZxid: "3", MaxEpoch: "2"}
scenarios:
  - description: >-
      Server 1 helps to elect both 2 and 3 in one round, then hears each say that it leads.
    calls: [
      [StartElection, 1, 0, 0], [StartElection, 2, 0, 0], [StartElection, 3, 0, 0],
      [ReceiveNotification, 2, 1], [HandleNotification, 1], [ReceiveNotification, 1, 2],
      [ReceiveNotification, 2, 2], [HandleNotification, 2], [HandleNotification, 2],
      [FinalizeTimeout, 2], [ReceiveNotification, 3, 1], [HandleNotification, 1],
      [ReceiveNotification, 1, 3], [ReceiveNotification, 3, 3], [HandleNotification, 3],
      [HandleNotification, 3], [FinalizeTimeout, 3], [ReceiveNotification, 1, 2],
      [ReceiveNotification, 2, 1], [HandleNotification, 1], [Timeout, 1],
      [ReceiveNotification, 1, 3], [ReceiveNotification, 3, 1], [HandleNotification, 1],
      ]
  - description: >-
      Of four servers, server 1 sees a quorum for 4, which has not said that it leads, while 2 has.
    calls: [
      [StartElection, 1, 0, 0], [StartElection, 2, 1, 0], [StartElection, 3, 0, 0],
      [StartElection, 4, 1, 0], [ReceiveNotification, 2, 1], [HandleNotification, 1],
      [ReceiveNotification, 2, 3], [HandleNotification, 3], [ReceiveNotification, 1, 2],
      [ReceiveNotification, 3, 2], [ReceiveNotification, 2, 2], [HandleNotification, 2],
      [HandleNotification, 2], [HandleNotification, 2], [FinalizeTimeout, 2],
      [ReceiveNotification, 4, 1], [HandleNotification, 1], [ReceiveNotification, 4, 3],
      [HandleNotification, 3], [ReceiveNotification, 1, 3], [HandleNotification, 3],
      [ReceiveNotification, 3, 3], [ReceiveNotification, 3, 3], [ReceiveNotification, 3, 3],
      [HandleNotification, 3], [HandleNotification, 3], [HandleNotification, 3],
      [FinalizeTimeout, 3], [ReceiveNotification, 1, 1], [ReceiveNotification, 1, 1],
      [ReceiveNotification, 1, 1], [HandleNotification, 1], [HandleNotification, 1],
      [HandleNotification, 1], [ReceiveNotification, 1, 2], [ReceiveNotification, 2, 1],
      [HandleNotification, 1], [Timeout, 1], [ReceiveNotification, 1, 3],
      [ReceiveNotification, 3, 1], [HandleNotification, 1],
      ]
  - description: >-
      Joining an old leader sets back the clock of server 1, which then stands in round 2 again with
      another zxid, and meets a settled vote for its first candidacy.
    calls: [
      [StartElection, 2, 0, 0], [StartElection, 3, 0, 0], [ReceiveNotification, 3, 2],
      [HandleNotification, 2], [ReceiveNotification, 2, 3], [ReceiveNotification, 3, 3],
      [HandleNotification, 3], [HandleNotification, 3], [FinalizeTimeout, 3],
      [ReceiveNotification, 2, 2], [ReceiveNotification, 2, 2], [HandleNotification, 2],
      [HandleNotification, 2], [FinalizeTimeout, 2], [StartElection, 1, 0, 0],
      [ReceiveNotification, 1, 2], [ReceiveNotification, 1, 3], [ReceiveNotification, 2, 1],
      [ReceiveNotification, 3, 1], [ReceiveNotification, 1, 1], [HandleNotification, 1],
      [HandleNotification, 1], [StepDown, 1], [StartElection, 1, 1, 0], [ReceiveNotification, 1, 2],
      [ReceiveNotification, 1, 3], [Timeout, 1], [ReceiveNotification, 2, 1],
      [ReceiveNotification, 3, 1], [ReceiveNotification, 1, 1], [ReceiveNotification, 1, 1],
      [HandleNotification, 1], [HandleNotification, 1], [StepDown, 2], [StartElection, 2, 0, 0],
      [ReceiveNotification, 1, 2], [HandleNotification, 2], [ReceiveNotification, 2, 2],
      [ReceiveNotification, 2, 2], [HandleNotification, 2], [HandleNotification, 2],
      [FinalizeTimeout, 2], [StepDown, 1], [StartElection, 1, 0, 0], [ReceiveNotification, 1, 2],
      [ReceiveNotification, 2, 1], [HandleNotification, 1], [ReceiveNotification, 1, 1],
      [HandleNotification, 1], [Timeout, 1], [ReceiveNotification, 1, 2],
      [ReceiveNotification, 2, 1], [HandleNotification, 1],
      ]
chart:
  lanes:
    Server {s}: [StartElection, HandleNotification, Timeout, FinalizeNotification, FinalizeTimeout,
      StepDown]
    Server {dst}: [ReceiveNotification]
    Lost: [Lose]
  channels:
    - variable: network
      indices: [src, dst]
      from: Server {src}
      to: Server {dst}
      label: vote for {message.leader}
    - {variable: recvqueue, indices: [s]}
contract:
  constants:
    Servers: {value: "{1, 2, 3}", meaning: "The server ids, from 1 up. All are voting participants."}
    MaxZxid: {value: "2", meaning: The greatest zxid that a disk may hold.}
    MaxEpoch: {value: "1", meaning: The greatest epoch that a disk may hold.}
  definitions: |
    ServerState == {"LOOKING", "FOLLOWING", "LEADING"}
    Notification == [sid : Servers, state : ServerState, leader : Servers,
                     zxid : Nat, peerEpoch : Nat, round : Nat]
  variables:
    state:
      type: "[Servers -> ServerState]"
      initial: '[s \in Servers |-> "LOOKING"]'
      meaning: "`QuorumPeer.getPeerState()`."
    phase:
      type: '[Servers -> {"outside", "main", "finalize"}]'
      initial: '[s \in Servers |-> "outside"]'
      meaning: >-
        Where the server's main thread stands: "outside" `lookForLeader`, at the `recvqueue.poll`
        that opens its "main" loop, or at the `recvqueue.poll` that waits for `finalizeWait`
        ("finalize").
    stored:
      type: "[Servers -> [zxid : Nat, epoch : Nat]]"
      initial: '[s \in Servers |-> [zxid |-> 0, epoch |-> 0]]'
      meaning: What the disk holds, as `getLastLoggedZxid()` and `getCurrentEpoch()` return it.
    logicalClock:
      type: "[Servers -> Nat]"
      initial: '[s \in Servers |-> 0]'
      meaning: "`logicalclock`, the server's election round."
    proposal:
      type: "[Servers -> [leader : Int, zxid : Int, peerEpoch : Nat]]"
      initial: '[s \in Servers |-> [leader |-> -1, zxid |-> -1, peerEpoch |-> 0]]'
      meaning: >-
        The fields `proposedLeader`, `proposedZxid` and `proposedEpoch`, which outlive a call of
        `lookForLeader`.
    currentVote:
      type: "[Servers -> [leader : Servers, zxid : Nat, peerEpoch : Nat, round : Int]]"
      initial: '[s \in Servers |-> [leader |-> s, zxid |-> 0, peerEpoch |-> 0, round |-> -1]]'
      meaning: "`QuorumPeer.getCurrentVote()`: its `id`, `zxid`, `peerEpoch` and `electionEpoch`."
    recvset:
      type: "[Servers -> SUBSET Notification]"
      initial: '[s \in Servers |-> {}]'
      meaning: >-
        The local `recvset` of `lookForLeader`, the votes of the current round, as the set of its
        entries. `sid` is the server that the vote came from, and the other fields are those of
        the `Vote`. It is {} while the thread is outside `lookForLeader`.
    outofelection:
      type: "[Servers -> SUBSET Notification]"
      initial: '[s \in Servers |-> {}]'
      meaning: >-
        The local `outofelection`, the votes of servers that have stopped looking, in the same
        form. It too is {} while the thread is outside `lookForLeader`.
    recvqueue:
      type: "[Servers -> Seq(Notification)]"
      initial: '[s \in Servers |-> <<>>]'
      meaning: "`FastLeaderElection.recvqueue`, from the messenger to the main thread, oldest first."
    network:
      type: "[Servers -> [Servers -> Seq(Notification)]]"
      initial: '[a \in Servers |-> [b \in Servers |-> <<>>]]'
      meaning: >-
        `network[a][b]` holds the packets from a to b, oldest first; their `sid` is a. For another
        server b it is the queue `queueSendMap.get(b)` of a's `QuorumCnxManager` (<<>> until that
        exists). `network[a][a]` is that manager's `recvQueue`, which here holds only a's packets
        to itself and never fills up.
  actions:
    StartElection:
      call: >-
        The main loop of `QuorumPeer.run` calls `lookForLeader`, which runs to its first poll. The
        disk holds the given values from the start of this step.
      parameters:
        s: {domain: Servers, meaning: The server.}
        zxid: {domain: 0..MaxZxid, meaning: "Its last logged zxid, whatever it was before."}
        epoch: {domain: 0..MaxEpoch, meaning: "Its current epoch, whatever it was before."}
      forbidden:
        - when: state[s] /= "LOOKING" \/ phase[s] /= "outside"
          reason: One thread calls lookForLeader, and only while the server is looking.
          source: zookeeper-server/src/main/java/org/apache/zookeeper/server/quorum/QuorumPeer.java:1470
    ReceiveNotification:
      call: >-
        The oldest packet of `network[src][dst]` leaves that queue, and `WorkerReceiver.run` of
        dst goes once round its loop with it.
      parameters:
        src: {domain: Servers, meaning: The sender.}
        dst: {domain: Servers, meaning: "The receiver, which may be the sender."}
      forbidden:
        - when: network[src][dst] = <<>>
          reason: The receiver does nothing without a packet.
          source: zookeeper-server/src/main/java/org/apache/zookeeper/server/quorum/FastLeaderElection.java:239
    HandleNotification:
      call: The poll of the main loop returns a notification, and `lookForLeader` runs on.
      parameters:
        s: {domain: Servers, meaning: The server.}
      forbidden:
        - when: phase[s] /= "main" \/ recvqueue[s] = <<>>
          reason: Only the main loop counts a notification, and it needs one.
          source: zookeeper-server/src/main/java/org/apache/zookeeper/server/quorum/FastLeaderElection.java:963
    Timeout:
      call: The poll of the main loop returns null, and `lookForLeader` runs on.
      parameters:
        s: {domain: Servers, meaning: The server.}
      forbidden:
        - when: phase[s] /= "main" \/ recvqueue[s] /= <<>>
          reason: The main loop's poll times out only on an empty queue.
          source: zookeeper-server/src/main/java/org/apache/zookeeper/server/quorum/FastLeaderElection.java:963
    FinalizeNotification:
      call: The poll that waits for `finalizeWait` returns a notification, and `lookForLeader` runs on.
      parameters:
        s: {domain: Servers, meaning: The server.}
      forbidden:
        - when: phase[s] /= "finalize" \/ recvqueue[s] = <<>>
          reason: This poll is reached only with a quorum, and needs a notification.
          source: zookeeper-server/src/main/java/org/apache/zookeeper/server/quorum/FastLeaderElection.java:1049
    FinalizeTimeout:
      call: The poll that waits for `finalizeWait` returns null, and `lookForLeader` runs on.
      parameters:
        s: {domain: Servers, meaning: The server.}
      forbidden:
        - when: phase[s] /= "finalize" \/ recvqueue[s] /= <<>>
          reason: A server settles on its proposal only with a quorum and an empty queue.
          source: zookeeper-server/src/main/java/org/apache/zookeeper/server/quorum/FastLeaderElection.java:1060
    StepDown:
      call: >-
        `Leader.lead` or `Follower.followLeader` ends, for any reason, and the main loop calls
        `updateServerState`.
      parameters:
        s: {domain: Servers, meaning: The server.}
      forbidden:
        - when: state[s] = "LOOKING"
          reason: The main loop makes this call only after leading or following.
          source: zookeeper-server/src/main/java/org/apache/zookeeper/server/quorum/QuorumPeer.java:1562
    Lose:
      environment: true
      call: >-
        The oldest packet of `network[src][dst]` leaves that queue for a socket that breaks, and
        never arrives.
      parameters:
        src: {domain: Servers, meaning: The sender.}
        dst: {domain: 'Servers \ {src}', meaning: The receiver.}
      forbidden:
        - when: network[src][dst] = <<>>
          reason: Only a packet that was queued can be lost.
          source: zookeeper-server/src/main/java/org/apache/zookeeper/server/quorum/QuorumCnxManager.java:704
