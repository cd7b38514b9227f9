format: 1
mutants:
  - name: receive-waits-for-votes
    kind: strict
    description: A server receives nothing while it sends vote requests.
    loses: [Receive]
    edits:
      - find: handling[i] = <<>>
        replace: handling[i] = <<>> /\ voteIdx[i] = 0
  - name: receive-overwrites
    kind: loose
    description: A server may receive before it has handled the last message.
    loses: [Receive]
    edits:
      - find: handling[i] = <<>>
        replace: 'TRUE'
  - name: stale-vote-request-blocks
    kind: strict
    description: A vote request from an older term is never answered.
    loses: [HandleRequestVoteRequest]
    edits:
      - find: Finish(i, {"rvq"})
        replace: Finish(i, {"rvq"}) /\ handling[i][1].mterm >= currentTerm[i]
  - name: may-vote-twice
    kind: loose
    description: A server may forget its vote in this term.
    loses: [HandleRequestVoteRequest]
    edits:
      - find: |-
          /\ LET m == handling[i][1]
                     me == Seen(i, m)
                     upToDate
        replace: |-
          /\ \E forgets \in BOOLEAN :
                 LET m == handling[i][1]
                     me == Seen(i, m)
                     upToDate
      - find: me.vote \in {0, m.msource}
        replace: (forgets \/ me.vote \in {0, m.msource})
  - name: only-candidates-count
    kind: strict
    description: Only a candidate handles a vote.
    loses: [HandleRequestVoteResponse]
    edits:
      - find: Finish(i, {"rvp"})
        replace: Finish(i, {"rvp"}) /\ state[i] = "candidate"
  - name: may-count-refusals
    kind: loose
    description: A refusal may count as a vote.
    loses: [HandleRequestVoteResponse]
    edits:
      - find: votesGranted' = [votesGranted EXCEPT ![i] = votes]
        replace: '\E more \in {{}, {m.msource}} : votesGranted'' = [votesGranted EXCEPT ![i] = votes \cup more]'
  - name: leaders-ignore-appends
    kind: strict
    description: A leader never handles an append.
    loses: [HandleAppendEntriesRequest]
    edits:
      - find: Finish(i, {"apq"})
        replace: Finish(i, {"apq"}) /\ state[i] /= "leader"
  - name: may-reject-any-append
    kind: loose
    description: A follower may reject an append that fits.
    loses: [HandleAppendEntriesRequest]
    edits:
      - find: IF current /\ fits
        replace: |-
          \E willing \in BOOLEAN :
                       IF willing /\ current /\ fits
  - name: only-leaders-take-answers
    kind: strict
    description: Only a leader handles the answer to an append.
    loses: [HandleAppendEntriesResponse]
    edits:
      - find: Finish(i, {"app"})
        replace: Finish(i, {"app"}) /\ state[i] = "leader"
  - name: may-back-off-further
    kind: loose
    description: A rejection may lower nextIndex by any amount.
    loses: [HandleAppendEntriesResponse]
    edits:
      - find: nextIndex' = [nextIndex EXCEPT ![i][j] = Larger(@ - 1, 1)]
        replace: '\E by \in 1..3 : nextIndex'' = [nextIndex EXCEPT ![i][j] = Larger(@ - by, 1)]'
      - find: matchIndex' = [matchIndex EXCEPT ![i][j] = m.mmatchIndex]
        replace: matchIndex' \in {matchIndex, [matchIndex EXCEPT ![i][j] = m.mmatchIndex]}
  - name: only-leaders-take-requests
    kind: strict
    description: Only a leader handles a client's request.
    loses: [HandleClientRequest]
    edits:
      - find: Finish(i, {"cpq", "cgq"})
        replace: Finish(i, {"cpq", "cgq"}) /\ state[i] = "leader"
  - name: may-hint-anyone
    kind: loose
    description: A refusal may name any server as the leader.
    loses: [HandleClientRequest]
    edits:
      - find: Answer(cmd, FALSE, leader[i], 0)
        replace: '\E hint \in 0..NumServers : Answer(cmd, FALSE, hint, 0)'
  - name: candidates-never-retry
    kind: strict
    description: Only a follower times out.
    loses: [ElectionTimeout]
    edits:
      - find: state[i] \in {"follower", "candidate"}
        replace: state[i] = "follower"
  - name: timeout-with-mail
    kind: loose
    description: A server may time out with messages waiting.
    loses: [ElectionTimeout]
    edits:
      - find: /\ net[i] = <<>>
        replace: /\ TRUE
  - name: only-candidates-ask
    kind: strict
    description: Only a candidate goes on asking for votes.
    loses: [RequestVoteLoop]
    edits:
      - find: voteIdx[i] > 0
        replace: voteIdx[i] > 0 /\ state[i] = "candidate"
  - name: may-skip-a-voter
    kind: loose
    description: A server may be passed over when asking for votes.
    loses: [RequestVoteLoop]
    edits:
      - find: IF asking /\ j /= i
        replace: |-
          \E skips \in BOOLEAN :
                       IF ~skips /\ asking /\ j /= i
  - name: needs-every-vote
    kind: strict
    description: A candidate needs every vote.
    loses: [BecomeLeader]
    edits:
      - find: /\ IsQuorum(votesGranted[i])
        replace: /\ votesGranted[i] = Servers
  - name: crowns-any-role
    kind: loose
    description: A left-over signal makes a leader of any server that once had a quorum.
    loses: [BecomeLeader]
    edits:
      - find: /\ state[i] = "candidate"
        replace: /\ TRUE
  - name: no-heartbeats
    kind: strict
    description: A leader with an empty log starts no round.
    loses: [StartAppendEntries]
    edits:
      - find: appendIdx[i] = 0 /\ state[i] = "leader"
        replace: appendIdx[i] = 0 /\ state[i] = "leader" /\ log[i] /= <<>>
  - name: anyone-starts-a-round
    kind: loose
    description: Any server may start a round of appends.
    loses: [StartAppendEntries]
    edits:
      - find: appendIdx[i] = 0 /\ state[i] = "leader"
        replace: appendIdx[i] = 0
  - name: deposed-round-hangs
    kind: strict
    description: A server that has stepped down never ends its round.
    loses: [AppendEntriesLoop]
    edits:
      - find: appendIdx[i] > 0
        replace: appendIdx[i] > 0 /\ state[i] = "leader"
  - name: may-skip-a-follower
    kind: loose
    description: A follower may be passed over in a round.
    loses: [AppendEntriesLoop]
    edits:
      - find: IF sending /\ j /= i
        replace: |-
          \E skips \in BOOLEAN :
                       IF ~skips /\ sending /\ j /= i
  - name: advance-only-with-news
    kind: strict
    description: The leader looks for a commit index only if it will rise.
    loses: [AdvanceCommitIndex]
    edits:
      - find: target >= commitIndex[i]
        replace: target > commitIndex[i]
  - name: may-commit-old-terms
    kind: loose
    description: The leader may commit an entry of an older term by counting its copies.
    loses: [AdvanceCommitIndex]
    edits:
      - find: newCommitIndex' = [newCommitIndex EXCEPT ![i] = target]
        replace: '\E k \in {target, Larger(top, target)} : newCommitIndex'' = [newCommitIndex EXCEPT ![i] = k]'
  - name: only-leaders-apply
    kind: strict
    description: A server that has stepped down stops applying.
    loses: [ApplyLoop]
    edits:
      - find: newCommitIndex[i] >= 0
        replace: newCommitIndex[i] >= 0 /\ state[i] = "leader"
  - name: may-not-answer
    kind: loose
    description: An entry may be applied without an answer to the client.
    loses: [ApplyLoop]
    edits:
      - find: Answer(cmd, TRUE, i, store[cmd.key])
        replace: (Answer(cmd, TRUE, i, store[cmd.key]) \/ UNCHANGED reply)
  - name: client-knows-the-leader
    kind: strict
    description: The client sends only to a leader.
    loses: [ClientRequest]
    edits:
      - find: ClientRequest(i, cmd) ==
        replace: |-
          ClientRequest(i, cmd) ==
              /\ state[i] = "leader"
  - name: may-send-elsewhere
    kind: loose
    description: A request may reach another server than the one picked.
    loses: [ClientRequest]
    edits:
      - find: Send(i, [mtype |-> IF
        replace: '\E j \in Servers : Send(j, [mtype |-> IF'
  - name: drops-only-under-load
    kind: strict
    description: A lone message is never lost.
    loses: [Drop]
    edits:
      - find: Len(net[i]) > 0
        replace: Len(net[i]) > 1
  - name: may-drop-all
    kind: loose
    description: One loss may empty the mailbox.
    loses: [Drop]
    edits:
      - find: net' = [net EXCEPT ![i] = Tail(net[i])]
        replace: '\E rest \in {Tail(net[i]), <<>>} : net'' = [net EXCEPT ![i] = rest]'
  - name: cut-only-on-conflict
    kind: textbook
    description: A follower keeps the rest of its log unless a new entry conflicts with it.
    loses: [HandleAppendEntriesRequest]
    edits:
      - find: LET new == SubSeq(log[i], 1, m.mprevLogIndex) \o m.mentries
        replace: |-
          LET sent == SubSeq(log[i], 1, m.mprevLogIndex) \o m.mentries
                  new == IF Len(sent) <= Len(log[i]) /\ SubSeq(log[i], 1, Len(sent)) = sent THEN log[i] ELSE sent
  - name: only-candidates-solicit
    kind: textbook
    description: Only a candidate sends vote requests.
    loses: [RequestVoteLoop]
    edits:
      - find: asking == j <= NumServers
        replace: asking == j <= NumServers /\ state[i] = "candidate"
  - name: leader-on-the-vote
    kind: merged
    description: The deciding vote makes the leader in the same step.
    loses: [HandleRequestVoteResponse]
    edits:
      - find: |
          /\ Become(i, me)
        replace: |
          /\ Become(i, IF won THEN [me EXCEPT !.role = "leader", !.leader = i] ELSE me)
  - name: commit-at-once
    kind: merged
    description: The commit index moves in the step that finds it.
    loses: [AdvanceCommitIndex]
    edits:
      - find: /\ UNCHANGED storeVars
        replace: |-
          /\ commitIndex' = [commitIndex EXCEPT ![i] = target]
                    /\ sm' = [sm EXCEPT ![i] = ExecuteAll(@, SubSeq(log[i], commitIndex[i] + 1, target))]
  - name: votes-for-all
    kind: faulty
    description: A server votes for whoever asks.
    violates: [ElectionSafety, OneVotePerTerm]
    edits:
      - find: ' /\ me.vote \in {0, m.msource}'
        replace: ''
  - name: votes-for-stale-logs
    kind: faulty
    description: A voter does not look at the candidate's log.
    violates: [LeaderCompleteness]
    edits:
      - find: /\ upToDate /\
        replace: /\
  - name: accepts-any-term
    kind: faulty
    description: A follower does not compare the term of the previous entry.
    violates: [LogMatching, StateMachineSafety]
    edits:
      - find: ' /\ TermAt(i, m.mprevLogIndex) = m.mprevLogTerm'
        replace: ''
  - name: followers-do-not-apply
    kind: faulty
    description: A follower commits without applying.
    violates: [ApplyLogConsistency]
    edits:
      - find: ExecuteAll(@, SubSeq(new, commitIndex[i] + 1, m.mcommitIndex))
        replace: '@'
  - name: commits-alone
    kind: faulty
    description: The leader commits without waiting for copies.
    violates: [CommittedOnQuorum]
    edits:
      - find: matchIndex[i][j] >= k
        replace: 'TRUE'
  - name: leader-overwrites
    kind: faulty
    description: A request replaces the log.
    violates: [LeaderAppendOnly]
    edits:
      - find: Append(@, [term |-> currentTerm[i], cmd |-> cmd])
        replace: <<[term |-> currentTerm[i], cmd |-> cmd]>>
  - name: never-signals
    kind: faulty
    description: A candidate with a quorum sends no signal.
    violates: [ElectionLiveness]
    edits:
      - find: IF won THEN @ + 1 ELSE @
        replace: '@'
  - name: forgets-matches
    kind: faulty
    description: The leader does not record what a follower has.
    violates: [ClientsLiveness]
    edits:
      - find: '![i][j] = m.mmatchIndex]'
        replace: '![i][j] = 0]'
