format: 1
patches:
  - id: pre-candidate-keeps-leader
    original: A node that becomes a pre-candidate forgets its leader.
    patched: A pre-candidate keeps its leader.
    source:
      - {file: raft.go, line: 928, find: r.lead = None}
    reference:
      - find: "!.lead = 0,"
        replace: '!.lead = IF type = "MsgPreVote" THEN @ ELSE 0,'
    violates: [RolesAreConsistent]

  - id: vote-request-carries-commit
    original: A request for a vote or a pre-vote has no commit index.
    patched: It carries the sender's commit index.
    source:
      - {file: raft.go, line: 1071, find: "Context:", replace: "Commit: r.raftLog.committed, Context:"}
    reference:
      - find: "!.term = t, !.index = Len(r.log),"
        replace: "!.term = t, !.index = Len(r.log), !.commit = r.commit,"

  - id: refusal-carries-last-index
    original: A refused vote says nothing of the voter's log.
    patched: Unless the request is stale, the refusal carries the voter's last index as its hint.
    source:
      - {file: raft.go, line: 1253, find: "Reject: true", replace: "Reject: true, RejectHint: lastID.index"}
    reference:
      - find: ELSE refusal
        replace: ELSE Send(r, {[answer EXCEPT !.reject = TRUE, !.rejectHint = Len(r.log)]})

  - id: pre-vote-needs-no-leader
    original: A node grants a pre-vote for a future term even if it knows a leader.
    patched: A node that knows a leader grants a pre-vote only to the node that it voted for.
    source:
      - {file: raft.go, line: 1210, find: "> r.Term", replace: "> r.Term && r.lead == None"}
    reference:
      - find: isPreVote /\ m.term > r.term
        replace: isPreVote /\ m.term > r.term /\ r.lead = 0

  - id: tally-outlives-election
    original: A node clears its tally of votes whenever it changes role or term.
    patched: Only a new campaign clears the tally, so leaders and followers keep their last one.
    source:
      - {file: raft.go, line: 797, find: r.trk.ResetVotes()}
      - {file: raft.go, line: 908, find: "+ 1)", replace: "+ 1)\nr.trk.ResetVotes()"}
    reference:
      - find: "!.granted = {}, !.rejected = {}, !.progress = <<>>"
        replace: "!.progress = <<>>"
      - find: "!.lead = r.id,\n                            !.granted = {}, !.rejected = {},"
        replace: "!.lead = r.id,"
      - find: ELSE BecomeLeader(r)
        replace: ELSE BecomeLeader(polled)
      - find: BecomeFollower(r, r.term, 0)
        replace: BecomeFollower(polled, r.term, 0)

  - id: first-probe-from-commit
    original: A new leader probes each follower from the end of its log.
    patched: A new leader probes each follower from its commit index.
    source:
      - {file: raft.go, line: 801, find: lastIndex(), replace: committed}
    reference:
      - find: next |-> Len(r.log) + 1
        replace: next |-> r.commit + 1

  - id: proposal-waits-for-next-append
    original: A leader sends a proposal to its followers at once.
    patched: A leader only appends a proposal. It goes out with the next append.
    source:
      - {file: raft.go, line: 1344, find: r.bcastAppend()}
    reference:
      - find: BcastAppend(AppendEntry(Node(n), v))
        replace: AppendEntry(Node(n), v)

  - id: stale-append-unanswered
    original: An append from an earlier term is answered with the current term.
    patched: An append from an earlier term gets no answer. A heartbeat still does.
    source:
      - {file: raft.go, line: 1126, find: "(m.Type == pb.MsgHeartbeat || m.Type == pb.MsgApp)", replace: m.Type == pb.MsgHeartbeat}
    reference:
      - find: THEN Send(r, {Msg(r, "MsgAppResp", m.from)})
        replace: THEN (IF m.type = "MsgApp" THEN r ELSE Send(r, {Msg(r, "MsgAppResp", m.from)}))

  - id: hint-from-commit
    original: A follower looks for a rejection's hint from the end of its log.
    patched: A follower looks for the hint from its commit index.
    source:
      - {file: raft.go, line: 1818, find: "min(m.Index, r.raftLog.lastIndex())", replace: r.raftLog.committed}
      - {file: raft.go, line: 1803, find: a guess on the maximal, replace: an}
      - {file: raft.go, line: 1803, find: " Do"}
      - {file: raft.go, remove: 1804-1817}
    reference:
      - find: Min(m.index, Len(r.log)), m.logTerm
        replace: r.commit, m.logTerm

  - id: append-commits-only-its-prefix
    original: An append can commit the entries that it brings.
    patched: An append commits no further than the entry before those that it brings.
    source:
      - {file: log.go, line: 127, find: lastnewi, replace: a.prev.index}
    reference:
      - find: Min(m.commit, lastNew)
        replace: Min(m.commit, m.index)

  - id: acknowledgement-carries-commit
    original: The acknowledgement of an append has no commit index.
    patched: It carries the follower's commit index, as the append left it.
    source:
      - {file: raft.go, line: 1796, find: "Index: mlastIndex", replace: "Index: mlastIndex, Commit: r.raftLog.committed"}
    reference:
      - find: "!.index = lastNew]"
        replace: "!.index = lastNew, !.commit = Max(r.commit, Min(lastNew, m.commit))]"
    excludes: [append-commits-only-its-prefix]

  - id: commit-goes-to-responder
    original: A leader whose commit index advances tells every follower.
    patched: It tells only the follower whose answer advanced it.
    source:
      - {file: raft.go, line: 1546, find: bcastAppend(), replace: sendAppend(m.From)}
      - {file: raft.go, line: 776, find: call r.bcastAppend, replace: pass it on}
      - {file: raft.go, line: 843, find: bcastAppend(), replace: sendAppend(to)}
    reference:
      - find: BcastAppend([updated EXCEPT !.commit = agreed])
        replace: SendAppends([updated EXCEPT !.commit = agreed], {m.from})

  - id: heartbeat-forgets-sent-commit
    original: A leader records the commit index that a heartbeat carries as sent.
    patched: A heartbeat leaves `sentCommit` as it was.
    source:
      - {file: raft.go, line: 707, find: pr.SentCommit(commit)}
    reference:
      - find: "!.sentCommit = Known(p)"
        replace: "!.sentCommit = @"

  - id: heartbeat-answer-carries-index
    original: The answer to a heartbeat says nothing of the follower's log.
    patched: It carries the follower's last index.
    source:
      - {file: raft.go, line: 1832, find: "Context:", replace: "Index: r.raftLog.lastIndex(), Context:"}
    reference:
      - find: '{Msg(r, "MsgHeartbeatResp", m.from)}'
        replace: '{[Msg(r, "MsgHeartbeatResp", m.from) EXCEPT !.index = Len(r.log)]}'

  - id: probe-paused-until-match
    original: The answer to a heartbeat always lifts a follower's pause.
    patched: It lifts the pause only once something has matched.
    source:
      - {file: raft.go, line: 1573, find: pr.MsgAppFlowPaused = false, replace: "if pr.Match > 0 {\n\tpr.MsgAppFlowPaused = false\n}"}
    reference:
      - find: "!.progress[m.from].paused = FALSE]"
        replace: "!.progress[m.from].paused = @ /\\ pr.match = 0]"

  - id: heartbeat-answer-resends-nothing
    original: After the answer to a heartbeat, a leader sends an append if any entry is unacknowledged.
    patched: While it streams to that follower, it sends one only if some entry has not been sent yet.
    source:
      - {file: raft.go, line: 1588, find: pr.Match <, replace: pr.Next <=}
      - {file: raft.go, line: 1585, find: pr.Match <, replace: pr.Next <=}
      - {file: raft.go, remove: 1575-1579}
    reference:
      - find: IF pr.match < Len(r.log)
        replace: IF pr.next <= Len(r.log)
    excludes: [probe-paused-until-match]
