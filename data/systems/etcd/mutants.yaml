format: 1
mutants:
  - name: no-pre-vote
    kind: textbook
    description: A node that times out raises its term and asks for votes at once.
    loses: [ElectionTimeout]
    violates: [PreVoteComesFirst]
    edits:
      - find: Install(BecomePreCandidate(Node(n)), network)
        replace: Install(BecomeCandidate(Node(n)), network)
  - name: no-empty-entry
    kind: textbook
    description: A new leader appends nothing of its own.
    loses: [HandleVoteResponse]
    edits:
      - find: BcastAppend(AppendEntry(leader, 0))
        replace: BcastAppend(leader)
  - name: one-round-election
    kind: merged
    description: Winning the pre-vote and winning the vote are one step.
    loses: [HandleVoteResponse]
    edits:
      - find: THEN BecomeCandidate(r) ELSE
        replace: THEN BecomeLeader(BecomeCandidate(r)) ELSE

  - name: only-followers-time-out
    kind: strict
    description: A campaign is never started again.
    loses: [ElectionTimeout]
    edits:
      - find: /\ role[n] /= "StateLeader"
        replace: /\ role[n] = "StateFollower"
  - name: leader-times-out
    kind: loose
    description: A leader can campaign.
    loses: [ElectionTimeout]
    edits:
      - find: /\ role[n] /= "StateLeader"
        replace: /\ TRUE
  - name: heartbeat-with-full-commit
    kind: strict
    description: A heartbeat carries the leader's commit index, however far behind the follower is.
    loses: [HeartbeatTimeout]
    edits:
      - find: Known(p) == Min(r.progress[p].match, r.commit)
        replace: Known(p) == r.commit
  - name: optional-heartbeat
    kind: loose
    description: The timer may fire and send nothing.
    loses: [HeartbeatTimeout]
    edits:
      - find: Install(BcastHeartbeat(Node(n)), network)
        replace: '\E r \in {BcastHeartbeat(Node(n)), Node(n)} : Install(r, network)'
  - name: proposal-is-not-sent
    kind: strict
    description: The leader appends a proposal and tells nobody.
    loses: [ClientProposal]
    edits:
      - find: BcastAppend(AppendEntry(Node(n), v))
        replace: AppendEntry(Node(n), v)
  - name: follower-takes-proposal
    kind: loose
    description: Any node appends a proposal to its log.
    loses: [ClientProposal]
    edits:
      - find: |-
          /\ role[n] = "StateLeader"
              /\ Install(BcastAppend(AppendEntry(Node(n), v)), network)
        replace: |-
          IF role[n] = "StateLeader"
              THEN Install(BcastAppend(AppendEntry(Node(n), v)), network)
              ELSE Install([Node(n) EXCEPT !.log = Append(@, [term |-> term[n], value |-> v])], network)
  - name: longest-log-wins
    kind: strict
    description: A voter compares the lengths of the logs and not their last terms.
    loses: [HandleVoteRequest]
    edits:
      - find: canVote /\ IsUpToDate(m, r.log)
        replace: canVote /\ m.index >= Len(r.log)
  - name: vote-request-may-be-ignored
    kind: loose
    description: A voter need not answer.
    loses: [HandleVoteRequest]
    edits:
      - find: Consume(m, OnVoteRequest(Receiver(m), m))
        replace: Consume(m, OnVoteRequest(Receiver(m), m)) \/ Consume(m, Receiver(m))
  - name: never-concedes
    kind: strict
    description: A node that a majority has refused goes on campaigning.
    loses: [HandleVoteResponse]
    edits:
      - find: ELSE BecomeFollower(r, r.term, 0)
        replace: ELSE polled
  - name: vote-may-go-uncounted
    kind: loose
    description: A campaigner may overlook an answer.
    loses: [HandleVoteResponse]
    edits:
      - find: Consume(m, OnVoteResponse(Receiver(m), m))
        replace: Consume(m, OnVoteResponse(Receiver(m), m)) \/ Consume(m, Receiver(m))
  - name: always-truncates
    kind: strict
    description: A late append cuts off the entries that follow it, even without a conflict.
    loses: [HandleAppendEntries]
    edits:
      - find: IF holdsAll THEN @
        replace: IF FALSE THEN @
  - name: stale-append-may-be-taken
    kind: loose
    description: A node may go back to the term of a deposed leader.
    loses: [HandleAppendEntries]
    violates: [TermsAndCommitsNeverFall]
    edits:
      - find: Consume(m, FromLeader(Receiver(m), m, OnAppend))
        replace: >-
          Consume(m, FromLeader(Receiver(m), m, OnAppend))
          \/ Consume(m, OnAppend(BecomeFollower(Node(m.to), m.term, m.from), m))
  - name: commit-is-not-passed-on
    kind: strict
    description: A follower that acknowledges late is not told the commit index.
    loses: [HandleAppendResponse]
    edits:
      - find: IF canBumpCommit \/ pr.next
        replace: IF pr.next
  - name: append-response-may-be-ignored
    kind: loose
    description: A leader may overlook a response.
    loses: [HandleAppendResponse]
    edits:
      - find: Consume(m, OnAppendResponse(Receiver(m), m))
        replace: Consume(m, OnAppendResponse(Receiver(m), m)) \/ Consume(m, Receiver(m))
  - name: heartbeat-does-not-commit
    kind: strict
    description: A follower ignores the commit index of a heartbeat.
    loses: [HandleHeartbeat]
    edits:
      - find: Send([r EXCEPT !.commit = Max(@, m.commit)],
        replace: Send(r,
  - name: heartbeat-may-go-unanswered
    kind: loose
    description: A follower need not answer a heartbeat.
    loses: [HandleHeartbeat]
    edits:
      - find: Consume(m, FromLeader(Receiver(m), m, OnHeartbeat))
        replace: Consume(m, FromLeader(Receiver(m), m, OnHeartbeat)) \/ Consume(m, Receiver(m))
  - name: probe-stays-paused
    kind: strict
    description: A heartbeat response does not resume a paused probe.
    loses: [HandleHeartbeatResponse]
    edits:
      - find: resumed == [r EXCEPT !.progress[m.from].paused = FALSE]
        replace: resumed == r
  - name: catch-up-is-optional
    kind: loose
    description: A leader need not send an append to a follower that is behind.
    loses: [HandleHeartbeatResponse]
    edits:
      - find: Consume(m, OnHeartbeatResponse(Receiver(m), m))
        replace: Consume(m, OnHeartbeatResponse(Receiver(m), m)) \/ Consume(m, Receiver(m))
  - name: appends-are-never-lost
    kind: strict
    description: The network loses anything but an append.
    loses: [DropMessage]
    edits:
      - find: DropMessage(m) ==
        replace: DropMessage(m) == m.type /= "MsgApp" /\
  - name: loss-may-wipe-the-network
    kind: loose
    description: One loss may take every message with it.
    loses: [DropMessage]
    edits:
      - find: network' = network \ {m} /\
        replace: network' \in {network \ {m}, {}} /\

  - name: votes-twice
    kind: faulty
    description: A node votes for whoever asks.
    violates: [OneVotePerTerm]
    edits:
      - find: \/ r.vote = 0 /\ r.lead = 0
        replace: \/ TRUE
  - name: refusal-counts-as-vote
    kind: faulty
    description: Any answer wins the election.
    violates: [OneLeaderPerTerm]
    edits:
      - find: ELSE IF IsQuorum(polled.granted)
        replace: ELSE IF IsQuorum(polled.granted \cup polled.rejected)
  - name: candidate-does-not-vote
    kind: faulty
    description: A candidate does not record its vote for itself.
    violates: [RolesAreConsistent]
    edits:
      - find: "!.term = @ + 1, !.vote = r.id"
        replace: "!.term = @ + 1, !.vote = 0"
  - name: any-log-gets-votes
    kind: faulty
    description: A voter does not look at the candidate's log.
    violates: [LeaderCompleteness]
    edits:
      - find: canVote /\ IsUpToDate(m, r.log)
        replace: canVote
  - name: previous-term-unchecked
    kind: faulty
    description: A follower appends after any entry, whatever its term.
    violates: [LogMatching, CommittedEntriesAgree]
    edits:
      - find: ELSE IF MatchTerm(r.log, m.index, m.logTerm)
        replace: ELSE IF m.index <= Len(r.log)
  - name: commits-while-rejecting
    kind: faulty
    description: A follower takes the commit index of an append that it rejects.
    violates: [CommitIsInLog]
    edits:
      - find: ELSE Send(r, {[answer EXCEPT !.index = m.index,
        replace: ELSE Send([r EXCEPT !.commit = Max(@, m.commit)], {[answer EXCEPT !.index = m.index,
  - name: commits-alone
    kind: faulty
    description: Any acknowledgement commits the leader's whole log.
    violates: [CommittedOnMajority]
    edits:
      - find: agreed == QuorumIndex(updated)
        replace: agreed == Len(r.log)
  - name: nobody-wins
    kind: faulty
    description: No number of votes is enough.
    violates: [LeaderIsElected]
    edits:
      - find: ELSE IF IsQuorum(polled.granted)
        replace: ELSE IF FALSE
  - name: commit-lags
    kind: faulty
    description: The leader commits one entry less than a majority holds.
    violates: [EntriesAreCommitted]
    edits:
      - find: agreed == QuorumIndex(updated)
        replace: agreed == QuorumIndex(updated) - 1
