---- MODULE rwmutex ----
EXTENDS Naturals, Sequences, FiniteSets

CONSTANT Threads

VARIABLES lock, queue, woken, pc, call

vars == <<lock, queue, woken, pc, call>>

Word(w, u, g, r) == [writer |-> w, upreader |-> u, upgrading |-> g, readers |-> r]

Free          == Word(FALSE, FALSE, FALSE, 0)
OneReader     == Word(FALSE, FALSE, FALSE, 1)
OnlyWriter    == Word(TRUE, FALSE, FALSE, 0)
OnlyUpreader  == Word(FALSE, TRUE, FALSE, 0)
OnlyUpgrading == Word(FALSE, TRUE, TRUE, 0)
Upgraded      == Word(TRUE, TRUE, FALSE, 0)

Init ==
    /\ lock = Free
    /\ queue = <<>>
    /\ woken = {}
    /\ pc = [t \in Threads |-> "idle"]
    /\ call = [t \in Threads |-> "none"]

\* Thread t pauses at place p, in call c.
Pause(t, p, c) ==
    /\ pc' = [pc EXCEPT ![t] = p]
    /\ call' = [call EXCEPT ![t] = c]

\* Thread t's outermost call returns.
Return(t, p) == Pause(t, p, "none")

IsRead(c)     == c \in {"read", "try_read"}
IsWrite(c)    == c \in {"write", "try_write"}
IsBlocking(c) == c \in {"read", "write", "upread"}

Holding(c) ==
    IF IsRead(c) THEN "reading"
    ELSE IF IsWrite(c) THEN "writing"
    ELSE "upreading"

\* The lock word after the first operation of an attempt.
AfterFirstOp(c) ==
    IF IsRead(c) THEN [lock EXCEPT !.readers = @ + 1]
    ELSE IF IsWrite(c) THEN (IF lock = Free THEN OnlyWriter ELSE lock)
    ELSE [lock EXCEPT !.upreader = TRUE]

Succeeds(c) ==
    IF IsRead(c) THEN ~lock.writer /\ ~lock.upgrading
    ELSE IF IsWrite(c) THEN lock = Free
    ELSE ~lock.writer /\ ~lock.upreader

\* Whether a failing attempt has a second operation.
NeedsUndo(c) ==
    IF IsRead(c) THEN TRUE
    ELSE IF IsWrite(c) THEN FALSE
    ELSE lock.writer /\ ~lock.upreader

FirstAttemptFailed(t, c) ==
    IF IsBlocking(c) THEN Pause(t, "enqueue", c) ELSE Return(t, "idle")

\* Waiter::wait consumes the flag if it is set, and parks otherwise.
Wait(t) ==
    /\ woken' = woken \ {t}
    /\ Pause(t, IF t \in woken THEN "enqueue" ELSE "asleep", call[t])

Start(t, c) ==
    /\ pc[t] = "idle"
    /\ lock' = AfterFirstOp(c)
    /\ IF Succeeds(c) THEN Return(t, Holding(c))
       ELSE IF NeedsUndo(c) THEN Pause(t, "undo", c)
       ELSE FirstAttemptFailed(t, c)
    /\ UNCHANGED <<queue, woken>>

AcquireReadLock(t, blocking) ==
    /\ pc[t] = "idle"
    /\ Start(t, IF blocking THEN "read" ELSE "try_read")

AcquireWriteLock(t, blocking) ==
    /\ pc[t] = "idle"
    /\ Start(t, IF blocking THEN "write" ELSE "try_write")

AcquireUpReadLock(t, blocking) ==
    /\ pc[t] = "idle"
    /\ Start(t, IF blocking THEN "upread" ELSE "try_upread")

Undo(t) ==
    /\ pc[t] \in {"undo", "recheck_undo"}
    /\ lock' = IF IsRead(call[t]) THEN [lock EXCEPT !.readers = @ - 1]
               ELSE [lock EXCEPT !.upreader = FALSE]
    /\ IF pc[t] = "undo"
       THEN FirstAttemptFailed(t, call[t]) /\ UNCHANGED woken
       ELSE Wait(t)
    /\ UNCHANGED queue

Enqueue(t) ==
    /\ pc[t] = "enqueue"
    /\ queue' = Append(queue, [thread |-> t, hasWoken |-> FALSE])
    /\ pc' = [pc EXCEPT ![t] = "recheck"]
    /\ UNCHANGED <<lock, woken, call>>

\* Dropping the Waiter sets its waker's flag. Older wakers of t are set already.
Closed(t) ==
    [i \in 1..Len(queue) |->
        IF queue[i].thread = t THEN [thread |-> t, hasWoken |-> TRUE] ELSE queue[i]]

Recheck(t) ==
    /\ pc[t] = "recheck"
    /\ lock' = AfterFirstOp(call[t])
    /\ IF Succeeds(call[t])
       THEN /\ Return(t, Holding(call[t]))
            /\ queue' = Closed(t)
            /\ woken' = woken \ {t}
       ELSE IF NeedsUndo(call[t])
       THEN /\ Pause(t, "recheck_undo", call[t])
            /\ UNCHANGED <<queue, woken>>
       ELSE /\ Wait(t)
            /\ UNCHANGED queue

Resume(t) ==
    /\ pc[t] = "asleep"
    /\ t \in woken
    /\ woken' = woken \ {t}
    /\ pc' = [pc EXCEPT ![t] = "enqueue"]
    /\ UNCHANGED <<lock, queue, call>>

Upgrade(t) ==
    /\ pc[t] = "upreading"
    /\ lock' = [lock EXCEPT !.upgrading = TRUE]
    /\ Pause(t, "exchange", "upgrade")
    /\ UNCHANGED <<queue, woken>>

\* One compare_exchange of call c.
Exchange(t, c, old, new) ==
    IF lock = old
    THEN lock' = new /\ Pause(t, "drop_old", c)
    ELSE lock' = lock /\ Pause(t, "exchange", c)

Downgrade(t) ==
    /\ pc[t] = "writing"
    /\ Exchange(t, "downgrade", OnlyWriter, OnlyUpreader)
    /\ UNCHANGED <<queue, woken>>

\* The guards' destructors, run within call c. "done" is where that call ends.
DropRead(t) ==
    /\ lock' = [lock EXCEPT !.readers = @ - 1]
    /\ IF lock = OneReader THEN Pause(t, "wake_one", "drop") ELSE Return(t, "idle")

DropWrite(t, c) ==
    /\ lock' = [lock EXCEPT !.writer = FALSE]
    /\ Pause(t, "wake_all", c)

DropUpread(t, c, done) ==
    /\ lock' = [lock EXCEPT !.upreader = FALSE]
    /\ IF lock = OnlyUpreader THEN Pause(t, "wake_all", c) ELSE Return(t, done)

Convert(t) ==
    /\ pc[t] \in {"exchange", "drop_old"}
    /\ IF pc[t] = "exchange"
       THEN (IF call[t] = "upgrade"
             THEN Exchange(t, "upgrade", OnlyUpgrading, Upgraded)
             ELSE Exchange(t, "downgrade", OnlyWriter, OnlyUpreader))
       ELSE (IF call[t] = "upgrade"
             THEN DropUpread(t, "upgrade", "writing")
             ELSE DropWrite(t, "downgrade"))
    /\ UNCHANGED <<queue, woken>>

ReleaseLock(t) ==
    /\ pc[t] \in {"reading", "writing", "upreading"}
    /\ IF pc[t] = "reading" THEN DropRead(t)
       ELSE IF pc[t] = "writing" THEN DropWrite(t, "drop")
       ELSE DropUpread(t, "drop", "idle")
    /\ UNCHANGED <<queue, woken>>

\* Positions of the wakers whose wake_up would succeed.
Live == {i \in 1..Len(queue) : ~queue[i].hasWoken}

Wake(t) ==
    /\ pc[t] \in {"wake_one", "wake_all"}
    /\ IF pc[t] = "wake_one" /\ Live # {}
       THEN LET first == CHOOSE i \in Live : \A j \in Live : i <= j
            IN /\ queue' = SubSeq(queue, first + 1, Len(queue))
               /\ woken' = woken \cup {queue[first].thread}
       ELSE /\ queue' = <<>>
            /\ woken' = woken \cup {queue[i].thread : i \in Live}
    /\ Return(t, IF call[t] = "downgrade" THEN "upreading"
                 ELSE IF call[t] = "upgrade" THEN "writing"
                 ELSE "idle")
    /\ UNCHANGED lock

Next ==
    \/ \E t \in Threads, blocking \in BOOLEAN : AcquireReadLock(t, blocking)
    \/ \E t \in Threads, blocking \in BOOLEAN : AcquireWriteLock(t, blocking)
    \/ \E t \in Threads, blocking \in BOOLEAN : AcquireUpReadLock(t, blocking)
    \/ \E t \in Threads : Undo(t)
    \/ \E t \in Threads : Enqueue(t)
    \/ \E t \in Threads : Recheck(t)
    \/ \E t \in Threads : Resume(t)
    \/ \E t \in Threads : Upgrade(t)
    \/ \E t \in Threads : Downgrade(t)
    \/ \E t \in Threads : Convert(t)
    \/ \E t \in Threads : ReleaseLock(t)
    \/ \E t \in Threads : Wake(t)

Spec == Init /\ [][Next]_vars

\* State constraint for the cfg: closed wakers can pile up in the queue.
QueueBound == Len(queue) <= 3

====
