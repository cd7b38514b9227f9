format: 1
definitions: |
  Holders == {c \in Clients : hasLock[c]}
  Waits(c) == clientPc[c] = "criticalSection"
  Unanswered == (IF serverPc = "serverRespond" THEN <<msg>> ELSE <<>>) \o serverInbox
  Arrivals == q \o [k \in 1..Len(Unanswered) |-> Unanswered[k].from]
  Line == SelectSeq(Arrivals, Waits)
  Finished == \A c \in Clients : clientPc[c] = "Done"
bounds:
  three_clients:
    constraint: |
      /\ Len(serverInbox) <= 4
      /\ Len(q) <= 4
      /\ \A c \in Clients : Len(clientInbox[c]) <= 2
invariants:
  - name: LockSafety
    type: safety
    natural_language: No two clients hold the lock.
    bounds: three_clients
    always: Cardinality(Holders) <= 1
    witness: Holders /= {} /\ Len(q) >= 2
  - name: HolderHeadsQueue
    type: safety
    natural_language: A client that holds the lock, or has a grant on its way, is at the head of the server's queue.
    bounds: three_clients
    always: |
      \A c \in Clients : (hasLock[c] \/ clientInbox[c] /= <<>>) => (q /= <<>> /\ q[1] = c)
    witness: Holders /= {} /\ Len(q) >= 2
  - name: NoPriorityInversion
    type: safety
    natural_language: Waiting clients keep the order in which they asked, and only the first of them gets the lock.
    bounds: three_clients
    step: |
      \/ Line' = Line
      \/ \E c \in Clients : Line' = Append(Line, c)
      \/ Line /= <<>> /\ Line' = Tail(Line) /\ hasLock'[Head(Line)]
    witness: |
      Holders /= {} /\ \E c \in Clients \ Holders : clientPc[c] = "Done"
  - name: ProgressOK
    type: liveness
    natural_language: A client that has asked for the lock gets it.
    bounds: three_clients
    for: {c: Clients}
    whenever: Waits(c)
    eventually: hasLock[c]
    fairness:
      weak: [ServerLoop, ServerReceive, ServerRespond, ClientCriticalSection, ClientUnlockRequest]
    witness: |
      Holders /= {} /\ \E c \in Clients : Waits(c)
  - name: SystemLiveness
    type: liveness
    natural_language: Every client finishes, and the server is left with an empty queue.
    bounds: three_clients
    eventually: Finished /\ q = <<>>
    fairness:
      weak: [ServerLoop, ServerReceive, ServerRespond, ClientLockRequest, ClientCriticalSection, ClientUnlockRequest]
    witness: Finished
