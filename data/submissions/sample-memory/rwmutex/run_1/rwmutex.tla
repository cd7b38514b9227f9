---------------------------- MODULE rwmutex ----------------------------
EXTENDS Naturals, Sequences, FiniteSets

CONSTANT Threads

VARIABLES lock, queue, woken, pc, call

vars == <<lock, queue, woken, pc, call>>

Word(w, u, g, r) == [writer |-> w, upreader |-> u, upgrading |-> g, readers |-> r]

Free          == Word(FALSE, FALSE, FALSE, 0)
OnlyWriter    == Word(TRUE, FALSE, FALSE, 0)
OnlyUpreader  == Word(FALSE, TRUE, FALSE, 0)
OnlyOneReader == Word(FALSE, FALSE, FALSE, 1)
UpgradeFrom   == Word(FALSE, TRUE, TRUE, 0)
UpgradeTo     == Word(TRUE, TRUE, FALSE, 0)

Init ==
    /\ lock = Free
    /\ queue = <<>>
    /\ woken = {}
    /\ pc = [t \in Threads |-> "idle"]
    /\ call = [t \in Threads |-> "none"]

(* Control flow *)

Goto(t, p) ==
    /\ pc' = [pc EXCEPT ![t] = p]
    /\ UNCHANGED call

PauseIn(t, p, c) ==
    /\ pc' = [pc EXCEPT ![t] = p]
    /\ call' = [call EXCEPT ![t] = c]

Return(t, p) == PauseIn(t, p, "none")

(* Attempts *)

IsRead(c)     == c \in {"read", "try_read"}
IsWrite(c)    == c \in {"write", "try_write"}
IsBlocking(c) == c \in {"read", "write", "upread"}

\* The lock word after the first operation of an attempt.
AfterFirstOp(c) ==
    IF IsRead(c) THEN [lock EXCEPT !.readers = @ + 1]
    ELSE IF IsWrite(c) THEN (IF lock = Free THEN OnlyWriter ELSE lock)
    ELSE [lock EXCEPT !.upreader = TRUE]

Succeeds(c) ==
    IF IsRead(c) THEN ~lock.writer /\ ~lock.upgrading
    ELSE IF IsWrite(c) THEN lock = Free
    ELSE ~lock.writer /\ ~lock.upreader

\* Whether a failed attempt has a second operation.
NeedsUndo(c) ==
    IF IsRead(c) THEN TRUE
    ELSE IF IsWrite(c) THEN FALSE
    ELSE lock.writer /\ ~lock.upreader

Holding(c) ==
    IF IsRead(c) THEN "reading"
    ELSE IF IsWrite(c) THEN "writing"
    ELSE "upreading"

FirstAttemptFailed(t, c) ==
    IF IsBlocking(c) THEN PauseIn(t, "enqueue", c) ELSE Return(t, "idle")

\* Waiter::wait consumes a pending wake-up, or else parks.
Wait(t) ==
    /\ woken' = woken \ {t}
    /\ Goto(t, IF t \in woken THEN "enqueue" ELSE "asleep")
    /\ UNCHANGED queue

\* Dropping the Waiter sets has_woken; its waker may stay in the queue.
CloseWaiter(t) ==
    /\ queue' = [i \in 1..Len(queue) |->
                    IF queue[i].thread = t
                    THEN [thread |-> t, hasWoken |-> TRUE]
                    ELSE queue[i]]
    /\ woken' = woken \ {t}

Acquire(t, c) ==
    /\ pc[t] = "idle"
    /\ lock' = AfterFirstOp(c)
    /\ IF Succeeds(c) THEN Return(t, Holding(c))
       ELSE IF NeedsUndo(c) THEN PauseIn(t, "undo", c)
       ELSE FirstAttemptFailed(t, c)
    /\ UNCHANGED <<queue, woken>>

AcquireReadLock(t, blocking) ==
    Acquire(t, IF blocking THEN "read" ELSE "try_read")

AcquireWriteLock(t, blocking) ==
    Acquire(t, IF blocking THEN "write" ELSE "try_write")

AcquireUpReadLock(t, blocking) ==
    Acquire(t, IF blocking THEN "upread" ELSE "try_upread")

Undo(t) ==
    /\ pc[t] \in {"undo", "recheck_undo"}
    /\ lock' = IF IsRead(call[t])
               THEN [lock EXCEPT !.readers = @ - 1]
               ELSE [lock EXCEPT !.upreader = FALSE]
    /\ IF pc[t] = "undo"
       THEN FirstAttemptFailed(t, call[t]) /\ UNCHANGED <<queue, woken>>
       ELSE Wait(t)

Enqueue(t) ==
    /\ pc[t] = "enqueue"
    /\ queue' = Append(queue, [thread |-> t, hasWoken |-> (t \in woken)])
    /\ Goto(t, "recheck")
    /\ UNCHANGED <<lock, woken>>

Recheck(t) ==
    /\ pc[t] = "recheck"
    /\ lock' = AfterFirstOp(call[t])
    /\ IF Succeeds(call[t])
       THEN Return(t, Holding(call[t])) /\ CloseWaiter(t)
       ELSE IF NeedsUndo(call[t])
            THEN Goto(t, "recheck_undo") /\ UNCHANGED <<queue, woken>>
            ELSE Wait(t)

Resume(t) ==
    /\ pc[t] = "asleep"
    /\ t \in woken
    /\ woken' = woken \ {t}
    /\ Goto(t, "enqueue")
    /\ UNCHANGED <<lock, queue>>

(* Conversions *)

Exchange(t, c, old, new) ==
    IF lock = old
    THEN lock' = new /\ PauseIn(t, "drop_old", c)
    ELSE lock' = lock /\ PauseIn(t, "exchange", c)

Upgrade(t) ==
    /\ pc[t] = "upreading"
    /\ lock' = [lock EXCEPT !.upgrading = TRUE]
    /\ PauseIn(t, "exchange", "upgrade")
    /\ UNCHANGED <<queue, woken>>

Downgrade(t) ==
    /\ pc[t] = "writing"
    /\ Exchange(t, "downgrade", OnlyWriter, OnlyUpreader)
    /\ UNCHANGED <<queue, woken>>

Convert(t) ==
    /\ \/ /\ pc[t] = "exchange"
          /\ call[t] = "upgrade"
          /\ Exchange(t, "upgrade", UpgradeFrom, UpgradeTo)
       \/ /\ pc[t] = "exchange"
          /\ call[t] = "downgrade"
          /\ Exchange(t, "downgrade", OnlyWriter, OnlyUpreader)
       \/ /\ pc[t] = "drop_old"
          /\ call[t] = "upgrade"
          /\ lock' = [lock EXCEPT !.upreader = FALSE]
          /\ IF lock = OnlyUpreader
             THEN Goto(t, "wake_all")
             ELSE Return(t, "writing")
       \/ /\ pc[t] = "drop_old"
          /\ call[t] = "downgrade"
          /\ lock' = [lock EXCEPT !.writer = FALSE]
          /\ Goto(t, "wake_all")
    /\ UNCHANGED <<queue, woken>>

(* Releasing and waking *)

ReleaseLock(t) ==
    /\ \/ /\ pc[t] = "reading"
          /\ lock' = [lock EXCEPT !.readers = @ - 1]
          /\ IF lock = OnlyOneReader
             THEN PauseIn(t, "wake_one", "drop")
             ELSE Return(t, "idle")
       \/ /\ pc[t] = "writing"
          /\ lock' = [lock EXCEPT !.writer = FALSE]
          /\ PauseIn(t, "wake_all", "drop")
       \/ /\ pc[t] = "upreading"
          /\ lock' = [lock EXCEPT !.upreader = FALSE]
          /\ IF lock = OnlyUpreader
             THEN PauseIn(t, "wake_all", "drop")
             ELSE Return(t, "idle")
    /\ UNCHANGED <<queue, woken>>

\* Positions of the wakers whose wake_up would return true.
Live == {i \in 1..Len(queue) : ~queue[i].hasWoken}

Wake(t) ==
    /\ pc[t] \in {"wake_one", "wake_all"}
    /\ IF pc[t] = "wake_one" /\ Live # {}
       THEN LET k == CHOOSE i \in Live : \A j \in Live : i <= j
            IN /\ queue' = SubSeq(queue, k + 1, Len(queue))
               /\ woken' = woken \cup {queue[k].thread}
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

\* Closed wakers can pile up, so the cfg bounds the queue.
QueueBound == Len(queue) <= 3

=============================================================================
