---- MODULE spin ----
CONSTANT Threads

VARIABLES locked, pc, lastCall, preemptDisabled

vars == <<locked, pc, lastCall, preemptDisabled>>

Init ==
    /\ locked = FALSE
    /\ pc = [t \in Threads |-> "idle"]
    /\ lastCall = [t \in Threads |-> "none"]
    /\ preemptDisabled = {}

\* The compare_exchange succeeds and the call returns a lock guard.
Win(t) ==
    /\ ~locked
    /\ locked' = TRUE
    /\ pc' = [pc EXCEPT ![t] = "holding"]
    /\ preemptDisabled' = preemptDisabled \cup {t}

\* lock() disables preemption only once it has the flag.
AcquireLock(t) ==
    /\ pc[t] = "idle"
    /\ lastCall' = [lastCall EXCEPT ![t] = "lock"]
    /\ \/ Win(t)
       \/ /\ locked
          /\ pc' = [pc EXCEPT ![t] = "spinning"]
          /\ UNCHANGED <<locked, preemptDisabled>>

\* try_lock() disables preemption, then makes the first of two attempts.
TryAcquireLock(t) ==
    /\ pc[t] = "idle"
    /\ lastCall' = [lastCall EXCEPT ![t] = "try_lock"]
    /\ \/ Win(t)
       \/ /\ locked
          /\ pc' = [pc EXCEPT ![t] = "spinning"]
          /\ preemptDisabled' = preemptDisabled \cup {t}
          /\ UNCHANGED locked

\* On failure, lock() keeps spinning and try_lock() returns None.
Spin(t) ==
    /\ pc[t] = "spinning"
    /\ UNCHANGED lastCall
    /\ \/ Win(t)
       \/ /\ locked
          /\ lastCall[t] = "lock"
          /\ UNCHANGED <<locked, pc, preemptDisabled>>
       \/ /\ locked
          /\ lastCall[t] = "try_lock"
          /\ pc' = [pc EXCEPT ![t] = "idle"]
          /\ preemptDisabled' = preemptDisabled \ {t}
          /\ UNCHANGED locked

\* The flag is cleared, then the preemption guard is dropped.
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
