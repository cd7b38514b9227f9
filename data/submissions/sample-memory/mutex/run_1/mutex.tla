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

\* The queue once t's Waiter is dropped. Older wakers of t are already closed.
RECURSIVE CloseWakers(_, _)
CloseWakers(q, t) ==
    IF Len(q) = 0
    THEN <<>>
    ELSE LET w == Head(q)
         IN <<[thread |-> w.thread, hasWoken |-> (w.hasWoken \/ w.thread = t)]>>
                \o CloseWakers(Tail(q), t)

\* The queue without its leading wakers whose has_woken flag is already true.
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
    /\ queue' = Append(queue, [thread |-> t, hasWoken |-> (t \in woken)])
    /\ pc' = [pc EXCEPT ![t] = "recheck"]
    /\ UNCHANGED <<locked, woken, lastCall>>

\* On success the Waiter is dropped. On failure the thread consumes a pending
\* wake-up (its waker has then already been popped), or else parks.
Recheck(t) ==
    /\ pc[t] = "recheck"
    /\ locked' = TRUE
    /\ woken' = woken \ {t}
    /\ queue' = (IF locked THEN queue ELSE CloseWakers(queue, t))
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
