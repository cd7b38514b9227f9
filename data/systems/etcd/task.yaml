format: 1
name: Etcd Raft
description: Leader election with pre-vote, and log replication with flow control, in the Raft library of etcd.
system_type: distributed
language: Go
public: true
repository:
  url: https://github.com/etcd-io/raft
  commit: f35a02212416d045c574e30aa59d4b07c4b8d732
  version: v3.6.0
source_files:
  - path: raft.go
    description: The Raft state machine
    sha256: 4283c10e12c6da14964c6d6784a69851af1312245aa83925ec0e9426a07ed7bb
    lines: [34-54, 109-121, 341-498, 509-660, 691-738, 775-990, 1023-1605, 1662-1833]
  - path: log.go
    description: The log
    sha256: 2779c3fb0d6b777410f63eec9ad561dc7c61c2677ee4ecdd55be1d4d3479128c
    lines: [105-192, 320-328, 375-418, 434-462]
  - path: tracker/progress.go
    description: What a leader knows about one node
    sha256: 1062711d8f2693bc56d14bdb73cac71f9a4cb041f00b09253948e422f4027eed
    lines: [23-273]
  - path: tracker/tracker.go
    description: The tally of votes and acknowledgements
    sha256: d4fdbeecb4a848dcb117c35f4bbc248d393f620fec11c8e31454e4e53b2e86aa
    lines: [164-181, 244-281]
  - path: quorum/majority.go
    description: Majorities
    sha256: 840e815bdc2cb3e132f55d0de7305abf41056a7536e50000b30022403fc11ab6
    lines: [116-196]
  - path: rawnode.go
    description: The calls that the application makes
    sha256: 40862955319a6dd7327ce417737fe856db5a2ceed6dda615aab9cb49cf9b0ce3
    lines: [63-66, 82-97, 117-189, 402-443, 477-494]
specModule: etcdraft
textbook_gap: >-
  A node that times out asks for pre-votes before it raises its term. A new leader appends an
  empty entry, heartbeats are messages of their own, and each follower is either probed or
  streamed to.
trace_origin: >-
  The Go module go.etcd.io/raft/v3 v3.6.0, unmodified: three RawNodes on an in-memory network,
  under seeded schedules with loss, delay and partitions.
chart:
  lanes:
    Node {n}: [ElectionTimeout, HeartbeatTimeout, ClientProposal]
    Node {m.to}: [HandleVoteRequest, HandleVoteResponse, HandleAppendEntries, HandleAppendResponse,
      HandleHeartbeat, HandleHeartbeatResponse]
    Lost: [DropMessage]
  channels:
    - variable: network
      from: Node {message.from}
      to: Node {message.to}
      label: "{message.type}"
contract:
  constants:
    Nodes: {value: "{1, 2, 3}", meaning: "The node ids. The library's `None` is 0."}
    Values: {value: "{1, 2}", meaning: The payloads that clients propose.}
  definitions: |
    Role == {"StateFollower", "StatePreCandidate", "StateCandidate", "StateLeader"}
    Entry == [term : Nat, value : Values \cup {0}]
    Progress == [state : {"StateProbe", "StateReplicate"}, match : Nat, next : Nat,
                 sentCommit : Nat, paused : BOOLEAN]
    MessageType == {"MsgPreVote", "MsgPreVoteResp", "MsgVote", "MsgVoteResp",
                    "MsgApp", "MsgAppResp", "MsgHeartbeat", "MsgHeartbeatResp"}
    Message == [type : MessageType, from : Nodes, to : Nodes, term : Nat,
                logTerm : Nat, index : Nat, entries : Seq(Entry), commit : Nat,
                reject : BOOLEAN, rejectHint : Nat]
  variables:
    role:
      type: "[Nodes -> Role]"
      initial: '[n \in Nodes |-> "StateFollower"]'
      meaning: Each node's `raft.state`.
    term:
      type: "[Nodes -> Nat]"
      initial: '[n \in Nodes |-> 0]'
      meaning: Each node's `raft.Term`.
    vote:
      type: '[Nodes -> Nodes \cup {0}]'
      initial: '[n \in Nodes |-> 0]'
      meaning: Each node's `raft.Vote`, or 0 for none.
    lead:
      type: '[Nodes -> Nodes \cup {0}]'
      initial: '[n \in Nodes |-> 0]'
      meaning: Each node's `raft.lead`, the leader that it knows of, or 0 for none.
    log:
      type: "[Nodes -> Seq(Entry)]"
      initial: '[n \in Nodes |-> <<>>]'
      meaning: >-
        Each node's whole log. An entry's position is its index, from 1; index 0 has term 0.
        `value` is the entry's `Data`, or 0 if it has none.
    commit:
      type: "[Nodes -> Nat]"
      initial: '[n \in Nodes |-> 0]'
      meaning: Each node's `raftLog.committed`.
    votesGranted:
      type: "[Nodes -> SUBSET Nodes]"
      initial: '[n \in Nodes |-> {}]'
      meaning: The ids that each node's tally, `trk.Votes`, maps to true, whatever the node's role.
    votesRejected:
      type: "[Nodes -> SUBSET Nodes]"
      initial: '[n \in Nodes |-> {}]'
      meaning: The ids that the same tally maps to false.
    progress:
      type: "[Nodes -> Seq(Progress)]"
      initial: '[n \in Nodes |-> <<>>]'
      meaning: >-
        `progress[n]` is `<<>>` while `n` is not leader. While it is, `progress[n]` is a function
        over all of `Nodes`, `n` included, and `progress[n][p]` is its `trk.Progress[p]`: the
        fields `State`, `Match`, `Next`, `sentCommit` and `MsgAppFlowPaused` (as `paused`).
    network:
      type: SUBSET Message
      initial: "{}"
      meaning: >-
        The messages in flight. Each has all ten fields, which are those of `raftpb.Message` with
        the same names. A field that the sender does not set holds 0, `FALSE` or `<<>>`.
  actions:
    ElectionTimeout:
      source: raft.go:973
      call: >-
        The election timer of `n` expires: `RawNode.Campaign`, when the node does start a
        campaign. Where the node would ignore the call, the action is disabled.
      parameters:
        n: {domain: Nodes, meaning: The node.}
      forbidden:
        - when: role[n] = "StateLeader"
          reason: A leader does not campaign.
          source: raft.go:974
    HeartbeatTimeout:
      source: raft.go:862
      call: >-
        The heartbeat timer of `n` expires: a `RawNode.Tick` in which the node steps `MsgBeat`.
        The action is disabled for a node whose ticks cannot do that.
      parameters:
        n: {domain: Nodes, meaning: The node.}
      forbidden:
        - when: role[n] /= "StateLeader"
          reason: Only a leader runs the heartbeat timer.
          source: raft.go:879
    ClientProposal:
      source: raft.go:1286
      call: "`RawNode.Propose`, when it returns no error. Otherwise the action is disabled."
      parameters:
        n: {domain: Nodes, meaning: The node that the client calls.}
        v: {domain: Values, meaning: The payload.}
      forbidden:
        - when: role[n] /= "StateLeader"
          reason: With forwarding off, every node but a leader drops a proposal.
          source: raft.go:1719
    HandleVoteRequest:
      source: raft.go:1204
      call: "`RawNode.Step` with a request for a vote or a pre-vote."
      parameters:
        m:
          domain: '{x \in network : x.type \in {"MsgPreVote", "MsgVote"}}'
          meaning: The message.
    HandleVoteResponse:
      source: raft.go:1691
      call: "`RawNode.Step` with the answer to such a request."
      parameters:
        m:
          domain: '{x \in network : x.type \in {"MsgPreVoteResp", "MsgVoteResp"}}'
          meaning: The message.
    HandleAppendEntries:
      source: raft.go:1786
      call: "`RawNode.Step` with an append."
      parameters:
        m:
          domain: '{x \in network : x.type = "MsgApp"}'
          meaning: The message.
    HandleAppendResponse:
      source: raft.go:1376
      call: "`RawNode.Step` with an append response."
      parameters:
        m:
          domain: '{x \in network : x.type = "MsgAppResp"}'
          meaning: The message.
    HandleHeartbeat:
      source: raft.go:1830
      call: "`RawNode.Step` with a heartbeat."
      parameters:
        m:
          domain: '{x \in network : x.type = "MsgHeartbeat"}'
          meaning: The message.
    HandleHeartbeatResponse:
      source: raft.go:1571
      call: "`RawNode.Step` with a heartbeat response."
      parameters:
        m:
          domain: '{x \in network : x.type = "MsgHeartbeatResp"}'
          meaning: The message.
    DropMessage:
      environment: true
      call: The network loses one message. No node is called.
      parameters:
        m: {domain: network, meaning: The message.}
