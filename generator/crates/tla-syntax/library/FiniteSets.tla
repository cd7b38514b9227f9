---- MODULE FiniteSets ----
\* Counting. The evaluator has its own code for these.
LOCAL INSTANCE Naturals

LOCAL Covers(n, S) == \E f \in [1..n -> S] : S = {f[i] : i \in 1..n}

IsFiniteSet(S) == \E n \in Nat : Covers(n, S)
Cardinality(S) == CHOOSE n \in Nat : Covers(n, S) /\ \A m \in Nat : Covers(m, S) => n <= m
====
