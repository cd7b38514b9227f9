------------------------------- MODULE locksvc -------------------------------
(* PGo's locksvc, one action for each critical section of locksvc.go.       *)
(* Model-written, from the generated Go.                                    *)
EXTENDS Integers, Sequences

CONSTANT NumClients

VARIABLES serverPc, clientPc, serverInbox, clientInbox, msg, q, hasLock

vars == <<serverPc, clientPc, serverInbox, clientInbox, msg, q, hasLock>>

Clients == 1..NumClients
LockMsg == 1
UnlockMsg == 2
GrantMsg == 3

Init ==
    /\ serverPc = "serverLoop"
    /\ clientPc = [c \in Clients |-> "acquireLock"]
    /\ serverInbox = <<>>
    /\ clientInbox = [c \in Clients |-> <<>>]
    /\ msg = [from |-> 0, type |-> 0]
    /\ q = <<>>
    /\ hasLock = [c \in Clients |-> FALSE]

\* The test of an endless loop is a step of its own.
ServerLoop ==
    /\ serverPc = "serverLoop"
    /\ serverPc' = "serverReceive"
    /\ UNCHANGED <<clientPc, serverInbox, clientInbox, msg, q, hasLock>>

ServerReceive ==
    /\ serverPc = "serverReceive"
    /\ serverInbox /= <<>>
    /\ msg' = Head(serverInbox)
    /\ serverInbox' = Tail(serverInbox)
    /\ serverPc' = "serverRespond"
    /\ UNCHANGED <<clientPc, clientInbox, q, hasLock>>

Grant(c) == clientInbox' = [clientInbox EXCEPT ![c] = Append(@, GrantMsg)]

\* Whoever asks joins the queue, even if the lock is granted at once.
Enqueue ==
    /\ q' = Append(q, msg.from)
    /\ IF q = <<>> THEN Grant(msg.from) ELSE UNCHANGED clientInbox

\* The head is the holder. The server does not look at who sent the unlock.
Dequeue ==
    /\ q /= <<>>
    /\ q' = Tail(q)
    /\ IF Len(q) > 1 THEN Grant(q[2]) ELSE UNCHANGED clientInbox

ServerRespond ==
    /\ serverPc = "serverRespond"
    /\ IF msg.type = LockMsg THEN Enqueue ELSE Dequeue
    /\ serverPc' = "serverLoop"
    /\ UNCHANGED <<clientPc, serverInbox, msg, hasLock>>

Send(c, kind) == serverInbox' = Append(serverInbox, [from |-> c, type |-> kind])

ClientLockRequest(c) ==
    /\ clientPc[c] = "acquireLock"
    /\ Send(c, LockMsg)
    /\ clientPc' = [clientPc EXCEPT ![c] = "criticalSection"]
    /\ UNCHANGED <<serverPc, clientInbox, msg, q, hasLock>>

\* Despite its label, this section is where a client waits for the grant.
ClientCriticalSection(c) ==
    /\ clientPc[c] = "criticalSection"
    /\ clientInbox[c] /= <<>>
    /\ clientInbox' = [clientInbox EXCEPT ![c] = Tail(@)]
    /\ hasLock' = [hasLock EXCEPT ![c] = TRUE]
    /\ clientPc' = [clientPc EXCEPT ![c] = "unlock"]
    /\ UNCHANGED <<serverPc, serverInbox, msg, q>>

\* A client takes the lock once and ends.
ClientUnlockRequest(c) ==
    /\ clientPc[c] = "unlock"
    /\ hasLock' = [hasLock EXCEPT ![c] = FALSE]
    /\ Send(c, UnlockMsg)
    /\ clientPc' = [clientPc EXCEPT ![c] = "Done"]
    /\ UNCHANGED <<serverPc, clientInbox, msg, q>>

Next ==
    \/ ServerLoop
    \/ ServerReceive
    \/ ServerRespond
    \/ \E c \in Clients : ClientLockRequest(c)
    \/ \E c \in Clients : ClientCriticalSection(c)
    \/ \E c \in Clients : ClientUnlockRequest(c)

Spec == Init /\ [][Next]_vars
==============================================================================
