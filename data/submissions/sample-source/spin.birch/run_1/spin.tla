---- MODULE spin ----

CONSTANT Threads

VARIABLES locked, pc, lastCall, preemptDisabled

vars == <<locked, pc, lastCall, preemptDisabled>>

Init ==
    /\ locked = FALSE
    /\ pc = [t \in Threads |-> "idle"]
    /\ lastCall = [t \in Threads |-> "none"]
    /\ preemptDisabled = {}

\* One fetch_xor(true) and the code that follows it. The flag always toggles.
\* The attempt succeeds iff the old value was FALSE, and only then does a
\* preemption guard of t exist at the end of the step.
Attempt(t, pcOnFailure) ==
    /\ locked' = (~locked)
    /\ IF locked
       THEN /\ pc' = [pc EXCEPT ![t] = pcOnFailure]
            /\ UNCHANGED preemptDisabled
       ELSE /\ pc' = [pc EXCEPT ![t] = "holding"]
            /\ preemptDisabled' = preemptDisabled \cup {t}

\* The first step of SpinLock::lock.
AcquireLock(t) ==
    /\ pc[t] = "idle"
    /\ lastCall' = [lastCall EXCEPT ![t] = "lock"]
    /\ Attempt(t, "spinning")

\* The whole of SpinLock::try_lock.
TryAcquireLock(t) ==
    /\ pc[t] = "idle"
    /\ lastCall' = [lastCall EXCEPT ![t] = "try_lock"]
    /\ Attempt(t, "idle")

\* A further iteration of the loop in acquire_lock.
Spin(t) ==
    /\ pc[t] = "spinning"
    /\ Attempt(t, "spinning")
    /\ UNCHANGED lastCall

\* Dropping the lock guard: store(false), then drop the preemption guard.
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
