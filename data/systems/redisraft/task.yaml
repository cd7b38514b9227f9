format: 1
name: Redis Raft
description: Leader election with pre-vote and a quorum check, and pipelined log replication, in the Raft library of RedisRaft.
system_type: distributed
language: C
public: true
repository:
  url: https://github.com/RedisLabs/raft
  commit: a634de6f81e1d774ce95e3acd62aef349ce6e521
source_files:
  - path: src/raft_server.c
    description: The Raft server
    sha256: 490a66bf4a28e6e4bbed3e98331409926bd419451721fb56b1d836090b2eef89
    lines: [72-117, 399-1291, 1334-1390, 1602-1734, 2231-2305]
  - path: src/raft_server_properties.c
    description: Its accessors
    sha256: 261dc8b56a0e10c046eb3ae0ce0133ee518604ab483a5442ff42c440b61d4c0e
    lines: [16-137, 207-247]
  - path: src/raft_node.c
    description: What a server knows about one node
    sha256: 0362fbfb93d3b0d8a3606a2927840846a5dce7a9c0c2dd8d813460e6f6811241
specModule: redisraft
textbook_gap: >-
  A server that times out asks for pre-votes, which a server that has just heard from a leader
  refuses. A follower truncates its log even when it rejects an append. A leader numbers its
  appends, and steps down when a majority stops acknowledging them.
trace_origin: >-
  The C sources of RedisLabs/raft at the pinned commit, unmodified: three servers with a fake
  clock and an in-memory network, under seeded schedules with loss, delay and partitions. The
  library has no package, so the recorder is not part of this project. Each trace was recorded
  twice, with identical output.
chart:
  lanes:
    Node {n}: [ElectionTimeout, HeartbeatTimeout, LogAppend]
    Node {m.to}: [RecvRequestVote, RecvRequestVoteResponse, RecvAppendEntries,
      RecvAppendEntriesResponse]
    Lost: [DropMessage]
  channels:
    - variable: network
      from: Node {message.from}
      to: Node {message.to}
      label: "{message.type}"
contract:
  constants:
    Nodes: {value: "{1, 2, 3}", meaning: "The node ids. `RAFT_NODE_ID_NONE` is written 0."}
    Values: {value: "{1, 2}", meaning: The payloads that clients submit.}
  definitions: |
    Role == {"follower", "pre-candidate", "candidate", "leader"}
    Entry == [term : Nat, value : Values \cup {0}]
    Message ==
        [type : {"RequestVote"}, from : Nodes, to : Nodes, term : Nat,
         prevote : BOOLEAN, lastLogIdx : Nat, lastLogTerm : Nat]
        \cup
        [type : {"RequestVoteResponse"}, from : Nodes, to : Nodes, term : Nat,
         prevote : BOOLEAN, requestTerm : Nat, voteGranted : BOOLEAN]
        \cup
        [type : {"AppendEntries"}, from : Nodes, to : Nodes, term : Nat, msgId : Nat,
         prevLogIdx : Nat, prevLogTerm : Nat, leaderCommit : Nat, entries : Seq(Entry)]
        \cup
        [type : {"AppendEntriesResponse"}, from : Nodes, to : Nodes, term : Nat,
         msgId : Nat, success : BOOLEAN, currentIdx : Nat]
  variables:
    role:
      type: "[Nodes -> Role]"
      initial: '[n \in Nodes |-> "follower"]'
      meaning: Each server's `state`.
    currentTerm:
      type: "[Nodes -> Nat]"
      initial: '[n \in Nodes |-> 0]'
      meaning: Each server's `current_term`.
    votedFor:
      type: '[Nodes -> Nodes \cup {0}]'
      initial: '[n \in Nodes |-> 0]'
      meaning: Each server's `voted_for`, or 0 for none.
    leaderId:
      type: '[Nodes -> Nodes \cup {0}]'
      initial: '[n \in Nodes |-> 0]'
      meaning: Each server's `leader_id`, the leader that it knows of, or 0 for none.
    log:
      type: "[Nodes -> Seq(Entry)]"
      initial: '[n \in Nodes |-> <<>>]'
      meaning: >-
        Each server's whole log. An entry's position is its index, from 1; index 0 has term 0.
        `value` is a client's payload, or 0 for an entry of type `RAFT_LOGTYPE_NO_OP`.
    commitIdx:
      type: "[Nodes -> Nat]"
      initial: '[n \in Nodes |-> 0]'
      meaning: Each server's `commit_idx`.
    votedForMe:
      type: "[Nodes -> SUBSET Nodes]"
      initial: '[n \in Nodes |-> {}]'
      meaning: >-
        The nodes whose flag `RAFT_NODE_VOTED_FOR_ME` is set on each server, exactly as stored,
        whatever the server's role.
    nextIdx:
      type: "[Nodes -> [Nodes -> Nat]]"
      initial: '[n \in Nodes |-> [p \in Nodes |-> 1]]'
      meaning: >-
        `nextIdx[n][p]` is the `next_idx` of server `n`'s record of node `p`, exactly as stored,
        whatever the role of `n`, and for `p = n` too.
    matchIdx:
      type: "[Nodes -> [Nodes -> Nat]]"
      initial: '[n \in Nodes |-> [p \in Nodes |-> 0]]'
      meaning: The `match_idx` of the same records.
    msgId:
      type: "[Nodes -> Nat]"
      initial: '[n \in Nodes |-> 0]'
      meaning: Each server's counter `msg_id`, with its exact value.
    matchMsgId:
      type: "[Nodes -> [Nodes -> Nat]]"
      initial: '[n \in Nodes |-> [p \in Nodes |-> 0]]'
      meaning: The `match_msgid` of the same records as `nextIdx`.
    lastAckedMsgId:
      type: "[Nodes -> Nat]"
      initial: '[n \in Nodes |-> 0]'
      meaning: Each server's `last_acked_msg_id`.
    network:
      type: SUBSET Message
      initial: "{}"
      meaning: >-
        The messages in flight. The four kinds are `raft_requestvote_req_t`,
        `raft_requestvote_resp_t`, `raft_appendentries_req_t` and `raft_appendentries_resp_t`,
        with their fields in camel case and their flags as booleans. `from` and `to` are the
        sender and the receiver; `from` also stands for `candidate_id` and `leader_id`.
  actions:
    ElectionTimeout:
      call: >-
        `raft_periodic` on `n`, when it finds that the election time-out has passed and acts on
        that. The action is disabled for a server whose periodic call cannot do so.
      parameters:
        n: {domain: Nodes, meaning: The server.}
      forbidden:
        - when: role[n] = "leader"
          reason: A leader does not look at the election time-out.
          source: src/raft_server.c:725
    HeartbeatTimeout:
      call: >-
        `raft_periodic` on `n`, when it finds that `request_timeout` has passed and acts on that.
        The action is disabled for a server whose periodic call cannot do so.
      parameters:
        n: {domain: Nodes, meaning: The server.}
        quorumDue:
          domain: BOOLEAN
          meaning: Whether `quorum_timeout` also runs out, by falling below 0, in this call.
      forbidden:
        - when: role[n] /= "leader"
          reason: Only a leader looks at the request time-out.
          source: src/raft_server.c:690
    LogAppend:
      source: src/raft_server.c:1175
      call: "`raft_recv_entry` with a normal entry, when it returns 0. Otherwise the action is disabled."
      parameters:
        n: {domain: Nodes, meaning: The server that the client calls.}
        v: {domain: Values, meaning: The payload.}
      forbidden:
        - when: role[n] /= "leader"
          reason: Every server but a leader refuses an entry.
          source: src/raft_server.c:1179
    RecvRequestVote:
      source: src/raft_server.c:1014
      call: "`raft_recv_requestvote`"
      parameters:
        m:
          domain: '{x \in network : x.type = "RequestVote"}'
          meaning: The message.
        recent:
          domain: BOOLEAN
          meaning: >-
            Whether the receiver's `timeout_elapsed` is below its `election_timeout` when the call
            starts. Either value may come in any state.
    RecvRequestVoteResponse:
      source: src/raft_server.c:1115
      call: "`raft_recv_requestvote_response`"
      parameters:
        m:
          domain: '{x \in network : x.type = "RequestVoteResponse"}'
          meaning: The message.
    RecvAppendEntries:
      source: src/raft_server.c:847
      call: "`raft_recv_appendentries`"
      parameters:
        m:
          domain: '{x \in network : x.type = "AppendEntries"}'
          meaning: The message.
    RecvAppendEntriesResponse:
      source: src/raft_server.c:749
      call: "`raft_recv_appendentries_response`"
      parameters:
        m:
          domain: '{x \in network : x.type = "AppendEntriesResponse"}'
          meaning: The message.
    DropMessage:
      environment: true
      call: The network loses one message. No server is called.
      parameters:
        m: {domain: network, meaning: The message.}
