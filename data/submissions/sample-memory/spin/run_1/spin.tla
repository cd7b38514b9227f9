---- MODULE spin ----
CONSTANT Threads

VARIABLES locked, pc, lastCall, preemptDisabled

vars == <<locked, pc, lastCall, preemptDisabled>>

Init ==
    /\ locked = FALSE
    /\ pc = [t \in Threads |-> "idle"]
    /\ lastCall = [t \in Threads |-> "none"]
    /\ preemptDisabled = {}

\* lock(): disable preemption, then do the first compare_exchange(false, true).
\* The flag is TRUE afterwards whether the attempt succeeds or fails.
AcquireLock(t) ==
    /\ pc[t] = "idle"
    /\ locked' = TRUE
    /\ pc' = [pc EXCEPT ![t] = IF locked THEN "spinning" ELSE "holding"]
    /\ lastCall' = [lastCall EXCEPT ![t] = "lock"]
    /\ preemptDisabled' = preemptDisabled \cup {t}

\* try_lock(): disable preemption, then do a single compare_exchange.
\* On failure the preemption guard is dropped before the call returns None.
TryAcquireLock(t) ==
    /\ pc[t] = "idle"
    /\ lastCall' = [lastCall EXCEPT ![t] = "try_lock"]
    /\ IF locked
          THEN UNCHANGED <<locked, pc, preemptDisabled>>
          ELSE /\ locked' = TRUE
               /\ pc' = [pc EXCEPT ![t] = "holding"]
               /\ preemptDisabled' = preemptDisabled \cup {t}

\* A further compare_exchange in acquire_lock(); preemption stays disabled.
Spin(t) ==
    /\ pc[t] = "spinning"
    /\ IF locked
          THEN UNCHANGED <<locked, pc>>
          ELSE /\ locked' = TRUE
               /\ pc' = [pc EXCEPT ![t] = "holding"]
    /\ UNCHANGED <<lastCall, preemptDisabled>>

\* Dropping the guard: store(false), then drop the preemption guard.
ReleaseLock(t) ==
    /\ pc[t] = "holding"
    /\ locked' = FALSE
    /\ pc' = [pc EXCEPT ![t] = "idle"]
    /\ lastCall' = [lastCall EXCEPT ![t] = "drop"]
    /\ preemptDisabled' = preemptDisabled \ {t}

Next ==
    \/ \E t \in Threads : AcquireLock(t)
    \/ \E t \in Threads : TryAcquireLock(t)
    \/ \E t \in Threads : Spin(t)
    \/ \E t \in Threads : ReleaseLock(t)
====
