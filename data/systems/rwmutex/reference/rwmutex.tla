------------------------------- MODULE rwmutex -------------------------------
(* The read-write mutex of ostd 0.16.0 and its wait queue. A model-written  *)
(* reference spec. Each step is one operation on the lock word or the queue. *)
EXTENDS Integers, Sequences

CONSTANT Threads

VARIABLES lock, queue, woken, pc, call

vars == <<lock, queue, woken, pc, call>>

Free == [writer |-> FALSE, upreader |-> FALSE, upgrading |-> FALSE, readers |-> 0]
OnlyWriter == [Free EXCEPT !.writer = TRUE]
OnlyUpreader == [Free EXCEPT !.upreader = TRUE]
OnlyOneReader == [Free EXCEPT !.readers = 1]

Init ==
    /\ lock = Free
    /\ queue = <<>>
    /\ woken = {}
    /\ pc = [t \in Threads |-> "idle"]
    /\ call = [t \in Threads |-> "none"]

-----------------------------------------------------------------------------
(* Control flow and the wait queue.                                         *)

Goto(t, label) == pc' = [pc EXCEPT ![t] = label]

\* The positions of the wakers that can still be woken.
Open == {i \in DOMAIN queue : ~queue[i].hasWoken}

\* Dropping a waiter closes its waker, but does not take it out of the queue.
DropWaiter(t) ==
    /\ queue' = [i \in DOMAIN queue |->
                    IF queue[i].thread = t THEN [queue[i] EXCEPT !.hasWoken = TRUE] ELSE queue[i]]
    /\ woken' = woken \ {t}

\* Waiter::wait() consumes a wake-up that has already come, and parks otherwise.
Wait(t) ==
    /\ Goto(t, IF t \in woken THEN "enqueue" ELSE "asleep")
    /\ woken' = woken \ {t}
    /\ UNCHANGED queue

\* wake_one() pops closed wakers until it has popped an open one.
WakeOne ==
    IF Open = {}
    THEN queue' = <<>> /\ UNCHANGED woken
    ELSE LET first == CHOOSE i \in Open : \A j \in Open : i <= j
         IN  /\ queue' = SubSeq(queue, first + 1, Len(queue))
             /\ woken' = woken \cup {queue[first].thread}

WakeAll ==
    /\ queue' = <<>>
    /\ woken' = woken \cup {queue[i].thread : i \in Open}

PauseIn(t, name, label) == Goto(t, label) /\ call' = [call EXCEPT ![t] = name]

Return(t, label) == PauseIn(t, "none", label)

-----------------------------------------------------------------------------
(* Attempts. The first operation of each gives the new word, the guard that *)
(* it asks for, whether it is granted, and whether it has a mark to undo.   *)

\* fetch_add: the count goes up even if the reader is refused.
TryRead ==
    [word    |-> [lock EXCEPT !.readers = @ + 1],
     guard   |-> "reading",
     granted |-> ~lock.writer /\ ~lock.upgrading,
     marked  |-> TRUE]

\* compare_exchange from zero: a mark that is about to be undone defeats it too.
TryWrite ==
    [word    |-> IF lock = Free THEN OnlyWriter ELSE lock,
     guard   |-> "writing",
     granted |-> lock = Free,
     marked  |-> FALSE]

\* fetch_or: the bit is taken back only by the thread that set it.
TryUpread ==
    [word    |-> [lock EXCEPT !.upreader = TRUE],
     guard   |-> "upreading",
     granted |-> ~lock.writer /\ ~lock.upreader,
     marked  |-> ~lock.upreader]

AfterFirstFailure(t, name) ==
    IF name \in {"read", "write", "upread"} THEN PauseIn(t, name, "enqueue") ELSE Return(t, "idle")

FirstAttempt(t, name, attempt) ==
    /\ lock' = attempt.word
    /\ IF attempt.granted THEN Return(t, attempt.guard)
       ELSE IF attempt.marked THEN PauseIn(t, name, "undo")
       ELSE AfterFirstFailure(t, name)
    /\ UNCHANGED <<queue, woken>>

AcquireReadLock(t, blocking) ==
    /\ pc[t] = "idle"
    /\ FirstAttempt(t, IF blocking THEN "read" ELSE "try_read", TryRead)

AcquireWriteLock(t, blocking) ==
    /\ pc[t] = "idle"
    /\ FirstAttempt(t, IF blocking THEN "write" ELSE "try_write", TryWrite)

AcquireUpReadLock(t, blocking) ==
    /\ pc[t] = "idle"
    /\ FirstAttempt(t, IF blocking THEN "upread" ELSE "try_upread", TryUpread)

\* Taking a mark back wakes nobody, even if the mark has sent another thread to sleep.
Undo(t) ==
    /\ pc[t] \in {"undo", "recheck_undo"}
    /\ lock' = IF call[t] \in {"read", "try_read"}
               THEN [lock EXCEPT !.readers = @ - 1]
               ELSE [lock EXCEPT !.upreader = FALSE]
    /\ IF pc[t] = "undo"
       THEN AfterFirstFailure(t, call[t]) /\ UNCHANGED <<queue, woken>>
       ELSE Wait(t) /\ UNCHANGED call

Enqueue(t) ==
    /\ pc[t] = "enqueue"
    /\ queue' = Append(queue, [thread |-> t, hasWoken |-> FALSE])
    /\ Goto(t, "recheck")
    /\ UNCHANGED <<lock, woken, call>>

Recheck(t) ==
    /\ pc[t] = "recheck"
    /\ LET attempt == CASE call[t] = "read" -> TryRead
                        [] call[t] = "write" -> TryWrite
                        [] OTHER -> TryUpread
       IN  /\ lock' = attempt.word
           /\ IF attempt.granted THEN Return(t, attempt.guard) /\ DropWaiter(t)
              ELSE IF attempt.marked THEN Goto(t, "recheck_undo") /\ UNCHANGED <<queue, woken, call>>
              ELSE Wait(t) /\ UNCHANGED call

Resume(t) ==
    /\ pc[t] = "asleep"
    /\ t \in woken
    /\ woken' = woken \ {t}
    /\ Goto(t, "enqueue")
    /\ UNCHANGED <<lock, queue, call>>

-----------------------------------------------------------------------------
(* Upgrades and downgrades. Each spins on an exchange, then drops the old   *)
(* guard, whose destructor does its usual work.                             *)

Exchange(t, name, expected, new) ==
    IF lock = expected
    THEN lock' = new /\ PauseIn(t, name, "drop_old")
    ELSE UNCHANGED lock /\ PauseIn(t, name, "exchange")

Upgrade(t) ==
    /\ pc[t] = "upreading"
    /\ lock' = [lock EXCEPT !.upgrading = TRUE]
    /\ PauseIn(t, "upgrade", "exchange")
    /\ UNCHANGED <<queue, woken>>

Downgrade(t) ==
    /\ pc[t] = "writing"
    /\ Exchange(t, "downgrade", OnlyWriter, OnlyUpreader)
    /\ UNCHANGED <<queue, woken>>

\* The exchange keeps the upreader bit for the old guard to clear. The writer bit is set by then,
\* so that guard's destructor wakes nobody.
ContinueUpgrade(t) ==
    IF pc[t] = "exchange"
    THEN Exchange(t, "upgrade", [OnlyUpreader EXCEPT !.upgrading = TRUE],
                                [OnlyUpreader EXCEPT !.writer = TRUE])
    ELSE lock' = [lock EXCEPT !.upreader = FALSE] /\ Return(t, "writing")

ContinueDowngrade(t) ==
    IF pc[t] = "exchange"
    THEN Exchange(t, "downgrade", OnlyWriter, OnlyUpreader)
    ELSE lock' = [lock EXCEPT !.writer = FALSE] /\ PauseIn(t, "downgrade", "wake_all")

Convert(t) ==
    /\ pc[t] \in {"exchange", "drop_old"}
    /\ IF call[t] = "upgrade" THEN ContinueUpgrade(t) ELSE ContinueDowngrade(t)
    /\ UNCHANGED <<queue, woken>>

-----------------------------------------------------------------------------
(* Releases. Readers of either kind wake waiters only if they leave the     *)
(* whole word at zero.                                                      *)

DropReadGuard(t) ==
    /\ lock' = [lock EXCEPT !.readers = @ - 1]
    /\ IF lock = OnlyOneReader THEN PauseIn(t, "drop", "wake_one") ELSE Return(t, "idle")

DropWriteGuard(t) ==
    /\ lock' = [lock EXCEPT !.writer = FALSE]
    /\ PauseIn(t, "drop", "wake_all")

DropUpreadGuard(t) ==
    /\ lock' = [lock EXCEPT !.upreader = FALSE]
    /\ IF lock = OnlyUpreader THEN PauseIn(t, "drop", "wake_all") ELSE Return(t, "idle")

ReleaseLock(t) ==
    /\ \/ pc[t] = "reading" /\ DropReadGuard(t)
       \/ pc[t] = "writing" /\ DropWriteGuard(t)
       \/ pc[t] = "upreading" /\ DropUpreadGuard(t)
    /\ UNCHANGED <<queue, woken>>

Wake(t) ==
    /\ \/ pc[t] = "wake_one" /\ WakeOne
       \/ pc[t] = "wake_all" /\ WakeAll
    /\ Return(t, IF call[t] = "downgrade" THEN "upreading" ELSE "idle")
    /\ UNCHANGED lock

Next ==
    \E t \in Threads :
        \/ \E blocking \in BOOLEAN :
              \/ AcquireReadLock(t, blocking)
              \/ AcquireWriteLock(t, blocking)
              \/ AcquireUpReadLock(t, blocking)
        \/ Undo(t)
        \/ Enqueue(t)
        \/ Recheck(t)
        \/ Resume(t)
        \/ Upgrade(t)
        \/ Downgrade(t)
        \/ Convert(t)
        \/ ReleaseLock(t)
        \/ Wake(t)

Spec == Init /\ [][Next]_vars
=============================================================================
