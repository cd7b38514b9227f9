---- MODULE rwmutex ----
EXTENDS Integers, Sequences, FiniteSets

CONSTANT Threads

VARIABLES lock, queue, woken, pc, call

vars == <<lock, queue, woken, pc, call>>

Word(w, u, g, r) == [writer |-> w, upreader |-> u, upgrading |-> g, readers |-> r]

Free          == Word(FALSE, FALSE, FALSE, 0)
OnlyWriter    == Word(TRUE, FALSE, FALSE, 0)
OnlyUpreader  == Word(FALSE, TRUE, FALSE, 0)
OnlyUpgrading == Word(FALSE, TRUE, TRUE, 0)
OneReader     == Word(FALSE, FALSE, FALSE, 1)

Init ==
    /\ lock = Free
    /\ queue = <<>>
    /\ woken = {}
    /\ pc = [t \in Threads |-> "idle"]
    /\ call = [t \in Threads |-> "none"]

Goto(t, p, c) ==
    /\ pc' = [pc EXCEPT ![t] = p]
    /\ call' = [call EXCEPT ![t] = c]

\* Positions of the wakers whose flag is still false.
Live == {i \in 1..Len(queue) : ~queue[i].hasWoken}

Queued(t) == \E i \in Live : queue[i].thread = t

\* An attempt succeeds. Dropping the waiter, if any, closes its waker.
Succeed(t, p) ==
    /\ Goto(t, p, "none")
    /\ woken' = woken \ {t}
    /\ queue' = IF Queued(t)
                THEN [i \in 1..Len(queue) |->
                        IF queue[i].thread = t
                        THEN [thread |-> t, hasWoken |-> TRUE]
                        ELSE queue[i]]
                ELSE queue

\* An attempt has failed. If it followed an enqueue, the thread waits, which
\* returns at once when its flag is set. Otherwise it goes on to enqueue.
Fail(t, c) ==
    /\ UNCHANGED queue
    /\ woken' = woken \ {t}
    /\ IF c \in {"try_read", "try_write", "try_upread"} THEN Goto(t, "idle", "none")
       ELSE IF t \in woken THEN Goto(t, "recheck", c)
       ELSE IF Queued(t) THEN Goto(t, "asleep", c)
       ELSE Goto(t, "enqueue", c)

AttemptRead(t, c, undoPlace) ==
    /\ lock' = [lock EXCEPT !.readers = @ + 1]
    /\ IF lock.writer \/ lock.upreader \/ lock.upgrading
       THEN Goto(t, undoPlace, c) /\ UNCHANGED <<queue, woken>>
       ELSE Succeed(t, "reading")

AttemptWrite(t, c) ==
    IF lock = Free
    THEN lock' = OnlyWriter /\ Succeed(t, "writing")
    ELSE UNCHANGED lock /\ Fail(t, c)

AttemptUpRead(t, c, undoPlace) ==
    /\ lock' = [lock EXCEPT !.upreader = TRUE]
    /\ IF lock.upreader THEN Fail(t, c)
       ELSE IF lock.writer THEN Goto(t, undoPlace, c) /\ UNCHANGED <<queue, woken>>
       ELSE Succeed(t, "upreading")

AcquireReadLock(t, blocking) ==
    /\ pc[t] = "idle"
    /\ AttemptRead(t, IF blocking THEN "read" ELSE "try_read", "undo")

AcquireWriteLock(t, blocking) ==
    /\ pc[t] = "idle"
    /\ AttemptWrite(t, IF blocking THEN "write" ELSE "try_write")

AcquireUpReadLock(t, blocking) ==
    /\ pc[t] = "idle"
    /\ AttemptUpRead(t, IF blocking THEN "upread" ELSE "try_upread", "undo")

Undo(t) ==
    /\ pc[t] \in {"undo", "recheck_undo"}
    /\ lock' = IF call[t] \in {"read", "try_read"}
               THEN [lock EXCEPT !.readers = @ - 1]
               ELSE [lock EXCEPT !.upreader = FALSE]
    /\ Fail(t, call[t])

Enqueue(t) ==
    /\ pc[t] = "enqueue"
    /\ queue' = Append(SelectSeq(queue, LAMBDA w : ~w.hasWoken),
                       [thread |-> t, hasWoken |-> FALSE])
    /\ Goto(t, "recheck", call[t])
    /\ UNCHANGED <<lock, woken>>

Recheck(t) ==
    /\ pc[t] = "recheck"
    /\ IF call[t] = "read" THEN AttemptRead(t, "read", "recheck_undo")
       ELSE IF call[t] = "write" THEN AttemptWrite(t, "write")
       ELSE AttemptUpRead(t, "upread", "recheck_undo")

Resume(t) ==
    /\ pc[t] = "asleep"
    /\ t \in woken
    /\ woken' = woken \ {t}
    /\ Goto(t, "recheck", call[t])
    /\ UNCHANGED <<lock, queue>>

Upgrade(t) ==
    /\ pc[t] = "upreading"
    /\ lock' = [lock EXCEPT !.upgrading = TRUE]
    /\ Goto(t, "exchange", "upgrade")
    /\ UNCHANGED <<queue, woken>>

UpgradeExchange(t) ==
    IF lock = OnlyUpgrading
    THEN lock' = OnlyWriter /\ Goto(t, "writing", "none")
    ELSE UNCHANGED lock /\ Goto(t, "exchange", "upgrade")

DowngradeExchange(t) ==
    IF lock = OnlyWriter
    THEN lock' = OnlyUpreader /\ Goto(t, "drop_old", "downgrade")
    ELSE UNCHANGED lock /\ Goto(t, "exchange", "downgrade")

DropWriteGuard(t, c) ==
    /\ lock' = [lock EXCEPT !.writer = FALSE]
    /\ Goto(t, "wake_one", c)

Downgrade(t) ==
    /\ pc[t] = "writing"
    /\ DowngradeExchange(t)
    /\ UNCHANGED <<queue, woken>>

Convert(t) ==
    /\ pc[t] \in {"exchange", "drop_old"}
    /\ IF pc[t] = "drop_old" THEN DropWriteGuard(t, call[t])
       ELSE IF call[t] = "upgrade" THEN UpgradeExchange(t)
       ELSE DowngradeExchange(t)
    /\ UNCHANGED <<queue, woken>>

ReleaseLock(t) ==
    /\ \/ /\ pc[t] = "reading"
          /\ lock' = [lock EXCEPT !.readers = @ - 1]
          /\ IF lock = OneReader THEN Goto(t, "wake_one", "drop")
                                 ELSE Goto(t, "idle", "none")
       \/ /\ pc[t] = "writing"
          /\ DropWriteGuard(t, "drop")
       \/ /\ pc[t] = "upreading"
          /\ lock' = [lock EXCEPT !.upreader = FALSE]
          /\ IF lock = OnlyUpreader THEN Goto(t, "wake_all", "drop")
                                    ELSE Goto(t, "idle", "none")
    /\ UNCHANGED <<queue, woken>>

\* wake_one pops from the back until it has woken a waker.
Wake(t) ==
    /\ pc[t] \in {"wake_one", "wake_all"}
    /\ IF pc[t] = "wake_all" \/ Live = {}
       THEN /\ queue' = <<>>
            /\ woken' = woken \cup {queue[i].thread : i \in Live}
       ELSE LET k == CHOOSE i \in Live : \A j \in Live : j <= i
            IN /\ queue' = SubSeq(queue, 1, k - 1)
               /\ woken' = woken \cup {queue[k].thread}
    /\ Goto(t, IF call[t] = "downgrade" THEN "upreading" ELSE "idle", "none")
    /\ UNCHANGED lock

Next ==
    \E t \in Threads :
        \/ \E blocking \in BOOLEAN : AcquireReadLock(t, blocking)
        \/ \E blocking \in BOOLEAN : AcquireWriteLock(t, blocking)
        \/ \E blocking \in BOOLEAN : AcquireUpReadLock(t, blocking)
        \/ Undo(t)
        \/ Enqueue(t)
        \/ Recheck(t)
        \/ Resume(t)
        \/ Upgrade(t)
        \/ Downgrade(t)
        \/ Convert(t)
        \/ ReleaseLock(t)
        \/ Wake(t)

====
