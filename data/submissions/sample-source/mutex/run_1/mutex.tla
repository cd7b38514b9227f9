---- MODULE mutex ----
EXTENDS Naturals, Sequences

CONSTANT Threads

VARIABLES locked, queue, woken, pc, lastCall

vars == <<locked, queue, woken, pc, lastCall>>

Init ==
    /\ locked = FALSE
    /\ queue = <<>>
    /\ woken = {}
    /\ pc = [t \in Threads |-> "idle"]
    /\ lastCall = [t \in Threads |-> "none"]

\* Dropping t's Waiter closes its waker, which stays in the queue if it is there.
\* The wakers of t's earlier calls are closed already.
RECURSIVE CloseWakers(_, _)
CloseWakers(q, t) ==
    IF Len(q) = 0
    THEN <<>>
    ELSE <<IF Head(q).thread = t
           THEN [thread |-> t, hasWoken |-> TRUE]
           ELSE Head(q)>> \o CloseWakers(Tail(q), t)

\* wake_one discards the leading wakers whose wake_up returns false.
RECURSIVE SkipClosed(_)
SkipClosed(q) ==
    IF Len(q) = 0
    THEN <<>>
    ELSE IF Head(q).hasWoken THEN SkipClosed(Tail(q)) ELSE q

AcquireLock(t) ==
    /\ pc[t] = "idle"
    /\ locked' = TRUE
    /\ pc' = [pc EXCEPT ![t] = IF locked THEN "enqueue" ELSE "holding"]
    /\ lastCall' = [lastCall EXCEPT ![t] = "lock"]
    /\ UNCHANGED <<queue, woken>>

TryAcquireLock(t) ==
    /\ pc[t] = "idle"
    /\ locked' = TRUE
    /\ pc' = [pc EXCEPT ![t] = IF locked THEN "idle" ELSE "holding"]
    /\ lastCall' = [lastCall EXCEPT ![t] = "try_lock"]
    /\ UNCHANGED <<queue, woken>>

Enqueue(t) ==
    /\ pc[t] = "enqueue"
    /\ queue' = Append(queue, [thread |-> t, hasWoken |-> (t \in woken)])
    /\ pc' = [pc EXCEPT ![t] = "recheck"]
    /\ UNCHANGED <<locked, woken, lastCall>>

\* On success the Waiter is dropped. On failure do_wait consumes a pending
\* wake-up and the loop goes round again, or else the thread parks.
Recheck(t) ==
    /\ pc[t] = "recheck"
    /\ locked' = TRUE
    /\ woken' = woken \ {t}
    /\ IF ~locked
       THEN /\ queue' = CloseWakers(queue, t)
            /\ pc' = [pc EXCEPT ![t] = "holding"]
       ELSE /\ queue' = queue
            /\ pc' = [pc EXCEPT ![t] = IF t \in woken THEN "enqueue" ELSE "asleep"]
    /\ UNCHANGED lastCall

\* A parked thread has been unparked exactly when its has_woken flag is true.
Resume(t) ==
    /\ pc[t] = "asleep"
    /\ t \in woken
    /\ woken' = woken \ {t}
    /\ pc' = [pc EXCEPT ![t] = "enqueue"]
    /\ UNCHANGED <<locked, queue, lastCall>>

ReleaseLock(t) ==
    /\ pc[t] = "holding"
    /\ locked' = FALSE
    /\ pc' = [pc EXCEPT ![t] = "wake"]
    /\ lastCall' = [lastCall EXCEPT ![t] = "drop"]
    /\ UNCHANGED <<queue, woken>>

Wake(t) ==
    /\ pc[t] = "wake"
    /\ LET rest == SkipClosed(queue)
       IN IF Len(rest) = 0
          THEN /\ queue' = <<>>
               /\ woken' = woken
          ELSE /\ queue' = Tail(rest)
               /\ woken' = woken \cup {Head(rest).thread}
    /\ pc' = [pc EXCEPT ![t] = "idle"]
    /\ UNCHANGED <<locked, lastCall>>

Next ==
    \/ \E t \in Threads : AcquireLock(t)
    \/ \E t \in Threads : TryAcquireLock(t)
    \/ \E t \in Threads : Enqueue(t)
    \/ \E t \in Threads : Recheck(t)
    \/ \E t \in Threads : Resume(t)
    \/ \E t \in Threads : ReleaseLock(t)
    \/ \E t \in Threads : Wake(t)

====
