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

\* Dropping t's Waiter sets has_woken on its waker, which may still be queued.
\* Wakers from t's earlier calls already have the flag set.
RECURSIVE CloseWaker(_, _)
CloseWaker(q, t) ==
    IF Len(q) = 0
    THEN <<>>
    ELSE <<[thread |-> Head(q).thread,
            hasWoken |-> (Head(q).hasWoken \/ Head(q).thread = t)]>>
         \o CloseWaker(Tail(q), t)

\* The queue without its leading stale wakers.
RECURSIVE SkipStale(_)
SkipStale(q) ==
    IF Len(q) = 0
    THEN <<>>
    ELSE IF Head(q).hasWoken THEN SkipStale(Tail(q)) ELSE q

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
    /\ queue' = Append(queue, [thread |-> t, hasWoken |-> FALSE])
    /\ pc' = [pc EXCEPT ![t] = "recheck"]
    /\ UNCHANGED <<locked, woken, lastCall>>

\* On success the Waiter is dropped. On failure the thread consumes a
\* pending wake-up and goes round again, or parks if there is none.
Recheck(t) ==
    /\ pc[t] = "recheck"
    /\ locked' = TRUE
    /\ woken' = woken \ {t}
    /\ queue' = (IF locked THEN queue ELSE CloseWaker(queue, t))
    /\ pc' = [pc EXCEPT ![t] = IF ~locked THEN "holding"
                               ELSE IF t \in woken THEN "enqueue"
                               ELSE "asleep"]
    /\ UNCHANGED lastCall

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

\* wake_one pops wakers until it wakes one or the queue is empty.
Wake(t) ==
    /\ pc[t] = "wake"
    /\ LET rest == SkipStale(queue)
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
