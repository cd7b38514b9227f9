format: 1
name: Xline CURP
description: The replication protocol of Xline, which answers commuting commands in one round trip.
system_type: distributed
language: Rust
public: true
repository:
  url: https://github.com/xline-kv/Xline
  commit: 71479a4fabdd12fe67eec0bee95e652976937541
source_files:
  - path: crates/curp/src/server/raw_curp/mod.rs
    description: The replica's state machine
    sha256: ce2ead8d24fefaf4ac94673309f7c9da457351a46aedff2f89da544c6e6278b6
    lines: [489-576, 742-935, 1006-1072, 1215-1228, 1266-1318, 1686-1918, 2013-2040]
  - path: crates/curp/src/server/curp_node.rs
    description: The request handlers and tasks
    sha256: 72c71e05ec40f73724b1e88ba03172e74f9c4276571574743eb73b2c1b00fd62
    lines: [155-217, 229-329, 409-467, 803-829, 965-1084]
  - path: crates/curp/src/client/unary/propose_impl.rs
    description: The client's side of a proposal
    sha256: 4efaad69fe5678cc7c5e765d60684fd5f0dd0aaa8e4e6155bd62f71045f31476
    lines: [16-73, 120-170, 196-323]
  - path: crates/curp/src/lib.rs
    description: Quorum sizes
    sha256: 73a844cab5e4a509e2608705f060cc8214f0b5b3dfb9bf091466b116a3333aac
    lines: [209-232]
  - path: crates/curp/src/server/cmd_worker/mod.rs
    description: Execution and after-sync
    sha256: 8b698a7c658e5b168e68471eb000753a37c1c2521a36f1aa69b09dd5790e4ad5
    lines: [20-157, 224-246]
  - path: crates/curp/src/server/raw_curp/log.rs
    description: The log
    sha256: 386106fbddfb536db000c682bae3ab92b2e36ebc435a8c28e0351512bca633f3
    lines: [342-503, 556-564]
  - path: crates/curp/src/server/raw_curp/state.rs
    description: Follower progress and vote counting
    sha256: dd922145fd85bc691199a592db8fe715354f7fb2ef66e64174c60502eb1e7410
    lines: [202-233, 374-398]
  - path: crates/curp/src/server/conflict/spec_pool_new.rs
    description: The speculative pool
    sha256: d0d7665301b91294f94708f3f9adc73f646db2811f39b5e21d5de6683e3be917
    lines: [14-70]
  - path: crates/curp/src/server/conflict/uncommitted_pool.rs
    description: The uncommitted pool
    sha256: 31f2a3d77a2cce8f64a2ecbd44b522bb6685a6dfa16b5caccdc86a49812e9042
    lines: [8-68]
  - path: crates/curp/src/server/conflict/test_pools.rs
    description: The pools' contents, as used here
    sha256: 59a6aee359f92761a9c83975884c11c35b3ec431d6f7ff4b771c124531c2ce4a
    lines: [9-108]
  - path: crates/curp/src/response.rs
    description: The sender of a proposal's responses
    sha256: cd5e3b31ca41bf7f30728581822468e8aa398e1cf24ce0916dcdd7de4c57b5ca
    lines: [8-63]
specModule: curp
textbook_gap: >-
  The paper recovers from one witness, where a new leader here needs a command in several voters'
  pools. The leader checks a second pool for conflicts, and commands leave the pools in a separate
  step after their commit.
trace_origin: >-
  Xline's curp crate at this commit, with its functions unmodified: the client's propose_mutative,
  CurpNode's handlers and RawCurp, on three servers under seeded schedules. Xline's own test
  command, executor, pools and memory storage were used, direct calls stood in for gRPC, and
  registry releases for the git-only dependencies. The crate has no package, so only the recording
  is kept.
compare:
  - {Commands: "{1, 2, 3, 4, 5, 6}"}
chart:
  lanes:
    Clients: [Propose, Complete]
    Server {m.to}: [ProcessProposeLeader, ProcessProposeNonLeader]
    Server {s}: [Replicate, AfterSync, LeaderChange]
    Lost: [Lose]
  channels:
    - variable: requests
      from: Clients
      to: Server {message.to}
      label: "{message.type} {message.cmd}"
    - variable: replies
      from: Server {message.from}
      to: Clients
      label: "{message.type} {message.cmd}"
contract:
  constants:
    Servers: {value: "{1, 2, 3}", meaning: The server ids. There are always these three.}
    Commands:
      value: "{1, 2, 3, 4}"
      meaning: The commands, numbered from 1. Each is a put of the one key `Key(c)`, by a client of its own.
  definitions: |
    Keys == {0, 1}
    Key(c) == c % 2
    MaybeCommand == Commands \cup {0}
    Request == [type : {"Propose", "Record"}, cmd : Commands, to : Servers, term : Nat]
    Reply == [type : {"Propose", "Synced", "Record", "Error"}, cmd : Commands,
              from : Servers, conflict : BOOLEAN]
  variables:
    role:
      type: '[Servers -> {"Follower", "Candidate", "Leader"}]'
      initial: '[s \in Servers |-> IF s = 1 THEN "Leader" ELSE "Follower"]'
      meaning: "`st.role`."
    term:
      type: "[Servers -> Nat]"
      initial: '[s \in Servers |-> 1]'
      meaning: "`st.term`."
    votedFor:
      type: '[Servers -> Servers \cup {0}]'
      initial: '[s \in Servers |-> 0]'
      meaning: "`st.voted_for`, with 0 for `None`."
    log:
      type: "[Servers -> Seq([term : Nat, cmd : MaybeCommand])]"
      initial: '[s \in Servers |-> <<>>]'
      meaning: The log's entries, from index 1. `cmd` is 0 for `EntryData::Empty`, a no-op.
    commitIndex:
      type: "[Servers -> Nat]"
      initial: '[s \in Servers |-> 0]'
      meaning: "`log.commit_index`."
    lastAs:
      type: "[Servers -> Nat]"
      initial: '[s \in Servers |-> 0]'
      meaning: "`log.last_as`, the last index that was handed to the after-sync task."
    nextIndex:
      type: "[Servers -> [Servers -> Nat]]"
      initial: '[s \in Servers |-> [f \in Servers |-> IF f = s THEN 0 ELSE 1]]'
      meaning: >-
        `nextIndex[s][f]` is the `next_index` that s holds for f, whatever its role. A server has
        none for itself, and that entry is always 0.
    matchIndex:
      type: "[Servers -> [Servers -> Nat]]"
      initial: '[s \in Servers |-> [f \in Servers |-> 0]]'
      meaning: "`match_index`, in the same way."
    specPool:
      type: "[Servers -> SUBSET Commands]"
      initial: '[s \in Servers |-> {}]'
      meaning: The commands in the server's speculative pool.
    uncommittedPool:
      type: "[Servers -> SUBSET Commands]"
      initial: '[s \in Servers |-> {}]'
      meaning: The commands in the server's uncommitted pool.
    respTxs:
      type: "[Servers -> SUBSET [index : Nat, client : Commands, conflict : BOOLEAN]]"
      initial: '[s \in Servers |-> {}]'
      meaning: >-
        The entries of the map `ctx.resp_txs`, from a log index to a `ResponseSender`. A sender is
        given by `client`, the command whose Propose request it came with, and its `conflict` flag.
    afterSyncQueue:
      type: "[Servers -> Seq([cmd : MaybeCommand, client : MaybeCommand, conflict : BOOLEAN])]"
      initial: '[s \in Servers |-> <<>>]'
      meaning: >-
        The entries that wait in the channel `as_tx`, oldest first, with the batches joined into one
        sequence. `cmd` is as in `log`. `client` and `conflict` give the sender that goes with the
        entry, as in `respTxs`; they are 0 and FALSE if there is none.
    requests:
      type: SUBSET Request
      initial: "{}"
      meaning: >-
        The clients' requests that are on their way: a `ProposeRequest` ("Propose") with its term,
        or a `RecordRequest` ("Record"), whose `term` is 0.
    replies:
      type: SUBSET Reply
      initial: "{}"
      meaning: >-
        Every response sent to a client so far; none is ever removed. `cmd` names the client that it
        goes to, and `from` the server. The type is "Propose" for a `ProposeResponse` and "Record"
        for a `RecordResponse`, each with its `conflict` field; "Synced" for a `SyncedResponse`; and
        "Error" for an `Err` from `propose_stream`. For the last two, `conflict` is FALSE.
    status:
      type: '[Commands -> {"new", "pending", "done"}]'
      initial: '[c \in Commands |-> "new"]'
      meaning: >-
        The client's one call of `propose_mutative`: not yet made ("new"), made ("pending"), or
        returned with `Ok` ("done"). A call that fails stays "pending".
  actions:
    Propose:
      source: crates/curp/src/client/unary/propose_impl.rs:42
      call: >-
        The client of c calls `propose_mutative`, which runs until it has sent its requests. It
        takes s for the leader, and `term[s]` for the term.
      parameters:
        c: {domain: '{x \in Commands : status[x] = "new"}', meaning: The command.}
        s:
          domain: '{x \in Servers : role[x] = "Leader"}'
          meaning: A server that says that it leads.
    ProcessProposeLeader:
      source: crates/curp/src/server/curp_node.rs:157
      call: >-
        m leaves `requests`, and server `m.to` runs `propose_stream` on it. If that queues a
        proposal, `handle_propose_task` handles it in the same step, as a batch of one.
      parameters:
        m: {domain: '{r \in requests : r.type = "Propose"}', meaning: The request.}
      out_of_scope:
        - when: 'm.term = term[m.to] /\ \E tx \in respTxs[m.to] : tx.index = Len(log[m.to]) + 1'
          reason: The server panics if a sender from an earlier term still waits at the new index.
          source: crates/curp/src/server/raw_curp/mod.rs:562
    ProcessProposeNonLeader:
      source: crates/curp/src/server/curp_node.rs:208
      call: m leaves `requests`, and server `m.to` runs `CurpNode::record` on it.
      parameters:
        m: {domain: '{r \in requests : r.type = "Record"}', meaning: The request.}
    Replicate:
      source: crates/curp/src/server/raw_curp/mod.rs:1267
      call: >-
        One whole round trip: `sync(f)` on s returns a request, with or without entries, and
        `send_ae` has f run `append_entries` on it and s handle the response.
      parameters:
        s: {domain: Servers, meaning: The sender.}
        f: {domain: 'Servers \ {s}', meaning: The receiver.}
      forbidden:
        - when: role[s] /= "Leader"
          reason: Only a leader has anything to send.
          source: crates/curp/src/server/raw_curp/mod.rs:1270
    AfterSync:
      source: crates/curp/src/server/cmd_worker/mod.rs:235
      call: "`after_sync_task` runs `after_sync` on everything in its channel, and waits again."
      parameters:
        s:
          domain: '{x \in Servers : afterSyncQueue[x] /= <<>>}'
          meaning: The server.
    LeaderChange:
      source: crates/curp/src/server/raw_curp/mod.rs:1216
      call: >-
        One whole attempt to be elected: `handle_try_become_leader_now` on s returns a vote request,
        and `bcast_vote` has v run `vote` on it and s handle the response. The request to the third
        server is lost.
      parameters:
        s: {domain: Servers, meaning: The server that stands.}
        v: {domain: 'Servers \ {s}', meaning: The one server that it reaches.}
        firstKey:
          domain: Keys
          meaning: >-
            Fixes an order that the code leaves open: a `HashMap` of commands yields those with this
            key first.
      forbidden:
        - when: role[s] = "Leader"
          reason: A leader does not stand for election.
          source: crates/curp/src/server/raw_curp/mod.rs:1219
    Complete:
      call: >-
        The client's `propose_mutative` reads the responses sent to it so far, and returns `Ok`. If
        it would wait on, or fail, there is no step.
      parameters:
        c: {domain: '{x \in Commands : status[x] = "pending"}', meaning: The command.}
      forbidden:
        - when: '~ \E r \in replies : r.cmd = c /\ r.type = "Propose"'
          reason: Every way to succeed needs the leader's result.
          source: crates/curp/src/client/unary/propose_impl.rs:57
    Lose:
      environment: true
      call: m leaves `requests` and never arrives. Nobody is told.
      parameters:
        m: {domain: requests, meaning: The request.}
