---- MODULE spin ----

CONSTANT Threads

VARIABLES locked, pc, lastCall, preemptDisabled

vars == <<locked, pc, lastCall, preemptDisabled>>

Init ==
    /\ locked = FALSE
    /\ pc = [t \in Threads |-> "idle"]
    /\ lastCall = [t \in Threads |-> "none"]
    /\ preemptDisabled = {}

\* One compare_exchange(false, true) by t. On success t gets the lock guard;
\* on failure the flag is untouched and t is next paused at onFailure.
Attempt(t, onFailure) ==
    IF locked
    THEN /\ UNCHANGED locked
         /\ pc' = [pc EXCEPT ![t] = onFailure]
    ELSE /\ locked' = TRUE
         /\ pc' = [pc EXCEPT ![t] = "holding"]

\* lock() disables preemption before its first attempt, and keeps it
\* disabled while spinning.
AcquireLock(t) ==
    /\ pc[t] = "idle"
    /\ Attempt(t, "spinning")
    /\ lastCall' = [lastCall EXCEPT ![t] = "lock"]
    /\ preemptDisabled' = preemptDisabled \cup {t}

\* try_lock() makes a single attempt. On failure its preemption guard is
\* dropped before the call returns, within the same step.
TryAcquireLock(t) ==
    /\ pc[t] = "idle"
    /\ Attempt(t, "idle")
    /\ lastCall' = [lastCall EXCEPT ![t] = "try_lock"]
    /\ preemptDisabled' = IF locked THEN preemptDisabled
                                    ELSE preemptDisabled \cup {t}

\* A further attempt in acquire_lock(). A failed one changes nothing.
Spin(t) ==
    /\ pc[t] = "spinning"
    /\ Attempt(t, "spinning")
    /\ UNCHANGED <<lastCall, preemptDisabled>>

\* Dropping the lock guard stores false, then drops the preemption guard.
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
