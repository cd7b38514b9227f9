format: 1
name: PGo raftkvs
description: A key-value store on Raft, five processes a server, compiled to Go by PGo.
system_type: distributed
language: Go
public: true
repository:
  url: https://github.com/DistCompiler/pgo
  commit: ed456dbd7710347c07cef4601c5aa7040a04ac50
source_files:
  - path: systems/raftkvs/raftkvs.go
    description: The generated server processes, and the client up to the sending of a request
    sha256: 08a31251f05c790428d24fd9b6f1c5cf718dc50dcf5924dcb535d77603ae7ee7
    lines: [1-2789, 3077-3152]
specModule: raftkvs
textbook_gap: >-
  A follower cuts its log at the previous index of every append that it accepts, conflict or not. A
  server that has stepped down goes on asking for votes, in its new term. Winning a vote and becoming
  leader are separate steps, as are finding a commit index and moving to it.
trace_origin: >-
  The generated raftkvs.go and PGo's distsys runtime at the pinned commit, unmodified, with in-memory
  mailboxes, channels and timers, stepped one critical section at a time under seeded schedules.
  Recorded outside this repository, from the source.
compare:
  - {NumServers: "4", Keys: '{"c"}', Values: "{3}"}
  - {NumServers: "5", Keys: '{"a"}', Values: "{1}"}
chart:
  lanes:
    Server {i}: [Receive, HandleRequestVoteRequest, HandleRequestVoteResponse,
      HandleAppendEntriesRequest, HandleAppendEntriesResponse, HandleClientRequest, ElectionTimeout,
      RequestVoteLoop, BecomeLeader, StartAppendEntries, AppendEntriesLoop, AdvanceCommitIndex,
      ApplyLoop]
    Client: [ClientRequest]
    Lost: [Drop]
  channels:
    - variable: net
      indices: [i]
      from: Server {message.msource}
      to: Server {i}
      label: "{message.mtype}"
    - {variable: handling, indices: [i]}
scenarios:
  - description: Server 1 is elected, and logs twelve commands before it replicates any.
    calls: [
      [ElectionTimeout, 1], [RequestVoteLoop, 1], [RequestVoteLoop, 1], [Receive, 2],
      [HandleRequestVoteRequest, 2], [Receive, 1], [HandleRequestVoteResponse, 1], [BecomeLeader, 1],
      [ClientRequest, 1, {type: put, key: a, value: 1}], [Receive, 1], [HandleClientRequest, 1],
      [ClientRequest, 1, {type: put, key: a, value: 1}], [Receive, 1], [HandleClientRequest, 1],
      [ClientRequest, 1, {type: put, key: a, value: 1}], [Receive, 1], [HandleClientRequest, 1],
      [ClientRequest, 1, {type: put, key: a, value: 1}], [Receive, 1], [HandleClientRequest, 1],
      [ClientRequest, 1, {type: put, key: a, value: 1}], [Receive, 1], [HandleClientRequest, 1],
      [ClientRequest, 1, {type: put, key: a, value: 1}], [Receive, 1], [HandleClientRequest, 1],
      [ClientRequest, 1, {type: put, key: a, value: 1}], [Receive, 1], [HandleClientRequest, 1],
      [ClientRequest, 1, {type: put, key: a, value: 1}], [Receive, 1], [HandleClientRequest, 1],
      [ClientRequest, 1, {type: put, key: a, value: 1}], [Receive, 1], [HandleClientRequest, 1],
      [ClientRequest, 1, {type: put, key: a, value: 1}], [Receive, 1], [HandleClientRequest, 1],
      [ClientRequest, 1, {type: put, key: a, value: 1}], [Receive, 1], [HandleClientRequest, 1],
      [ClientRequest, 1, {type: put, key: a, value: 1}], [Receive, 1], [HandleClientRequest, 1],
      [StartAppendEntries, 1], [AppendEntriesLoop, 1], [AppendEntriesLoop, 1], [Receive, 2],
      [HandleAppendEntriesRequest, 2], [Receive, 1], [HandleAppendEntriesResponse, 1],
      [AdvanceCommitIndex, 1], [ApplyLoop, 1],
      ]
contract:
  constants:
    NumServers: {value: "3", meaning: The servers are numbered from 1 to this.}
    Keys: {value: '{"a", "b"}', meaning: The keys that the client uses.}
    Values: {value: "{1, 2}", meaning: The values that the client puts. 0 is never one of them.}
  definitions: |
    Servers == 1..NumServers
    Command == [type : {"put"}, key : Keys, value : Values] \cup [type : {"get"}, key : Keys, value : {0}]
    Entry == [term : Nat, cmd : Command]
    Message ==
      [mtype : {"rvq"}, mterm : Nat, mlastLogTerm : Nat, mlastLogIndex : Nat, msource : Servers]
        \cup [mtype : {"rvp"}, mterm : Nat, mvoteGranted : BOOLEAN, msource : Servers]
        \cup [mtype : {"apq"}, mterm : Nat, mprevLogIndex : Nat, mprevLogTerm : Nat,
              mentries : Seq(Entry), mcommitIndex : Nat, msource : Servers]
        \cup [mtype : {"app"}, mterm : Nat, msuccess : BOOLEAN, mmatchIndex : Nat, msource : Servers]
        \cup [mtype : {"cpq", "cgq"}, mcmd : Command]
    Reply == [mtype : {"cpp", "cgp"}, msuccess : BOOLEAN, mleaderHint : 0..NumServers, key : Keys, value : Values \cup {0}]
  variables:
    state:
      type: '[Servers -> {"follower", "candidate", "leader"}]'
      initial: '[i \in Servers |-> "follower"]'
      meaning: Each server's role, `state[i]`.
    currentTerm:
      type: '[Servers -> Nat]'
      initial: '[i \in Servers |-> 1]'
      meaning: Each server's `currentTerm[i]`.
    votedFor:
      type: '[Servers -> 0..NumServers]'
      initial: '[i \in Servers |-> 0]'
      meaning: Each server's `votedFor[i]`; 0 is `Nil`.
    votesGranted:
      type: '[Servers -> SUBSET Servers]'
      initial: '[i \in Servers |-> {}]'
      meaning: Each server's `votesGranted[i]`.
    leader:
      type: '[Servers -> 0..NumServers]'
      initial: '[i \in Servers |-> 0]'
      meaning: The leader that each server knows of, `leader[i]`; 0 is `Nil`.
    log:
      type: '[Servers -> Seq(Entry)]'
      initial: '[i \in Servers |-> <<>>]'
      meaning: >-
        Each server's `log[i]`. Here and in messages, an entry's `client` and a command's `idx` are left
        out, and a get, which has no `value` in the code, has the value 0.
    commitIndex:
      type: '[Servers -> Nat]'
      initial: '[i \in Servers |-> 0]'
      meaning: Each server's `commitIndex[i]`.
    nextIndex:
      type: '[Servers -> [Servers -> Nat]]'
      initial: '[i \in Servers |-> [j \in Servers |-> 1]]'
      meaning: Each server's `nextIndex[i]`, with a place for every server, itself included.
    matchIndex:
      type: '[Servers -> [Servers -> Nat]]'
      initial: '[i \in Servers |-> [j \in Servers |-> 0]]'
      meaning: Each server's `matchIndex[i]`, with a place for every server, itself included.
    sm:
      type: '[Servers -> [Keys -> Values \cup {0}]]'
      initial: '[i \in Servers |-> [k \in Keys |-> 0]]'
      meaning: Each server's store `sm[i]`. A key that is not in `smDomain[i]` has the value 0.
    net:
      type: '[Servers -> Seq(Message)]'
      initial: '[i \in Servers |-> <<>>]'
      meaning: >-
        Each server's mailbox, oldest message first. "rvq" and "rvp" are the RequestVote request and
        response, "apq" and "app" the AppendEntries request and response, and "cpq" and "cgq" the
        client's put and get. `mdest` is left out, and so is the `msource` of a client's request.
    handling:
      type: '[Servers -> Seq(Message)]'
      initial: '[i \in Servers |-> <<>>]'
      meaning: >-
        `<<m>>`, where m is its local variable `m`, while `AServer` stands at `handleMsg`; `<<>>` while
        it stands at `serverLoop`. The message has the same form as in `net`.
    voteIdx:
      type: '[Servers -> Nat]'
      initial: '[i \in Servers |-> 0]'
      meaning: >-
        The local variable `idx` of `AServerRequestVote` while that process stands at
        `requestVoteLoop`; 0 while it stands at `serverRequestVoteLoop`.
    appendIdx:
      type: '[Servers -> Nat]'
      initial: '[i \in Servers |-> 0]'
      meaning: >-
        The local variable `idx` of `AServerAppendEntries` while that process stands at
        `appendEntriesLoop`; 0 while it stands at `serverAppendEntriesLoop`.
    newCommitIndex:
      type: '[Servers -> Int]'
      initial: '[i \in Servers |-> -1]'
      meaning: >-
        The local variable `newCommitIndex` of `AServerAdvanceCommitIndex` while that process stands at
        `applyLoop`; -1 while it stands at `serverAdvanceCommitIndexLoop`.
    becomeLeaderCh:
      type: '[Servers -> Nat]'
      initial: '[i \in Servers |-> 0]'
      meaning: How many values wait in each server's channel `becomeLeaderCh[i]`.
    reply:
      type: Seq(Reply)
      initial: <<>>
      meaning: >-
        `<<r>>` for the newest message r that any server has sent to the client, so each one replaces
        the one before; `<<>>` until the first. "cpp" answers a put and "cgp" a get. `key` and `value`
        come from its `mresponse`, and `value` is 0 where that has none or has `Nil`.
  actions:
    Receive:
      call: The critical section `AServer.serverLoop`.
      parameters:
        i: {domain: Servers, meaning: The server that runs it.}
      forbidden:
        - when: handling[i] /= <<>>
          reason: A process runs only the section at its label.
          source: systems/raftkvs/raftkvs.go:231
        - when: net[i] = <<>>
          reason: Reading an empty mailbox aborts the section.
          source: systems/raftkvs/raftkvs.go:264
    HandleRequestVoteRequest:
      call: The critical section `AServer.handleMsg`, for an "rvq" message.
      parameters:
        i: {domain: Servers, meaning: The server that runs it.}
      forbidden:
        - when: '\A k \in DOMAIN handling[i] : handling[i][k].mtype /= "rvq"'
          reason: The branch runs only for a message of its type that has been received.
          source: systems/raftkvs/raftkvs.go:392
    HandleRequestVoteResponse:
      call: The critical section `AServer.handleMsg`, for an "rvp" message.
      parameters:
        i: {domain: Servers, meaning: The server that runs it.}
      forbidden:
        - when: '\A k \in DOMAIN handling[i] : handling[i][k].mtype /= "rvp"'
          reason: The branch runs only for a message of its type that has been received.
          source: systems/raftkvs/raftkvs.go:559
    HandleAppendEntriesRequest:
      call: The critical section `AServer.handleMsg`, for an "apq" message.
      parameters:
        i: {domain: Servers, meaning: The server that runs it.}
      forbidden:
        - when: '\A k \in DOMAIN handling[i] : handling[i][k].mtype /= "apq"'
          reason: The branch runs only for a message of its type that has been received.
          source: systems/raftkvs/raftkvs.go:693
    HandleAppendEntriesResponse:
      call: The critical section `AServer.handleMsg`, for an "app" message.
      parameters:
        i: {domain: Servers, meaning: The server that runs it.}
      forbidden:
        - when: '\A k \in DOMAIN handling[i] : handling[i][k].mtype /= "app"'
          reason: The branch runs only for a message of its type that has been received.
          source: systems/raftkvs/raftkvs.go:1099
    HandleClientRequest:
      call: The critical section `AServer.handleMsg`, for a "cpq" or "cgq" message.
      parameters:
        i: {domain: Servers, meaning: The server that runs it.}
      forbidden:
        - when: '\A k \in DOMAIN handling[i] : handling[i][k].mtype \notin {"cpq", "cgq"}'
          reason: The branch runs only for a message of its type that has been received.
          source: systems/raftkvs/raftkvs.go:1255
    ElectionTimeout:
      call: The critical section `AServerRequestVote.serverRequestVoteLoop`.
      parameters:
        i: {domain: Servers, meaning: The server that runs it.}
      forbidden:
        - when: voteIdx[i] /= 0
          reason: A process runs only the section at its label.
          source: systems/raftkvs/raftkvs.go:1382
        - when: net[i] /= <<>>
          reason: A server with mail waiting starts no election.
          source: systems/raftkvs/raftkvs.go:1466
        - when: state[i] = "leader"
          reason: A leader starts no election.
          source: systems/raftkvs/raftkvs.go:1479
    RequestVoteLoop:
      call: The critical section `AServerRequestVote.requestVoteLoop`.
      parameters:
        i: {domain: Servers, meaning: The server that runs it.}
      forbidden:
        - when: voteIdx[i] = 0
          reason: A process runs only the section at its label.
          source: systems/raftkvs/raftkvs.go:1542
    BecomeLeader:
      call: The critical section `AServerBecomeLeader.serverBecomeLeaderLoop`.
      parameters:
        i: {domain: Servers, meaning: The server that runs it.}
      forbidden:
        - when: becomeLeaderCh[i] = 0
          reason: Reading an empty channel aborts the section.
          source: systems/raftkvs/raftkvs.go:2424
        - when: state[i] /= "candidate"
          reason: Only a candidate becomes leader.
          source: systems/raftkvs/raftkvs.go:2462
        - when: 2 * Cardinality(votesGranted[i]) <= NumServers
          reason: The votes are counted again.
          source: systems/raftkvs/raftkvs.go:2475
    StartAppendEntries:
      call: The critical section `AServerAppendEntries.serverAppendEntriesLoop`.
      parameters:
        i: {domain: Servers, meaning: The server that runs it.}
      forbidden:
        - when: appendIdx[i] /= 0
          reason: A process runs only the section at its label.
          source: systems/raftkvs/raftkvs.go:1712
        - when: state[i] /= "leader"
          reason: Only a leader starts a round of appends.
          source: systems/raftkvs/raftkvs.go:1774
    AppendEntriesLoop:
      call: The critical section `AServerAppendEntries.appendEntriesLoop`.
      parameters:
        i: {domain: Servers, meaning: The server that runs it.}
      forbidden:
        - when: appendIdx[i] = 0
          reason: A process runs only the section at its label.
          source: systems/raftkvs/raftkvs.go:1789
    AdvanceCommitIndex:
      call: The critical section `AServerAdvanceCommitIndex.serverAdvanceCommitIndexLoop`.
      parameters:
        i: {domain: Servers, meaning: The server that runs it.}
      forbidden:
        - when: newCommitIndex[i] /= -1
          reason: A process runs only the section at its label.
          source: systems/raftkvs/raftkvs.go:2046
        - when: state[i] /= "leader"
          reason: Only a leader looks for entries to commit.
          source: systems/raftkvs/raftkvs.go:2110
    ApplyLoop:
      call: The critical section `AServerAdvanceCommitIndex.applyLoop`.
      parameters:
        i: {domain: Servers, meaning: The server that runs it.}
      forbidden:
        - when: newCommitIndex[i] = -1
          reason: A process runs only the section at its label.
          source: systems/raftkvs/raftkvs.go:2181
    ClientRequest:
      source: systems/raftkvs/raftkvs.go:2596
      call: >-
        A newly started `AClient`, which may come at any time, takes one request in `clientLoop` and
        runs `sndReq`. The two sections count as one step.
      parameters:
        i: {domain: Servers, meaning: The server that the client picks.}
        cmd: {domain: Command, meaning: The request.}
    Drop:
      environment: true
      call: The network loses the oldest message in a server's mailbox.
      parameters:
        i: {domain: '{j \in Servers : net[j] /= <<>>}', meaning: A server whose mailbox is not empty.}
