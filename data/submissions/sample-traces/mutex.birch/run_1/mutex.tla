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

IsLive(w) == ~w.hasWoken

LiveIndices == {i \in 1..Len(queue) : IsLive(queue[i])}

HasLiveWaker(t) == \E i \in LiveIndices : queue[i].thread = t

\* Dropping a Waiter sets has_woken; its waker stays in the queue.
Closed(t) ==
    IF HasLiveWaker(t)
    THEN [i \in 1..Len(queue) |->
            IF queue[i].thread = t
            THEN [thread |-> t, hasWoken |-> TRUE]
            ELSE queue[i]]
    ELSE queue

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
    /\ queue' = Append(SelectSeq(queue, IsLive),
                       [thread |-> t, hasWoken |-> FALSE])
    /\ pc' = [pc EXCEPT ![t] = "recheck"]
    /\ UNCHANGED <<locked, woken, lastCall>>

\* A failed attempt has three outcomes: the wait consumes an early wake-up
\* and returns at once, the thread parks, or (just after a wait) it goes on
\* to enqueue again.
Recheck(t) ==
    /\ pc[t] = "recheck"
    /\ locked' = TRUE
    /\ woken' = woken \ {t}
    /\ queue' = (IF locked THEN queue ELSE Closed(t))
    /\ pc' = [pc EXCEPT ![t] =
                IF ~locked THEN "holding"
                ELSE IF t \in woken THEN "recheck"
                ELSE IF HasLiveWaker(t) THEN "asleep"
                ELSE "enqueue"]
    /\ UNCHANGED lastCall

Resume(t) ==
    /\ pc[t] = "asleep"
    /\ t \in woken
    /\ woken' = woken \ {t}
    /\ pc' = [pc EXCEPT ![t] = "recheck"]
    /\ UNCHANGED <<locked, queue, lastCall>>

ReleaseLock(t) ==
    /\ pc[t] = "holding"
    /\ locked' = FALSE
    /\ pc' = [pc EXCEPT ![t] = IF Len(queue) = 0 THEN "idle" ELSE "wake"]
    /\ lastCall' = [lastCall EXCEPT ![t] = "drop"]
    /\ UNCHANGED <<queue, woken>>

\* Pop from the back until a waker is really woken or the queue is empty.
Wake(t) ==
    /\ pc[t] = "wake"
    /\ IF LiveIndices = {}
       THEN /\ queue' = <<>>
            /\ woken' = woken
       ELSE LET k == CHOOSE i \in LiveIndices : \A j \in LiveIndices : j <= i
            IN /\ queue' = SubSeq(queue, 1, k - 1)
               /\ woken' = woken \cup {queue[k].thread}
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
