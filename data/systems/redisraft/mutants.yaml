format: 1
mutants:
  - name: no-pre-vote
    kind: textbook
    description: A server that times out raises its term and asks for votes at once.
    loses: [ElectionTimeout]
    violates: [PreVoteComesFirst]
    edits:
      - find: Return(BecomePreCandidate(Server(n)), {})
        replace: Return(BecomeCandidate(Server(n)), {})
  - name: rejection-keeps-the-log
    kind: textbook
    description: A follower that rejects an append leaves its log alone.
    loses: [RecvAppendEntries]
    edits:
      - find: Respond([me EXCEPT !.log = SubSeq(@, 1, m.prevLogIdx - 1)], m, FALSE)
        replace: Respond(me, m, FALSE)
  - name: every-higher-term-is-adopted
    kind: textbook
    description: A server in any role adopts the higher term of an append response.
    loses: [RecvAppendEntriesResponse]
    edits:
      - find: OnAppendResponse(Server(m.to), m)
        replace: OnAppendResponse(AdoptTerm(Server(m.to), m.term), m)
  - name: one-round-election
    kind: merged
    description: Winning the pre-vote and winning the vote are one step.
    loses: [RecvRequestVoteResponse]
    edits:
      - find: THEN BecomeCandidate(counted)
        replace: THEN BecomeLeader(BecomeCandidate(counted))

  - name: only-followers-time-out
    kind: strict
    description: A campaign is never started again.
    loses: [ElectionTimeout]
    edits:
      - find: /\ role[n] /= "leader"
        replace: /\ role[n] = "follower"
  - name: leader-times-out
    kind: loose
    description: A leader can campaign.
    loses: [ElectionTimeout]
    edits:
      - find: /\ role[n] /= "leader"
        replace: /\ TRUE
  - name: never-steps-down
    kind: strict
    description: A leader that no majority answers stays leader.
    loses: [HeartbeatTimeout]
    edits:
      - find: IF acked = me.lastAcked THEN BecomeFollower(me)
        replace: IF acked = me.lastAcked THEN me
  - name: steps-down-at-will
    kind: loose
    description: A leader may step down at any heartbeat.
    loses: [HeartbeatTimeout]
    edits:
      - find: Return(Periodic(Server(n), quorumDue), {})
        replace: '\E me \in {Periodic(Server(n), quorumDue), BecomeFollower(Server(n))} : Return(me, {})'
  - name: entry-is-not-sent
    kind: strict
    description: The leader appends an entry and tells nobody.
    loses: [LogAppend]
    violates: [EntriesAreCommitted]
    edits:
      - find: Flush(AppendOwn(Server(n), v))
        replace: AppendOwn(Server(n), v)
  - name: follower-takes-entry
    kind: loose
    description: Any server takes a client's entry.
    loses: [LogAppend]
    edits:
      - find: |-
          /\ role[n] = "leader"
              /\ Return(Flush(
        replace: /\ Return(Flush(
  - name: no-loyalty
    kind: strict
    description: A server grants a pre-vote although it has just heard from its leader.
    loses: [RecvRequestVote]
    edits:
      - find: granted == ~loyal /\ free
        replace: granted == free
  - name: clock-is-ignored
    kind: loose
    description: A voter decides at will whether it has heard from its leader lately.
    loses: [RecvRequestVote]
    edits:
      - find: Return(OnRequestVote(Server(m.to), m, recent), {m})
        replace: '\E guess \in BOOLEAN : Return(OnRequestVote(Server(m.to), m, guess), {m})'
  - name: higher-term-in-vote-is-ignored
    kind: strict
    description: A server learns no term from the answer to its request.
    loses: [RecvRequestVoteResponse]
    edits:
      - find: IN IF m.term > me.term THEN AdoptTerm(me, m.term)
        replace: IN IF m.term > me.term THEN me
  - name: vote-may-go-uncounted
    kind: loose
    description: A campaigner may overlook an answer.
    loses: [RecvRequestVoteResponse]
    edits:
      - find: Return(OnVoteResponse(Server(m.to), m), {m})
        replace: Return(OnVoteResponse(Server(m.to), m), {m}) \/ Return(Server(m.to), {m})
  - name: always-truncates
    kind: strict
    description: A late append cuts off the entries that follow it, even without a conflict.
    loses: [RecvAppendEntries]
    edits:
      - find: IF nothingNew THEN me.log
        replace: IF FALSE THEN me.log
  - name: stale-append-may-be-taken
    kind: loose
    description: A server may go back to the term of a deposed leader.
    loses: [RecvAppendEntries]
    violates: [TermsAndCommitsNeverFall]
    edits:
      - find: Return(OnAppendEntries(Server(m.to), m), {m})
        replace: >-
          \E t \in {currentTerm[m.to], m.term} :
          Return(OnAppendEntries([Server(m.to) EXCEPT !.term = t], m), {m})
  - name: outdated-response-counts
    kind: strict
    description: A leader acts on a response that a later one has overtaken.
    loses: [RecvAppendEntriesResponse]
    edits:
      - find: \/ m.msgId < me.matchMsgId[m.from] \/
        replace: \/
  - name: append-response-may-be-ignored
    kind: loose
    description: A leader may overlook a response.
    loses: [RecvAppendEntriesResponse]
    edits:
      - find: Return(OnAppendResponse(Server(m.to), m), {m})
        replace: Return(OnAppendResponse(Server(m.to), m), {m}) \/ Return(Server(m.to), {m})
  - name: appends-are-never-lost
    kind: strict
    description: The network loses anything but an append.
    loses: [DropMessage]
    edits:
      - find: DropMessage(m) ==
        replace: DropMessage(m) == m.type /= "AppendEntries" /\
  - name: loss-may-wipe-the-network
    kind: loose
    description: One loss may take every message with it.
    loses: [DropMessage]
    edits:
      - find: network' = network \ {m} /\
        replace: network' \in {network \ {m}, {}} /\

  - name: votes-twice
    kind: faulty
    description: A server votes for whoever asks.
    violates: [OneVotePerTerm]
    edits:
      - find: (m.term = me.term /\ me.votedFor \in {0, m.from})
        replace: m.term = me.term
  - name: refusal-counts-as-vote
    kind: faulty
    description: Any answer wins the election.
    violates: [OneLeaderPerTerm]
    edits:
      - find: IF ~current \/ ~m.voteGranted THEN
        replace: IF ~current THEN
  - name: candidate-does-not-vote
    kind: faulty
    description: A candidate does not record its vote for itself.
    violates: [RolesAreConsistent]
    edits:
      - find: "!.votedFor = me.id,"
        replace: "!.votedFor = 0,"
  - name: any-log-gets-votes
    kind: faulty
    description: A voter does not look at the candidate's log.
    violates: [LeaderCompleteness]
    edits:
      - find: free /\ ~behind
        replace: free
  - name: previous-term-unchecked
    kind: faulty
    description: A follower appends after any entry, whatever its term.
    violates: [LogMatching, CommittedEntriesAgree, MatchIndexIsTrue]
    edits:
      - find: EntryTerm(me, m.prevLogIdx) /= m.prevLogTerm
        replace: "FALSE"
  - name: commits-while-rejecting
    kind: faulty
    description: A follower takes the commit index of an append that leaves a gap.
    violates: [CommitIsInLog]
    edits:
      - find: THEN Respond(me, m, FALSE)
        replace: THEN Respond([me EXCEPT !.commit = Greater(@, m.leaderCommit)], m, FALSE)
  - name: next-index-overshoots
    kind: faulty
    description: Each acknowledgement moves the next index on, although sending has done so already.
    violates: [NextIndexIsInLog]
    edits:
      - find: "!.matchMsgId[m.from] = m.msgId"
        replace: "!.matchMsgId[m.from] = m.msgId, !.next[m.from] = @ + 1"
  - name: nobody-wins
    kind: faulty
    description: No number of votes is enough.
    violates: [LeaderIsElected]
    edits:
      - find: ~IsMajority(counted.voters \cup {me.id})
        replace: "TRUE"
